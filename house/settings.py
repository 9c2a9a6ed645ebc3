"""Penny's settings, from the environment and from `.env` in the working folder."""

import ipaddress
import os
import re
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from urllib.parse import urlsplit

from dotenv import dotenv_values

from house.file import load_house
from house.phones import e164
from house.rules import House

SECRETS = ("SWML_BASIC_AUTH_USER", "SWML_BASIC_AUTH_PASSWORD", "SIGNALWIRE_SWAIG_SECRET")
REST_ACCESS = ("SIGNALWIRE_SPACE", "SIGNALWIRE_PROJECT_ID", "SIGNALWIRE_API_TOKEN")
LOOPBACK = "127.0.0.1"


class SettingsError(Exception):
    """A setting is missing or wrong. The message names it, and never quotes a secret."""


def read_environment() -> dict[str, str]:
    try:
        saved = dotenv_values(".env", interpolate=False, encoding="utf-8-sig")
    except (OSError, UnicodeError) as error:
        raise SettingsError(f".env can't be read as UTF-8 text: {error}") from None
    return {key: value for key, value in saved.items() if value is not None} | dict(os.environ)


@dataclass(frozen=True, repr=False)
class Settings:
    """What the owner has set. Text that is not set is empty."""

    house: House
    database: Path | str  # a SQLite file, or a PostgreSQL URL
    backup_dir: Path
    port: int
    public_url: str
    user: str
    password: str
    swaig_secret: str
    signing_key: str
    allow_unsigned_tools: bool
    host_number: str
    sms_from: str
    staff_sms: str
    staff_password: str
    space: str
    project_id: str
    api_token: str
    ai_model: str
    voice: str
    demo_data: bool

    @property
    def origin(self) -> str:
        """Where SignalWire reaches Penny. It is never taken from a request's headers."""
        return self.public_url or f"http://{LOOPBACK}:{self.port}"

    @property
    def texting(self) -> bool:
        return all((self.sms_from, self.space, self.project_id, self.api_token))

    def check_for_serving(self, host: str = LOOPBACK) -> None:
        """Refuse to answer calls in a way that would be open to strangers."""
        secrets = (self.user, self.password, self.swaig_secret)
        if missing := [name for name, value in zip(SECRETS, secrets, strict=True) if not value]:
            raise SettingsError(
                f"Set {', '.join(missing)} in the environment or in .env. "
                "`penny init` writes a .env with fresh secrets."
            )
        if not self.public_url and not is_loopback(host):
            raise SettingsError(
                f"To listen on {host}, set SWML_PROXY_URL_BASE to Penny's public https:// address."
            )
        address = urlsplit(self.origin)
        if is_loopback(address.hostname or ""):
            return
        if address.scheme != "https":
            raise SettingsError(
                "SWML_PROXY_URL_BASE must start with https://, "
                "because every request to it carries Penny's password."
            )
        if not self.signing_key:
            raise SettingsError(
                "A public address needs SIGNALWIRE_SIGNING_KEY, to tell SignalWire's requests "
                "from anyone else's. Find it under API Credentials in the Dashboard."
            )


def load_settings(environment: Mapping[str, str] | None = None) -> Settings:
    given = read_environment() if environment is None else environment

    def text(name: str) -> str:
        return given.get(name, "").strip()

    def path(name: str) -> Path | None:
        return Path(text(name)).expanduser() if text(name) else None

    def switch(name: str) -> bool:
        value = text(name).lower()
        if value not in ("1", "true", "yes", "on", "0", "false", "no", "off", ""):
            raise SettingsError(f"{name} must be 1 or 0.")
        return value in ("1", "true", "yes", "on")

    def credential(name: str) -> str:
        # These go unescaped into every webhook URL.
        if not re.fullmatch(r"[A-Za-z0-9._~-]*", text(name)):
            raise SettingsError(f"{name} may hold only letters, digits and . _ ~ -")
        return text(name)

    def number(name: str) -> str:
        found = e164(text(name), house.country) if text(name) else ""
        if found is None:
            raise SettingsError(f"{name} must be a full phone number, such as +15555550100.")
        return found

    house = load_house(path("PENNY_HOUSE"))
    file = (path("PENNY_DB_PATH") or Path("penny.sqlite3")).absolute()
    settings = Settings(
        house=house,
        database=_database_url(text("PENNY_DATABASE_URL")) or file,
        backup_dir=path("PENNY_BACKUP_DIR") or file.parent / "backups",
        port=_port(text("PORT") or "3000"),
        public_url=_origin(text("SWML_PROXY_URL_BASE")),
        user=credential("SWML_BASIC_AUTH_USER"),
        password=credential("SWML_BASIC_AUTH_PASSWORD"),
        swaig_secret=text("SIGNALWIRE_SWAIG_SECRET"),
        signing_key=text("SIGNALWIRE_SIGNING_KEY"),
        allow_unsigned_tools=switch("PENNY_ALLOW_UNSIGNED_TOOLS"),
        host_number=number("PENNY_HOST_NUMBER"),
        sms_from=number("PENNY_SMS_FROM"),
        staff_sms=number("PENNY_STAFF_SMS"),
        staff_password=text("PENNY_STAFF_PASSWORD"),
        space=text("SIGNALWIRE_SPACE"),
        project_id=text("SIGNALWIRE_PROJECT_ID"),
        api_token=text("SIGNALWIRE_API_TOKEN"),
        ai_model=text("PENNY_AI_MODEL") or "gpt-4.1-mini",
        voice=text("PENNY_VOICE") or "inworld.Sarah",
        demo_data=switch("PENNY_DEMO_DATA"),
    )
    if settings.host_number and settings.host_number in {*house.own_numbers, settings.sms_from}:
        raise SettingsError(
            "PENNY_HOST_NUMBER would ring Penny again: it is PENNY_SMS_FROM or one of the house's "
            "own_numbers. Use a line that a person answers, and that is not forwarded to Penny."
        )
    return settings


def is_loopback(host: str) -> bool:
    try:
        return ipaddress.ip_address(host).is_loopback
    except ValueError:
        return host == "localhost"


def _port(text: str) -> int:
    if not re.fullmatch(r"[0-9]{1,5}", text) or not 0 < int(text) < 65536:
        raise SettingsError("PORT must be a number from 1 to 65535.")
    return int(text)


def _origin(text: str) -> str:
    if text and not re.fullmatch(r"https?://([\w.-]+|\[[0-9a-f:]+\])(:\d{1,5})?/?", text, re.I):
        raise SettingsError(
            "SWML_PROXY_URL_BASE must be an address such as https://penny.example.com, "
            "with no path and no password."
        )
    return text.rstrip("/").lower()


def _database_url(text: str) -> str:
    if text and not text.startswith(("postgresql://", "postgres://")):
        raise SettingsError("PENNY_DATABASE_URL must start with postgresql://")
    return text
