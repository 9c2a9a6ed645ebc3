"""Reads `.env`, and says which line is wrong without quoting it, since it may hold a secret."""

import logging
import os
import stat
from collections.abc import Collection
from difflib import get_close_matches
from functools import cache
from io import StringIO
from pathlib import Path

from dotenv.parser import parse_stream

from pennyhost.house.spellings import shown, suggestion
from pennyhost.house.text_files import CURLY_QUOTES, NOT_UNICODE, abridged, as_text

ENV_FILE = Path(".env")
MOST_BYTES = 64 * 1024


class SettingsError(Exception):
    """A setting is missing or wrong. Each of `problems` names it, and never quotes a secret."""

    def __init__(self, *problems: str) -> None:
        self.problems = problems
        super().__init__("\n".join(problems))


@cache
def warn_once(words: str) -> None:
    logging.getLogger("penny").warning(words)


def under_environment(known: Collection[str]) -> dict[str, str]:
    """The `known` settings in the working folder's `.env`, with the environment on top."""
    for name in os.environ:
        # Only a warning: other programs put names into the environment too.
        if name.startswith("PENNY_") and name not in known and _nearly(name, known):
            warn_once(f"The environment's {_unknown(name, known)}")
    saved: dict[str, str] = {}
    problems = []
    for number, line in enumerate(_text().splitlines(), 1):
        try:
            saved |= _setting_on(line.replace("\xa0", " "), known)  # as pasted from a web page
        except ValueError as error:
            problems.append(f"{ENV_FILE}, line {number}: {error}")
    if problems:
        raise SettingsError(*abridged(problems))
    return saved | dict(os.environ)


def _setting_on(line: str, known: Collection[str]) -> dict[str, str]:
    # A line at a time, so that a quote left open can't swallow the settings below it.
    for name, value, _original, failed in parse_stream(StringIO(line)):
        if failed or (name and value is None):
            raise ValueError("write NAME=value, close any quote, and start a comment with #.")
        if not name:
            continue
        if name not in known:
            if name.upper().startswith("PENNY_") or _nearly(name, known):
                raise ValueError(_unknown(name, known))
        elif value := (value or "").strip():
            if value.startswith(CURLY_QUOTES):
                raise ValueError(f"{name} needs straight quotes, not curly ones.")
            if not value.isprintable():
                raise ValueError(
                    f"{name} holds an invisible character. Type it again, "
                    "in single quotes if it has a backslash."
                )
            return {name: value}
    return {}


def _nearly(name: str, known: Collection[str]) -> bool:
    return bool(get_close_matches(name[:60].upper(), known, n=1, cutoff=0.85))


def _unknown(name: str, known: Collection[str]) -> str:
    return f"{shown(name)} is not a setting that Penny knows{suggestion(name, known)}"


def _text() -> str:
    try:
        with ENV_FILE.open("rb") as file:
            raw = file.read(MOST_BYTES + 1)
            _keep_private(file.fileno())
    except FileNotFoundError:
        return ""
    except OSError as error:
        raise SettingsError(f"{ENV_FILE.absolute()} can't be read: {error.strerror}.") from None
    if len(raw) > MOST_BYTES:
        raise SettingsError(f"{ENV_FILE} is larger than {MOST_BYTES // 1024} KB.")
    if (text := as_text(raw)) is None:
        raise SettingsError(f"{ENV_FILE} {NOT_UNICODE}")
    return text


def _keep_private(descriptor: int) -> None:
    mode = stat.S_IMODE(os.fstat(descriptor).st_mode)
    if os.name != "posix" or not mode & 0o077:
        return
    try:
        os.fchmod(descriptor, mode & 0o700)
    except OSError:
        raise SettingsError(
            f"Other users can open {ENV_FILE}, which holds secrets. Give it to the user who runs "
            f"Penny, then run: chmod 600 {ENV_FILE.absolute()}"
        ) from None
    warn_once(f"Other users could open {ENV_FILE}, which holds secrets. It is now private.")
