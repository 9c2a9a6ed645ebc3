"""Where a SignalWire number's calls and texts go, and the requests that send them to Penny."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, Literal, Self

from signalwire.rest import RestClient

from house.settings import Settings

Json = Mapping[str, Any]
Use = Literal["calling", "messaging"]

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
        fallback = f", falling back to {self.fallback}" if self.fallback else ""
        return masked(self.target + fallback)


@dataclass(frozen=True)
class Number:
    """A number in the owner's project, as it stood when it was looked up."""

    client: RestClient
    record: Json
    webhooks: list[Json]

    @classmethod
    def look_up(cls, settings: Settings, number: str) -> Self | None:
        client = RestClient(settings.project_id, settings.api_token, settings.space)
        # The filter also finds numbers that merely contain these digits.
        for record in client.phone_numbers.paginate(filter_number=number):
            if record.get("number") == number:
                return cls(client, record, list(client.fabric.swml_webhooks.paginate()))
        return None

    def can(self, capability: str) -> bool:
        return capability in (self.record.get("capabilities") or [capability])

    def route(self, use: Use) -> Route:
        resource = self._resource_id(use)
        for webhook in self.webhooks:
            if webhook["id"] == resource:
                urls = webhook.get("swml_webhook") or {}
                primary, fallback = (urls.get(f"{k}_request_url") for k in ("primary", "fallback"))
                return Route(primary or "", fallback or "")
        prefix = "call" if use == "calling" else "message"
        handler = self.record.get(f"{prefix}_handler") or ""
        target = self.record.get(f"{prefix}_{_TARGETS.get(handler)}") or resource
        if handler == "relay_script" and target:
            return Route(target)
        fallback = handler == "laml_webhooks" and self.record.get(f"{prefix}_fallback_url")
        return Route(" ".join(filter(None, (handler, target))) or "nowhere", fallback or "")

    def is_pennys(self, use: Use) -> bool:
        own = self._own_webhook(use)
        return own is not None and own == self._resource_id(use)

    def send(self, use: Use, route: Route) -> None:
        if use == "calling" and not route.fallback:
            # The best-documented way, but it has no fallback and does nothing for texts.
            self.client.phone_numbers.set_swml_webhook(self.record["id"], route.target)
            return
        webhooks = self.client.fabric.swml_webhooks
        fields: dict[str, Any] = {
            "primary_request_url": route.target,
            "primary_request_method": "POST",
            "fallback_request_url": route.fallback or None,
        }
        # Only a webhook made for this number is edited: other numbers may share any other.
        if own := self._own_webhook(use):
            webhooks.update(own, **fields)
        else:
            own = webhooks.create(name=self._name(use), extras={"used_for": use}, **fields)["id"]
        if own != self._resource_id(use):
            self.client.fabric.resources.assign_phone_route(
                own, phone_route_id=self.record["id"], handler=use
            )

    def _resource_id(self, use: Use) -> str | None:
        return self.record.get(f"{use}_handler_resource_id")

    def _name(self, use: Use) -> str:
        return f"Penny {use} {self.record['number']}"

    def _own_webhook(self, use: Use) -> str | None:
        for webhook in self.webhooks:
            names = webhook.get("display_name"), (webhook.get("swml_webhook") or {}).get("name")
            if self._name(use) in names:
                return str(webhook["id"])
        return None


def masked(text: str) -> str:
    """The text without what any URL in it may keep secret: its login and its query."""
    text = re.sub(r"://\S*@", "://***@", text)
    return re.sub(r"\?[^\s,]+", "?***", text)
