"""Whether SignalWire signed a request."""

import hmac

from signalwire.core.security import validate_webhook_signature, validate_webhook_signature_sha256

HEADERS = {
    "x-signalwire-signature": (validate_webhook_signature, "sha1"),
    "x-signalwire-sha256-signature": (validate_webhook_signature_sha256, "sha256"),
}
COPIED_UNNOTICED_BYTES = 4_000_000


def matches(header: str, signature: str, key: str, url: str, body: bytearray) -> bool:
    sdk_check, digest = HEADERS[header]
    if len(body) <= COPIED_UNNOTICED_BYTES:
        return sdk_check(key, signature, url, body.decode(errors="replace"))
    # The SDK copies a body three times, and no other thread runs during a copy. Only a call's
    # report is this large, and that is signed as the address followed by the body.
    signed = hmac.new(key.encode(), url.encode(), digest)
    signed.update(body)
    return hmac.compare_digest(signed.hexdigest().encode(), signature.encode())
