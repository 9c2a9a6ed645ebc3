"""What every text to a guest has: the restaurant's name, and how to opt out."""

import re
import unicodedata
from urllib.parse import quote

from anyascii import anyascii

from pennyhost.house.rules import House
from pennyhost.speech.catalogue import say

# One character outside the GSM alphabet cuts a segment from 160 characters to 70. Braces are left
# out too, so that none of the owner's words can start a SWML variable.
_NOT_GSM = re.compile(r"[^\n -_a-z|~€£¥èéùìòÇØøÅåÆæßÉÄÖÑÜäöñüà¡¿]")


def to_guest(house: House, language: str, *sentences: str) -> str:
    return from_house(house, language, *sentences, say("text.opt_out", language))


def from_house(house: House, language: str, *sentences: str) -> str:
    return in_gsm(say("text.from_house", language, house=house.name, words=" ".join(sentences)))


def in_gsm(words: str) -> str:
    whole = unicodedata.normalize("NFC", words)  # or an ñ that is typed in two parts would be an n
    return _NOT_GSM.sub("", _NOT_GSM.sub(lambda found: anyascii(found[0]), whole)).strip()


def plain_link(link: str) -> str:
    """The same address, in characters that a text keeps."""
    return quote(link, safe="%/:?#[]@!$&'()*+,;=")
