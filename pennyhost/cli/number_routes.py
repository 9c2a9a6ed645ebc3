"""Where a SignalWire number's calls and texts go, and the requests that send them to Penny."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import Any, Literal, Self

import httpx
from signalwire.rest import RestClient, SignalWireRestError

from pennyhost.settings.model import Settings, is_loopback

Json = Mapping[str, Any]
Use = Literal["calling", "messaging"]

ADDRESSES = "/api/fabric/phone_number_addresses"
TIMEOUT_SECONDS = 30
# The fields in which a number names its handler's target, by that handler.
_TARGETS = {
    "relay_script": "relay_script_url",
    "laml_webhooks": "request_url",
    "laml_application": "laml_application_id",
    "relay_context": "relay_context",
    "relay_topic": "relay_topic",
    "relay_application": "relay_application",
    "relay_connector": "relay_connector_id",
    "relay_sip_endpoint": "sip_endpoint_id",
    "dialogflow": "dialogflow_agent_id",
    "video_room": "video_room_id",
}


@dataclass(frozen=True)
class Route:
    """Where calls, or texts, go. A handler that is no webhook has words in place of a URL."""

    target: str
    fallback: str = ""

    def __str__(self) -> str:
        return masked(", falling back to ".join(filter(None, (self.target, self.fallback))))


@dataclass(frozen=True)
class Number:
    """A number in the owner's project, as it stood when it was looked up."""

    settings: Settings
    record: Json
    resources: dict[str, str | None]  # the id of what handles each use
    webhooks: dict[str, Json]
    unread: SignalWireRestError | None  # why those two may be incomplete

    @classmethod
    def look_up(cls, settings: Settings, number: str) -> Self | None:
        client = _client(settings)
        # The filter also finds numbers that merely contain these digits.
        records = client.phone_numbers.paginate(filter_number=number)
        if not (record := next((each for each in records if each.get("number") == number), None)):
            return None
        fields = {use: f"{use}_handler_resource_id" for use in ("calling", "messaging")}
        resources = {use: record[field] for use, field in fields.items() if field in record}
        webhooks, unread = {}, None
        try:
            webhooks = {each["id"]: each for each in client.fabric.swml_webhooks.paginate()}
            if resources.keys() != fields.keys():
                for address in _addresses(settings, record["id"]):
                    resources.setdefault(address["handler_type"], address["resource_id"])
        except SignalWireRestError as error:
            unread = error  # calls can be connected without them
        return cls(settings, record, resources, webhooks, unread)

    def can(self, capability: str) -> bool:
        return capability in (self.record.get("capabilities") or [capability])

    def route(self, use: Use) -> Route:
        resource = self.resources.get(use)
        if resource in self.webhooks:
            return _route_of(self.webhooks[resource])
        prefix = "call" if use == "calling" else "message"
        handler = self.record.get(f"{prefix}_handler") or ""
        target = self.record.get(f"{prefix}_{_TARGETS.get(handler)}") or resource
        if handler == "relay_script" and target:
            # The URL may be left over from before the number was given another kind of resource.
            unused = any(_route_of(each).target == target for each in self.webhooks.values())
            return Route(f"resource {resource}" if resource and unused else target)
        fallback = handler == "laml_webhooks" and self.record.get(f"{prefix}_fallback_url")
        return Route(" ".join(filter(None, (handler, target))) or "nowhere", fallback or "")

    def send_calls(self, route: Route) -> None:
        """The one way that is known to work on a live account. SignalWire makes the webhook."""
        _client(self.settings).phone_numbers.set_swml_webhook(self.record["id"], route.target)

    def set_fallback(self, route: Route) -> None:
        """Edits the webhook that already takes the calls, so a failure can't misdirect them."""
        if (webhook := self.resources.get("calling")) in self.webhooks:
            _client(self.settings).fabric.swml_webhooks.update(
                webhook, primary_request_url=route.target, fallback_request_url=route.fallback
            )
        else:
            raise self.unread or NoWebhookError

    def send_texts(self, route: Route) -> None:
        if self.unread:
            raise self.unread
        webhooks = _client(self.settings).fabric.swml_webhooks
        name = f"Penny messaging {self.record['number']}"
        fields: dict[str, Any] = {
            "primary_request_url": route.target,
            "primary_request_method": "POST",
            "extras": {"used_for": "messaging"},
        }
        # Only a webhook made for this number is edited: other numbers may share any other.
        named = (key for key, webhook in self.webhooks.items() if name in _names_of(webhook))
        if own := next(named, None):
            webhooks.update(own, **fields)
        else:
            own = webhooks.create(name=name, **fields)["id"]
        if own != self.resources.get("messaging"):
            self._link_texts(own)

    def _link_texts(self, webhook: str) -> None:
        link = {"phone_number_id": self.record["id"], "handler_type": "messaging"}
        try:
            _request(self.settings, "POST", ADDRESSES, link | {"resource_id": webhook})
        except SignalWireRestError as error:
            if "already_assigned" not in str(error.body):
                raise
            for address in _addresses(self.settings, self.record["id"]):
                if address["handler_type"] == "messaging":
                    path = f"{ADDRESSES}/{address['id']}"
                    _request(self.settings, "PATCH", path, {"resource_id": webhook})


class NoWebhookError(Exception):
    """SignalWire lists no webhook for the number's calls."""


def _names_of(webhook: Json) -> tuple[str | None, ...]:
    return webhook.get("display_name"), (webhook.get("swml_webhook") or {}).get("name")


def _route_of(webhook: Json) -> Route:
    urls = webhook.get("swml_webhook") or {}
    return Route(urls.get("primary_request_url") or "", urls.get("fallback_request_url") or "")


def _client(settings: Settings) -> RestClient:
    return RestClient(settings.project_id, settings.api_token, settings.space)


def _addresses(settings: Settings, number_id: str) -> Iterator[Json]:
    """A number has an address for its calls and another for its texts."""
    query = ""
    while True:
        page = _request(settings, "GET", f"{ADDRESSES}?{query}")
        yield from (
            each for each in page.get("data", []) if each.get("phone_number_id") == number_id
        )
        last, query = query, (page.get("links", {}).get("next") or "").partition("?")[2]
        if query in ("", last):
            return


def _request(settings: Settings, method: str, path: str, body: Json | None = None) -> Any:
    """For what is in beta, and not yet in the SDK. It fails as the SDK does."""
    stand_in = is_loopback(httpx.URL(f"//{settings.space}").host)
    url = f"{'http' if stand_in else 'https'}://{settings.space}{path}"
    login = settings.project_id, settings.api_token
    try:
        reply = httpx.request(method, url, json=body, auth=login, timeout=TIMEOUT_SECONDS)
        return reply.raise_for_status().json()
    except httpx.RequestError as error:
        raise SignalWireRestError(None, str(error), url, method) from None
    except (httpx.HTTPStatusError, ValueError):
        raise SignalWireRestError(reply.status_code, reply.text, url, method) from None


def masked(text: str) -> str:
    """The text without what any URL in it may keep secret: its login and its query."""
    text = re.sub(r"://\S*@", "://***@", text)
    return re.sub(r"\?[^\s,]+", "?***", text)
