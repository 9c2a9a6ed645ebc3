"""What every text to a guest has: the restaurant's name, and how to opt out."""

import re

from anyascii import anyascii

from pennyhost.house.rules import House
from pennyhost.speech.catalogue import say

# One character outside the GSM alphabet cuts a segment from 160 characters to 70.
_NOT_GSM = re.compile(r"[^ -Z_a-z£¥èéùìòÇØøÅåÆæßÉÄÖÑÜäöñüà¡¿]")


def to_guest(house: House, *sentences: str) -> str:
    return from_house(house, *sentences, say("text.opt_out"))


def from_house(house: House, *sentences: str) -> str:
    """Braces are not in the GSM alphabet either, so no name can start a SWML variable."""
    name = _NOT_GSM.sub("", _NOT_GSM.sub(lambda found: anyascii(found[0]), house.name))
    return say("text.from_house", house=name.strip(), words=" ".join(sentences))
