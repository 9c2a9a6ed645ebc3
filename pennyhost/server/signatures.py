"""The SDK's check of a signature, which for a huge body is made in a process of its own.

The SDK copies a body three times, and no other thread can run during a copy.
"""

import json
import subprocess
import sys

from signalwire.core.security import validate_webhook_signature, validate_webhook_signature_sha256

HEADERS = {
    "x-signalwire-signature": validate_webhook_signature,
    "x-signalwire-sha256-signature": validate_webhook_signature_sha256,
}
COPIED_UNNOTICED_BYTES = 4_000_000


def matches(header: str, signature: str, key: str, url: str, body: bytearray) -> bool:
    if len(body) <= COPIED_UNNOTICED_BYTES:
        return _check(header, signature, key, url, body)
    command, pipe = [sys.executable, "-P", __file__], subprocess.PIPE
    with subprocess.Popen(command, stdin=pipe, stdout=pipe) as child:
        assert child.stdin
        child.stdin.write(json.dumps([header, signature, key, url]).encode() + b"\n")
        child.stdin.write(body)
        return bool(json.loads(child.communicate()[0]))


def _check(header: str, signature: str, key: str, url: str, body: bytes | bytearray) -> bool:
    return HEADERS[header](key, signature, url, body.decode(errors="replace"))


if __name__ == "__main__":
    header, signature, key, url = json.loads(sys.stdin.buffer.readline())
    json.dump(_check(header, signature, key, url, sys.stdin.buffer.read()), sys.stdout)
