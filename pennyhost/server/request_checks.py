"""What every request from SignalWire must pass: password, size, signature and shape.

The cheap checks come first, so a stranger's body is never buffered and a forged one never parsed.
"""

from base64 import b64encode
from hmac import compare_digest
from ipaddress import IPv6Address, IPv6Network, ip_address
from typing import Any

from pydantic_core import from_json
from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect, Request

from pennyhost.server import signatures
from pennyhost.server.connections import trust
from pennyhost.server.log import log
from pennyhost.settings.model import Settings

ROUTE = "/penny"  # all that SignalWire sends comes under it
ANSWER_WITHIN_SECONDS = 2.5
LARGEST_BODY = 1_000_000
# With a call's token. Each tool request holds the transcript twice, and the report each request.
LARGEST_TOOL_CALL, LARGEST_REPORT = 4_000_000, 100_000_000
MOST_CONTAINERS = 50_000


def basic_login(settings: Settings) -> bytes:
    return b64encode(f"{settings.user}:{settings.password}".encode())


def check_password(request: Request, settings: Settings) -> None:
    scheme, _, login = request.headers.get("authorization", "").partition(" ")
    expected = basic_login(settings)
    if not (scheme.lower() == "basic" and compare_digest(login.encode(), expected)):
        raise HTTPException(401, "Wrong user or password.", {"WWW-Authenticate": "Basic"})
    trust(request.scope)


def is_small(request: Request) -> bool:
    """A body that is sent in chunks has no length, and may be any size."""
    length = request.headers.get("content-length")
    return length is not None and int(length) <= LARGEST_BODY


async def read_body(request: Request, largest: int = LARGEST_BODY) -> bytearray:
    body = bytearray()
    size = int(request.headers.get("content-length", 0))
    try:
        if size <= largest:
            async for chunk in request.stream():
                body += chunk
                if (size := len(body)) > largest:
                    break
    except ClientDisconnect:
        raise HTTPException(408, "The body did not arrive.", {"Connection": "close"}) from None
    if size > largest:
        raise HTTPException(413, f"The body is over {largest} bytes.", {"Connection": "close"})
    return body  # to copy a long call's report would hold every other caller


def check_signature(
    request: Request, body: bytearray, key: str, url: str, *, required: bool = True, hint: str = ""
) -> bool:
    """Say whether it was signed. `url` is the address that SignalWire was given, not a header's."""
    if not key:
        return False
    if not (header := next(filter(request.headers.get, signatures.HEADERS), None)):
        if not required:
            return False
        log.warning("Refused a request with no signature. %s", hint)
        raise HTTPException(403, "The request is not signed.")
    if not signatures.matches(header, request.headers[header], key, url, body):
        log.warning(
            "Refused a bad signature. Check SIGNALWIRE_SIGNING_KEY and SWML_PROXY_URL_BASE."
        )
        raise HTTPException(403, "The signature is wrong.")
    return True


def as_object(request: Request, body: bytes | bytearray) -> dict[str, Any]:
    if request.headers.get("content-type", "").partition(";")[0].lower() != "application/json":
        raise HTTPException(415, "The body must be application/json.")
    # An empty list is two bytes to send and about seventy to hold.
    if body.count(b"[") + body.count(b"{") > MOST_CONTAINERS:
        raise HTTPException(413, f"The body has over {MOST_CONTAINERS} lists and objects.")
    try:
        # This parser stops at 200 levels of nesting and 4,300 digits.
        parsed = from_json(body, allow_inf_nan=False)
    except ValueError as error:
        raise HTTPException(400, f"The body can't be read as JSON: {error}") from None
    if not isinstance(parsed, dict):
        raise HTTPException(400, "The body must be a JSON object.")
    return parsed


def client_address(request: Request) -> str:
    """One subscriber may hold a whole IPv6 /48, so that counts as one address."""
    try:
        address = ip_address(request.client.host if request.client else "")
    except ValueError:
        return "unknown"
    if isinstance(address, IPv6Address):
        return str(address.ipv4_mapped or IPv6Network((int(address), 48), strict=False))
    return str(address)


def public_address(request: Request, settings: Settings) -> str:
    query = request.scope["query_string"].decode("latin-1")
    return f"{settings.origin}{request.scope['path']}{'?' if query else ''}{query}"
