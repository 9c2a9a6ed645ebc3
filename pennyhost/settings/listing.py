"""Every setting, once. A new `.env`, `.env.example` and docs/settings.md all follow this list."""

from typing import NamedTuple

AI_MODELS = ("gpt-4.1-mini", "gpt-4.1-nano", "gpt-4o-mini")


class Setting(NamedTuple):
    name: str
    about: str
    default: str = ""


GROUPS = {
    "The restaurant": (
        Setting(
            "PENNY_HOUSE", "The house file. Without one, a new book gets the sample restaurant."
        ),
        Setting(
            "PENNY_HOST_NUMBER",
            "The line that transfers ring. It must not be forwarded to Penny. "
            "Without one, Penny takes a message.",
        ),
        Setting(
            "PENNY_STAFF_PASSWORD",
            "The password for the host stand at /stand. Without one, nobody can sign in.",
        ),
    ),
    "Secrets": (
        Setting(
            "SWML_BASIC_AUTH_USER",
            "Required. The user in the URLs that SignalWire is given: letters, digits and . _ ~ -",
        ),
        Setting(
            "SWML_BASIC_AUTH_PASSWORD",
            "Required. That user's password, of the same characters. "
            "After a change, run `penny connect` again.",
        ),
        Setting(
            "SIGNALWIRE_SWAIG_SECRET",
            "Required. Signs each call's tool tokens, so a change breaks calls in progress.",
        ),
    ),
    "Going live": (
        Setting(
            "SWML_PROXY_URL_BASE",
            "Penny's public address, such as https://penny.example.com, with no path.",
        ),
        Setting(
            "SIGNALWIRE_SIGNING_KEY",
            "Required with a public address. It is under API Credentials in the Dashboard.",
        ),
        Setting(
            "SIGNALWIRE_SPACE",
            "Your Space, such as example.signalwire.com. For `penny connect` and for texts.",
        ),
        Setting("SIGNALWIRE_PROJECT_ID", "The project's ID, from API Credentials."),
        Setting("SIGNALWIRE_API_TOKEN", "An API token of that project, from API Credentials."),
        Setting("PORT", "The port on which `penny serve` listens.", "3000"),
        Setting(
            "PENNY_ALLOW_UNSIGNED_TOOLS",
            "1 accepts tool calls and end-of-call reports that have no signature. "
            "They still need the password and the call's token. 0 refuses them.",
            "1",
        ),
    ),
    "Texts": (
        Setting(
            "PENNY_SMS_FROM",
            "The SignalWire number that sends texts. It needs the Space, project ID and API "
            "token. Without one, Penny never offers a text.",
        ),
        Setting(
            "PENNY_STAFF_SMS",
            "A mobile that is texted new messages and leads. It needs PENNY_SMS_FROM.",
        ),
    ),
    "The book": (
        Setting("PENNY_DB_PATH", "The SQLite file that holds the book.", "penny.sqlite3"),
        Setting(
            "PENNY_DATABASE_URL", "A postgresql:// URL, which is used in place of PENNY_DB_PATH."
        ),
        Setting(
            "PENNY_BACKUP_DIR", "Where backups go. Without one, `backups` beside PENNY_DB_PATH."
        ),
        Setting("PENNY_DEMO_DATA", "1 puts a sample booking, K7QP4M, into an empty book.", "0"),
    ),
    "Penny's voice": (
        Setting("PENNY_AI_MODEL", f"One of {', '.join(AI_MODELS)}.", AI_MODELS[0]),
        Setting("PENNY_VOICE", "A voice from SignalWire's list of voices.", "inworld.Sarah"),
    ),
    "Rehearsals": (
        Setting(
            "PENNY_MODEL_API_KEY",
            "The key of a model endpoint that you rehearse with. Real calls never use it.",
        ),
    ),
}
SETTINGS = {setting.name: setting for group in GROUPS.values() for setting in group}
