"""Penny's settings, from the environment and from `.env` in the working folder."""

import ipaddress
import re
from collections.abc import Callable, Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from urllib.parse import urlsplit

from pennyhost.house.file import HouseError, HouseFile, read_house
from pennyhost.house.phones import e164
from pennyhost.house.rules import House
from pennyhost.house.spellings import shown
from pennyhost.settings.env_file import SettingsError as SettingsError
from pennyhost.settings.env_file import read_environment as read_environment
from pennyhost.settings.env_file import warn_once
from pennyhost.settings.listing import AI_MODELS, SETTINGS

SECRETS = ("SWML_BASIC_AUTH_USER", "SWML_BASIC_AUTH_PASSWORD", "SIGNALWIRE_SWAIG_SECRET")
REST_ACCESS = ("SIGNALWIRE_SPACE", "SIGNALWIRE_PROJECT_ID", "SIGNALWIRE_API_TOKEN")
LOOPBACK = "127.0.0.1"
POSTGRES_SCHEMES = ("postgresql://", "postgres://")

_HOST = r"(?P<host>[a-z0-9_-]{1,63}(\.[a-z0-9_-]{1,63})*|\[[0-9a-f:]+\])(:(?P<port>[0-9]{1,5}))?"
_ON, _OFF = ("1", "true", "yes", "on"), ("0", "false", "no", "off")
_RINGS_PENNY = (
    "PENNY_HOST_NUMBER would ring Penny again: it is {}. "
    "Use a line that a person answers, and that is not forwarded to Penny."
)


@dataclass(repr=False)
class Settings:
    """What the owner has set. Text that is not set is empty."""

    house_path: Path | None  # None is the sample house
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
    known_house: House | None = None

    @property
    def house(self) -> House:
        """The house in force once a book is open, and until then the file's.

        A mistake in the file is raised only here, so it stops nothing that can do without it.
        """
        return self.known_house or self.use(self.read_house_file().house)

    def use(self, house: House) -> House:
        if not self.known_house:
            self._read_numbers(house.country)
        self.known_house = house
        return house

    def read_house_file(self) -> HouseFile:
        """The file as it is now, which need not be the house in force."""
        return read_house(self.house_path)

    def _read_numbers(self, country: str) -> None:
        """Phone numbers stay as they were typed until a house says which country they are in."""
        problems = []

        def number(name: str, typed: str) -> str:
            if not (found := e164(typed, country)) and typed:
                problems.append(f"{name} must be a full phone number, such as +15555550100.")
            return found or ""

        self.host_number = number("PENNY_HOST_NUMBER", self.host_number)
        self.sms_from = number("PENNY_SMS_FROM", self.sms_from)
        self.staff_sms = number("PENNY_STAFF_SMS", self.staff_sms)
        if self.sms_from and self.sms_from == self.host_number:
            problems.append(_RINGS_PENNY.format("PENNY_SMS_FROM"))
        if self.sms_from and self.sms_from == self.staff_sms:
            problems.append(
                "PENNY_STAFF_SMS is PENNY_SMS_FROM, so Penny would text herself. "
                "Use a staff mobile."
            )
        if problems:
            raise SettingsError(*problems)

    def check_transfers(self, house: House) -> None:
        if self.host_number in house.own_numbers:
            raise SettingsError(_RINGS_PENNY.format("one of the house's own_numbers"))

    @property
    def origin(self) -> str:
        """Where SignalWire reaches Penny. It is never taken from a request's headers."""
        return self.public_url or f"http://{LOOPBACK}:{self.port}"

    @property
    def is_public(self) -> bool:
        return not is_loopback(urlsplit(self.origin).hostname or "")

    @property
    def texting(self) -> bool:
        return bool(self.sms_from) and not self.rest_access_missing

    @property
    def rest_access_missing(self) -> str:
        return _unset(REST_ACCESS, self.space, self.project_id, self.api_token)

    def webhook(self, path: str) -> str:
        """The URL that SignalWire is given for a route. It holds the password."""
        return self.origin.replace("://", f"://{self.user}:{self.password}@") + path

    def check_for_serving(self, host: str = LOOPBACK) -> None:
        """Refuse to answer calls in a way that would be open to strangers."""
        if problems := list(self.serving_problems(host)):
            raise SettingsError(*problems)
        if isinstance(self.database, Path) and not self.database.exists():
            self.check_transfers(self.house)  # with no book, there is no house to fall back on
        # Neither is worth leaving the phone unanswered for.
        for doubt in filter(None, (self.texting_problem, self.model_doubt)):
            warn_once(doubt)

    def serving_problems(self, host: str = LOOPBACK) -> Iterator[str]:
        if missing := _unset(SECRETS, self.user, self.password, self.swaig_secret):
            yield (
                f"Set {missing} in the environment or in .env. "
                "Where there is no .env, `penny init` writes one with fresh secrets."
            )
        if not self.public_url and not is_loopback(host):
            yield f"To listen on {host}, set SWML_PROXY_URL_BASE to Penny's public https address."
        if self.is_public and not self.origin.startswith("https://"):
            yield (
                "SWML_PROXY_URL_BASE must start with https://, "
                "because every request to it carries Penny's password."
            )
        if self.is_public and not self.signing_key:
            yield (
                "A public address needs SIGNALWIRE_SIGNING_KEY, to tell SignalWire's requests "
                "from anyone else's. Find it under API Credentials in the Dashboard."
            )

    @property
    def texting_problem(self) -> str | None:
        """Why no text will be sent, when the owner has asked for some."""
        if self.texting or not (self.sms_from or self.staff_sms):
            return None
        asked = "PENNY_SMS_FROM" if self.sms_from else "PENNY_STAFF_SMS"
        needs = [_unset(("PENNY_SMS_FROM",), self.sms_from), self.rest_access_missing]
        return (
            f"{asked} is set, but no text can be sent. "
            f"Set {', '.join(filter(None, needs))} too, or clear {asked}."
        )

    @property
    def model_doubt(self) -> str | None:
        if self.ai_model in AI_MODELS:
            return None
        return (
            f"PENNY_AI_MODEL is {shown(self.ai_model)}, which SignalWire does not list, so calls "
            f"may fail. Use one of {', '.join(AI_MODELS)}."
        )


def load_settings(environment: Mapping[str, str] | None = None) -> Settings:
    """Check every setting, and report all that are wrong at once."""
    given = read_environment() if environment is None else environment
    problems = []

    def text(name: str) -> str:
        return given.get(name, "").strip() or SETTINGS[name].default

    def checked(name: str, tidy: Callable[[str], str]) -> str:
        try:
            return text(name) and tidy(text(name))
        except ValueError as error:
            problems.append(f"{name} {error}")
            return ""

    house_file = checked("PENNY_HOUSE", _path)
    file = Path(checked("PENNY_DB_PATH", _path)).absolute()
    settings = Settings(
        house_path=Path(house_file).absolute() if house_file else None,
        database=checked("PENNY_DATABASE_URL", _database_url) or file,
        backup_dir=Path(checked("PENNY_BACKUP_DIR", _path) or file.parent / "backups"),
        port=int(checked("PORT", _port) or 0),
        public_url=checked("SWML_PROXY_URL_BASE", _origin),
        user=checked("SWML_BASIC_AUTH_USER", _credential),
        password=checked("SWML_BASIC_AUTH_PASSWORD", _credential),
        swaig_secret=text("SIGNALWIRE_SWAIG_SECRET"),
        signing_key=text("SIGNALWIRE_SIGNING_KEY"),
        allow_unsigned_tools=checked("PENNY_ALLOW_UNSIGNED_TOOLS", _switch) in _ON,
        host_number=text("PENNY_HOST_NUMBER"),
        sms_from=text("PENNY_SMS_FROM"),
        staff_sms=text("PENNY_STAFF_SMS"),
        staff_password=text("PENNY_STAFF_PASSWORD"),
        space=checked("SIGNALWIRE_SPACE", _space),
        project_id=checked("SIGNALWIRE_PROJECT_ID", _pasted),
        api_token=checked("SIGNALWIRE_API_TOKEN", _pasted),
        ai_model=text("PENNY_AI_MODEL"),
        voice=text("PENNY_VOICE"),
        demo_data=checked("PENNY_DEMO_DATA", _switch) in _ON,
    )
    try:
        with suppress(HouseError):
            settings.use(settings.read_house_file().house)
    except SettingsError as error:
        problems += error.problems
    if problems:
        raise SettingsError(*problems)
    return settings


def is_loopback(host: str) -> bool:
    try:
        return ipaddress.ip_address(host).is_loopback
    except ValueError:
        return host == "localhost"


def _unset(names: tuple[str, ...], *values: str) -> str:
    return ", ".join(name for name, value in zip(names, values, strict=True) if not value)


# Each tidies one kind of value, or raises the rest of a sentence that starts with its name.


def _path(text: str) -> str:
    try:
        return str(Path(text).expanduser())
    except RuntimeError:
        raise ValueError("starts with ~ but names no home folder. Write the whole path.") from None


def _switch(text: str) -> str:
    if text.lower() not in (*_ON, *_OFF):
        raise ValueError("must be 1 or 0.")
    return text.lower()


def _credential(text: str) -> str:
    if not re.fullmatch(r"[A-Za-z0-9._~-]+", text):
        raise ValueError("may hold only letters, digits and . _ ~ - because it goes into URLs.")
    return text


def _pasted(text: str) -> str:
    if not re.fullmatch(r"[!-~]+", text):
        raise ValueError("holds a space or an odd character. Copy it again from API Credentials.")
    return text


def _is_port(text: str) -> bool:
    return bool(re.fullmatch(r"[0-9]{1,5}", text)) and 0 < int(text) < 65536


def _port(text: str) -> str:
    if not _is_port(text):
        raise ValueError("must be a number from 1 to 65535.")
    return text


def _address(pattern: str, text: str) -> re.Match[str] | None:
    found = re.fullmatch(pattern, text.lower())
    if not found or (found["port"] and not _is_port(found["port"])):
        return None
    try:
        if found["host"].startswith("["):
            ipaddress.IPv6Address(found["host"][1:-1])
        elif re.fullmatch(r"[0-9.]+", found["host"]):
            ipaddress.IPv4Address(found["host"])
    except ValueError:
        return None
    return found


def _origin(text: str) -> str:
    if not (found := _address(rf"(?P<origin>(?P<scheme>https?)://{_HOST})/?", text)):
        raise ValueError(
            "must be an address such as https://penny.example.com, with no path and no password."
        )
    # URLs are signed, so there must be only one way to spell this one.
    return found["origin"].removesuffix(":443" if found["scheme"] == "https" else ":80")


def _space(text: str) -> str:
    """The host name, which owners often copy from the browser with the rest of the address."""
    found = _address(rf"(https?://)?(?P<space>{_HOST})(/.*)?", text)
    if not found or not ("." in found["host"] or is_loopback(found["host"].strip("[]"))):
        raise ValueError("must be your Space's whole host name, such as example.signalwire.com.")
    return found["space"]


def _database_url(text: str) -> str:
    if not text.startswith(POSTGRES_SCHEMES):
        raise ValueError("must start with postgresql://. For a SQLite file, set PENNY_DB_PATH.")
    return text
