import pytest

from pennyhost.rehearsal import wire
from pennyhost.server import signatures

KEY, URL = "a signing key", "https://penny.example/penny/post_prompt"


@pytest.mark.parametrize(("tail", "right"), [(b"", True), (b" ", False)])
@pytest.mark.parametrize("header", signatures.HEADERS)
def test_a_huge_body_is_checked_to_its_last_byte(header, tail, right):
    body = "é\n".encode() * (signatures.COPIED_UNNOTICED_BYTES // 2)
    signed = {name.lower(): value for name, value in wire.signatures(KEY, URL, body).items()}
    assert signatures.matches(header, signed[header], KEY, URL, bytearray(body + tail)) is right
