"""What every text to a guest has: the restaurant's name, and how to opt out."""

import re
from urllib.parse import quote

from anyascii import anyascii

from pennyhost.house.rules import House
from pennyhost.speech.catalogue import say

# One character outside the GSM alphabet cuts a segment from 160 characters to 70. Braces are left
# out too, so that none of the owner's words can start a SWML variable.
_NOT_GSM = re.compile(r"[^\n -_a-z|~€£¥èéùìòÇØøÅåÆæßÉÄÖÑÜäöñüà¡¿]")


def to_guest(house: House, *sentences: str) -> str:
    return from_house(house, *sentences, say("text.opt_out"))


def from_house(house: House, *sentences: str) -> str:
    words = say("text.from_house", house=house.name, words=" ".join(sentences))
    return _NOT_GSM.sub("", _NOT_GSM.sub(lambda found: anyascii(found[0]), words)).strip()


def plain_link(link: str) -> str:
    """The same address, in characters that a text keeps."""
    return quote(link, safe="%/:?#[]@!$&'()*+,;=")
