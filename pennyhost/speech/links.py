"""A web address, as a host would say it."""

from urllib.parse import urlsplit

LONGEST_PATH = 20


def say_link(link: str) -> str:
    """Nobody can take down a long address by ear, so then only the site is said."""
    parts = urlsplit(link)
    site, path = (parts.hostname or "").removeprefix("www."), parts.path.rstrip("/")
    if parts.query or len(path) > LONGEST_PATH or not all(map(str.isalpha, path.split("/")[1:])):
        path = ""
    return (site + path).replace(".", " dot ").replace("/", " slash ").replace("-", " dash ")
