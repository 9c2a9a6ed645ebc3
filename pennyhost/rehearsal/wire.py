"""Requests as SignalWire makes them: authenticated, signed and retried."""

import hmac
import json
from typing import Any, Self

import httpx

Json = dict[str, Any]

ATTEMPTS = 4
TIMEOUT = httpx.Timeout(120, connect=30)


class PlatformError(Exception):
    """The agent refused a request, or asked for something that the platform cannot do."""

    def __init__(self, message: str, status: int | None = None) -> None:
        super().__init__(message)
        self.status = status


def signatures(signing_key: str, url: str, content: bytes) -> dict[str, str]:
    """The headers with which SignalWire signs a call's request."""
    key, signed = signing_key.encode(), url.encode() + content
    return {
        "X-SignalWire-Signature": hmac.digest(key, signed, "sha1").hex(),
        "X-SignalWire-SHA256-Signature": hmac.digest(key, signed, "sha256").hex(),
    }


def _origin(url: httpx.URL) -> tuple[str, str, int | None]:
    return url.scheme, url.host, url.port


def _moved(url: httpx.URL, origin: httpx.URL) -> httpx.URL:
    return url.copy_with(scheme=origin.scheme, host=origin.host, port=origin.port)


class Wire:
    """Reaches the agent at `url`, and nobody else.

    If the agent names another origin in its SWML, give that as `public_url`. Requests are then
    signed for it, but still sent to `url`'s origin, as if through a proxy.
    """

    def __init__(
        self,
        url: str,
        user: str,
        password: str,
        signing_key: str | None = None,
        *,
        public_url: str | None = None,
        transport: httpx.BaseTransport | None = None,
    ) -> None:
        self._agent, self._public = httpx.URL(url), httpx.URL(public_url or url)
        self._login, self._signing_key = {"username": user, "password": password}, signing_key
        # Loading certificates takes longer than a call, and plain HTTP needs none.
        secure = self._agent.scheme != "http"
        self._client = httpx.Client(
            transport=transport, trust_env=False, timeout=TIMEOUT, verify=secure
        )

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._client.close()

    def webhook(self, url: str = "") -> str:
        """The address that the owner would give SignalWire for this URL or path."""
        address = self._checked(self._agent.join(url))
        return str(_moved(address, self._public).copy_with(**self._login))

    def post(
        self, url: str, body: Json, *, inbound_text: bool = False, signed: bool = True
    ) -> Json:
        """Send the body to a URL, with the credentials that the URL embeds."""
        address = self._checked(httpx.URL(url))
        bare = address.copy_with(userinfo=b"")
        content = json.dumps(body).encode()
        headers = {"Content-Type": "application/json"}
        if self._signing_key and signed:
            signed_url = str(address if inbound_text else bare)
            headers |= signatures(self._signing_key, signed_url, content)
            if inbound_text:
                del headers["X-SignalWire-SHA256-Signature"]
        request = self._client.build_request(
            "POST", _moved(bare, self._agent), content=content, headers=headers
        )
        auth = (address.username, address.password) if address.userinfo else None
        return _read(self._send(request, auth))

    def _checked(self, url: httpx.URL) -> httpx.URL:
        if _origin(url) not in (_origin(self._agent), _origin(self._public)):
            raise PlatformError(
                f"{url.scheme}://{url.netloc.decode()} is neither the agent's address "
                "nor its public URL, so nothing was sent there."
            )
        return url

    def _send(self, request: httpx.Request, auth: tuple[str, str] | None) -> httpx.Response:
        # SignalWire pauses a second between attempts; a rehearsal has no need to.
        for attempt in range(1, ATTEMPTS + 1):
            try:
                response = self._client.send(request, auth=auth)
            except httpx.TransportError as error:
                if attempt == ATTEMPTS:
                    where = request.url.copy_with(query=None)
                    raise PlatformError(f"No answer from {where}: {error}") from error
            else:
                if not response.is_server_error:
                    break
        return response


def _read(response: httpx.Response) -> Json:
    # Only the path is named, because the query holds a token.
    path, status = response.url.path, response.status_code
    if not response.is_success:
        raise PlatformError(f"{path} answered {status} {response.reason_phrase}.", status)
    try:
        body = response.json()
    except ValueError:
        body = None
    if not isinstance(body, dict):
        raise PlatformError(f"{path} did not answer with a JSON object.", status)
    return body
