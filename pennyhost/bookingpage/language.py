"""Which of the house's languages a page is in. With no cookie, each address carries it on."""

from babel import negotiate_locale
from werkzeug.http import parse_accept_header

from pennyhost.house.rules import House

LONGEST_HEADER = 500


def of_browser(house: House, accept_language: str) -> str:
    if not house.languages[1:]:
        return ""
    liked = [tag for tag, weight in parse_accept_header(accept_language[:LONGEST_HEADER]) if weight]
    return (negotiate_locale(liked, house.languages, sep="-", aliases={}) or "").lower()


def in_address(house: House, language: str) -> str:
    return language if house.languages[1:] else ""
