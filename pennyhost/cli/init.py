"""`penny init`: the two files that an owner edits."""

import os
import re
import secrets
import textwrap
from collections.abc import Mapping
from pathlib import Path
from tempfile import TemporaryDirectory

import click

from pennyhost.house.file import DEFAULT_HOUSE
from pennyhost.house.text_files import as_text
from pennyhost.settings.env_file import ENV_FILE
from pennyhost.settings.model import SETTINGS, read_environment

HOUSE_FILE = Path("house.toml")
HOUSE_LINE = f"PENNY_HOUSE={HOUSE_FILE}"
_HOUSE_HEADING = (
    "# Your restaurant. It starts as a sample: change the name, zone, tables, hours and facts.\n"
    "# `penny check` shows how Penny reads this file. She takes a saved change within seconds.\n"
)
_ENV_HEADING = (
    "# Penny's settings. `penny init` writes this as .env, with fresh secrets: keep it private.\n"
    "# An empty setting is not set. The environment beats this file. Restart Penny after a change."
)


@click.command()
@click.option("--env-only", is_flag=True, help="Write no house file, and serve the sample house.")
def init(env_only: bool) -> None:
    """Write house.toml and a private .env in this folder, and put that house to use.

    A file that is already here is kept. In .env, only an empty PENNY_HOUSE is filled in.
    """
    named = read_environment().get("PENNY_HOUSE", "").strip()
    elsewhere = named and Path(named).expanduser().resolve() != HOUSE_FILE.resolve()
    if not (env_only or elsewhere):
        _create(HOUSE_FILE, _house_text(), 0o666, "a sample restaurant for you to edit")
    values = {
        "PENNY_HOUSE": str(HOUSE_FILE) if HOUSE_FILE.exists() else "",
        "PENNY_STAFF_PASSWORD": "-".join(secrets.token_hex(2) for _ in range(5)),
        "SWML_BASIC_AUTH_USER": "penny",
        "SWML_BASIC_AUTH_PASSWORD": secrets.token_hex(24),
        "SIGNALWIRE_SWAIG_SECRET": secrets.token_hex(32),
    }
    fresh = _create(ENV_FILE, env_text(values), 0o600, "with fresh secrets that only you can read")
    if not (fresh or env_only or named):
        _name_the_house()
    if not env_only:
        click.echo(f"Next: edit {named or HOUSE_FILE}, then run `penny check` and `penny doctor`.")
        click.echo("For Spanish as well as English, take the # off its line for languages.")


def _name_the_house() -> None:
    """Fill in the one empty setting, and leave the rest of the owner's file as it is."""
    text = as_text(ENV_FILE.read_bytes()) or ""
    text, found = re.subn(r"(?m)^PENNY_HOUSE=(?=\s*$)", HOUSE_LINE, text, count=1)
    target = ENV_FILE.resolve()
    try:
        with TemporaryDirectory(dir=target.parent) as folder:
            draft = Path(folder, target.name)
            draft.write_bytes((text if found else f"{text}\n{HOUSE_LINE}\n").encode())
            draft.chmod(0o600)
            os.chown(draft, target.stat().st_uid, -1)
            draft.replace(target)
    except OSError as error:
        raise click.ClickException(f"{ENV_FILE} can't be written: {error.strerror}.") from None
    click.echo(f"Set {HOUSE_LINE} in {ENV_FILE}. If Penny is running, restart her.")


def env_text(values: Mapping[str, str]) -> str:
    """Every setting with its comment. With no values, this is `.env.example`."""
    lines = [_ENV_HEADING]
    for name, setting in SETTINGS.items():
        if setting.title:
            lines += ["", f"## {setting.title}"]
        default = f" Default: {setting.default}" if setting.default else ""
        comment = f"{setting.description}{default}"
        lines += textwrap.wrap(comment, 100, initial_indent="# ", subsequent_indent="# ")
        lines.append(f"{name}={values.get(name, '')}")
    return "\n".join(lines) + "\n"


def _house_text() -> str:
    _first_line, _, rest = DEFAULT_HOUSE.read_text(encoding="utf-8").partition("\n")
    rules, heading, facts = rest.partition("\n[facts]")
    # Left as examples, so that no caller is ever given the sample's address.
    return _HOUSE_HEADING + rules + heading + re.sub(r"(?m)(?<=\n)(?=\w)", "# ", facts)


def _create(path: Path, text: str, mode: int, what: str) -> bool:
    try:
        # Made with its mode, and only if absent, in one step: no secret is ever open to others.
        descriptor = os.open(path, os.O_WRONLY | os.O_CREAT | os.O_EXCL, mode)
    except FileExistsError:
        click.echo(f"Kept {path}, which is already here.")
        return False
    except OSError as error:
        raise click.ClickException(f"{path} can't be written: {error.strerror}.") from None
    try:
        with os.fdopen(descriptor, "w", encoding="utf-8") as file:
            file.write(text)
    except OSError as error:
        path.unlink()  # or the next run would keep half a file
        raise click.ClickException(f"{path} can't be written: {error.strerror}.") from None
    click.echo(f"Wrote {path}, {what}.")
    return True
