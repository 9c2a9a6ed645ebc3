"""The kinds of value that a setting can be.

Each tidies what was typed, or raises the rest of a sentence that starts with the setting's name.
"""

import re
from contextlib import suppress
from ipaddress import ip_address
from pathlib import Path
from typing import Annotated

from pydantic import AfterValidator, BeforeValidator, HttpUrl

from pennyhost.house.languages import LANGUAGES, code_of

POSTGRES_SCHEMES = ("postgresql://", "postgres://")
_HOST = r"(?P<host>[a-z0-9_-]{1,63}(\.[a-z0-9_-]{1,63})*|\[[0-9a-f:]+\])(:0*[1-9][0-9]*)?"


def is_loopback(host: str) -> bool:
    try:
        return ip_address(host).is_loopback
    except ValueError:
        return host == "localhost"


def _matching(pattern: str, otherwise: str) -> BeforeValidator:
    def check(text: str) -> str:
        if not re.fullmatch(pattern, text):
            raise ValueError(otherwise)
        return text

    return BeforeValidator(check)


def _whole(path: Path) -> Path:
    try:
        return path.expanduser().absolute()
    except RuntimeError:
        raise ValueError("starts with ~ but names no home folder. Write the whole path.") from None


def _port(text: str) -> str:
    if not (re.fullmatch(r"[0-9]{1,5}", text) and 0 < int(text) < 65536):
        raise ValueError("must be a number from 1 to 65535.")
    return text


def _origin(text: str) -> str:
    """URLs are signed, so there must be only one way to spell this one."""
    with suppress(ValueError):
        if found := re.fullmatch(rf"https?://{_HOST}/?", text.lower()):
            if found["host"].replace(".", "").isdigit():
                ip_address(found["host"])  # HttpUrl would take 10.0.1 for 10.0.0.1
            return str(HttpUrl(text)).removesuffix("/")
    raise ValueError(
        "must be an address such as https://penny.example.com, with no path and no password."
    )


def _space(text: str) -> str:
    """The host name, which owners often copy from the browser with the rest of the address."""
    found = re.fullmatch(rf"(https?://)?(?P<space>{_HOST})(/.*)?", text.lower())
    with suppress(ValueError):
        if found and ("." in found["host"] or is_loopback(found["host"].strip("[]"))):
            return _origin(f"https://{found['space']}").removeprefix("https://")
    raise ValueError("must be your Space's whole host name, such as example.signalwire.com.")


def _voices(text: str) -> dict[str, str]:
    pairs = [part.partition("=") for part in text.split(",")]
    voices = {code_of(language) or "": voice.strip() for language, _, voice in pairs}
    if "" in voices or not all(voices.values()) or len(voices) < len(pairs):
        raise ValueError(
            f"must give a language ({', '.join(LANGUAGES)}) one voice, "
            "such as es=gcloud.es-US-Neural2-A."
        )
    return voices


Voices = Annotated[dict[str, str], BeforeValidator(_voices)]
Place = Annotated[Path, AfterValidator(_whole)]
Port = Annotated[int, BeforeValidator(_port)]
Origin = Annotated[str, AfterValidator(_origin)]
Space = Annotated[str, AfterValidator(_space)]
Switch = Annotated[bool, _matching("(?i)1|true|yes|on|0|false|no|off", "must be 1 or 0.")]
_IN_URLS = "may hold only letters, digits and . _ ~ - because it goes into URLs."
Login = Annotated[str, _matching("[A-Za-z0-9._~-]+", _IN_URLS)]
_MISCOPIED = "holds a space or an odd character. Copy it again from API Credentials."
Pasted = Annotated[str, _matching("[!-~]+", _MISCOPIED)]
_NOT_POSTGRES = "must start with postgresql://. For a SQLite file, set PENNY_DB_PATH."
PostgresUrl = Annotated[str, _matching(f"({'|'.join(POSTGRES_SCHEMES)}).*", _NOT_POSTGRES)]
