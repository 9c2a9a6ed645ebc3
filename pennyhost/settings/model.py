"""Every setting, once. A new `.env`, `.env.example` and docs/server/settings.md follow it."""

from collections.abc import Iterator, Mapping
from contextlib import suppress
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

from pydantic import BaseModel, Field, InstanceOf, ValidationError

from pennyhost.house.file import HouseError, HouseFile, read_house
from pennyhost.house.phones import e164
from pennyhost.house.rules import House
from pennyhost.house.spellings import shown
from pennyhost.settings import env_file, kinds
from pennyhost.settings.env_file import SettingsError as SettingsError
from pennyhost.settings.env_file import warn_once
from pennyhost.settings.kinds import is_loopback as is_loopback

SECRETS = ("SWML_BASIC_AUTH_USER", "SWML_BASIC_AUTH_PASSWORD", "SIGNALWIRE_SWAIG_SECRET")
REST_ACCESS = ("SIGNALWIRE_SPACE", "SIGNALWIRE_PROJECT_ID", "SIGNALWIRE_API_TOKEN")
AI_MODELS = ("gpt-4.1-mini", "gpt-4.1-nano", "gpt-4o-mini")
LOOPBACK = "127.0.0.1"
_RINGS_PENNY = (
    "PENNY_HOST_NUMBER would ring Penny again: it is {}. "
    "Use a line that a person answers, and that is not forwarded to Penny."
)


def _setting(name: str, default: str | None = "", *, secret: bool = False, heads: str = "") -> Any:
    """`default` is as an owner would type it. `heads` is the heading of a group that it starts."""
    parsed: dict[str, Any] = {"validate_default": True} if default else {}
    return Field(default, alias=name, title=heads, repr=not secret, **parsed)


class Settings(BaseModel, use_attribute_docstrings=True, hide_input_in_errors=True):
    """What the owner has set. Each field's docstring is its help. Text that is not set is empty."""

    house_path: kinds.Place | None = _setting("PENNY_HOUSE", None, heads="The restaurant")
    """The house file. Without one, a new book gets the sample restaurant."""
    host_number: str = _setting("PENNY_HOST_NUMBER")
    """The line that transfers ring. It must not be forwarded to Penny. Without one, Penny takes a
    message."""
    staff_password: str = _setting("PENNY_STAFF_PASSWORD", secret=True)
    """The password for the host stand at /stand. Without one, nobody can sign in."""

    user: kinds.Login = _setting("SWML_BASIC_AUTH_USER", heads="Secrets")
    """Required. The user in the URLs that SignalWire is given: letters, digits and . _ ~ -"""
    password: kinds.Login = _setting("SWML_BASIC_AUTH_PASSWORD", secret=True)
    """Required. That user's password, of the same characters. After a change, run `penny connect`
    again."""
    swaig_secret: str = _setting("SIGNALWIRE_SWAIG_SECRET", secret=True)
    """Required. Signs each call's tool tokens, so a change breaks calls in progress."""

    public_url: kinds.Origin = _setting("SWML_PROXY_URL_BASE", heads="Going live")
    """Penny's public address, such as https://penny.example.com, with no path."""
    signing_key: str = _setting("SIGNALWIRE_SIGNING_KEY", secret=True)
    """Required with a public address. It is under API Credentials in the Dashboard."""
    space: kinds.Space = _setting("SIGNALWIRE_SPACE")
    """Your Space, such as example.signalwire.com. For `penny connect` and for texts."""
    project_id: kinds.Pasted = _setting("SIGNALWIRE_PROJECT_ID")
    """The project's ID, from API Credentials."""
    api_token: kinds.Pasted = _setting("SIGNALWIRE_API_TOKEN", secret=True)
    """An API token of that project, from API Credentials."""
    port: kinds.Port = _setting("PORT", "3000")
    """The port on which `penny serve` listens."""
    allow_unsigned_tools: kinds.Switch = _setting("PENNY_ALLOW_UNSIGNED_TOOLS", "1")
    """1 accepts tool calls and end-of-call reports that have no signature. They still need the
    password and the call's token. 0 refuses them."""

    sms_from: str = _setting("PENNY_SMS_FROM", heads="Texts")
    """The SignalWire number that sends texts. It needs the Space, project ID and API token. Without
    one, Penny never offers a text."""
    staff_sms: str = _setting("PENNY_STAFF_SMS")
    """A mobile that is texted new messages and leads. It needs PENNY_SMS_FROM."""

    db_path: kinds.Place = _setting("PENNY_DB_PATH", "penny.sqlite3", heads="The book")
    """The SQLite file that holds the book."""
    database_url: kinds.PostgresUrl = _setting("PENNY_DATABASE_URL", secret=True)
    """A postgresql:// URL, which is used in place of PENNY_DB_PATH."""
    named_backup_dir: kinds.Place | None = _setting("PENNY_BACKUP_DIR", None)
    """Where backups go. Without one, `backups` beside PENNY_DB_PATH."""
    demo_data: kinds.Switch = _setting("PENNY_DEMO_DATA", "0")
    """1 puts a sample booking, K7QP4M, into an empty book."""

    ai_model: str = _setting("PENNY_AI_MODEL", AI_MODELS[0], heads="Penny's voice")
    """One of gpt-4.1-mini, gpt-4.1-nano, gpt-4o-mini."""
    voice: str = _setting("PENNY_VOICE", "inworld.Sarah")
    """A voice from SignalWire's list of voices. The default speaks English and Spanish."""
    language_voices: kinds.Voices | None = _setting("PENNY_LANGUAGE_VOICES", None)
    """Another voice for a language, such as es=gcloud.es-US-Neural2-A. Set it if PENNY_VOICE does
    not speak that language, or for a native accent."""

    model_api_key: str = _setting("PENNY_MODEL_API_KEY", secret=True, heads="Rehearsals")
    """The key of a model endpoint that you rehearse with. Real calls never use it."""

    known_house: InstanceOf[House] | None = Field(None, repr=False)

    @property
    def database(self) -> Path | str:
        return self.database_url or self.db_path

    @property
    def backup_dir(self) -> Path:
        return self.named_backup_dir or self.db_path.parent / "backups"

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

    def voice_for(self, language: str) -> str:
        return (self.language_voices or {}).get(language, self.voice)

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


SETTINGS = {field.alias: field for field in Settings.model_fields.values() if field.alias}


def read_environment() -> dict[str, str]:
    return env_file.under_environment(SETTINGS)


def load_settings(environment: Mapping[str, str] | None = None) -> Settings:
    """Check every setting, and report all that are wrong at once."""
    given = read_environment() if environment is None else environment
    typed = {name: text for name in SETTINGS if (text := given.get(name, "").strip())}
    problems = []
    try:
        settings = Settings.model_validate(typed)
    except ValidationError as error:
        for wrong in error.errors():
            name = str(wrong["loc"][0])
            problems.append(f"{name} {wrong['msg'].removeprefix('Value error, ')}")
            del typed[name]
        settings = Settings.model_validate(typed)  # so that the phone numbers are checked too
    try:
        with suppress(HouseError):
            settings.use(settings.read_house_file().house)
    except SettingsError as error:
        problems += error.problems
    if problems:
        raise SettingsError(*problems)
    return settings


def _unset(names: tuple[str, ...], *values: str) -> str:
    return ", ".join(name for name, value in zip(names, values, strict=True) if not value)
