"""A web address, as a host would say it."""

from urllib.parse import urlsplit

from pennyhost.speech.catalogue import say

LONGEST_PATH = 20


def say_link(link: str, language: str = "en") -> str:
    """Nobody can take down a long address by ear, so then only the site is said."""
    parts = urlsplit(link)
    site, path = (parts.hostname or "").removeprefix("www."), parts.path.rstrip("/")
    if parts.query or len(path) > LONGEST_PATH or not all(map(str.isalpha, path.split("/")[1:])):
        path = ""
    marks = {".": "spelling.dot", "/": "spelling.slash", "-": "spelling.dash"}
    return "".join(f" {say(marks[c], language)} " if c in marks else c for c in site + path)
