"""What a guest's text asks for. Apart from a stop, only a whole text is a command."""

import re
from typing import Literal, NamedTuple

from anyascii import anyascii

from pennyhost.house.values import CODE_LENGTH, CODE_PATTERN
from pennyhost.speech.en.stopping import asks_to_stop

Verb = Literal["stop", "start", "help", "yes", "no", "cancel", ""]

_VERBS: dict[Verb, str] = {
    "stop": "(PLEASE)?(STOP(ALL|TEXTS|TEXTING(ME)?)?|UNSUBSCRIBE|OPTOUT)+(PLEASE)?|END|QUIT|REVOKE",
    "start": "START|UNSTOP",
    "help": "HELP|INFO",
    "yes": "YES|(?:YES)?(?:CONFIRM(?:ED)?|ACCEPT)",
    "no": "NO|DECLINE",
    "cancel": "CANCEL",
}
_TAKES_CODE: tuple[Verb, ...] = ("yes", "no", "cancel")
# A mistyped code, as opposed to a word such as the one in "cancel Friday".
_TYPO = re.compile(rf"(?=.*\d|[^AEIOU]*$)\w{{{CODE_LENGTH}}}")
_COURTESY = re.compile(
    r"\b(?:HI|HELLO|OK|SORRY|PLEASE|PLS|THANKS|THANK YOU|THX|CODE|"
    r"(?:(?:MY|OUR|THE) )?(?:BOOKING|RESERVATION|TABLE))\b"
)


class Command(NamedTuple):
    verb: Verb = ""
    code: str = ""


def read_command(text: str) -> Command:
    """Case, spacing and punctuation make no difference, nor does courtesy around a code."""
    spaced = anyascii(re.sub(r"[\W_]+", " ", text)).upper()
    command, courteous = _exactly(spaced), _exactly(_COURTESY.sub(" ", spaced))
    # "Cancel my table" asks for staff, where CANCEL alone would stop texts.
    if not any(command) and (all(courteous) or courteous.verb in ("yes", "no")):
        command = courteous
    return Command("stop") if not command.verb and asks_to_stop(text) else command


def _exactly(spaced: str) -> Command:
    words = re.findall("[A-Z0-9]+", spaced)
    joined = "".join(words)
    for verb, spellings in _VERBS.items():
        if re.fullmatch(spellings, joined):
            return Command(verb)
    for verb in _TAKES_CODE:
        said = f"(?:{_VERBS[verb]})"
        if found := re.fullmatch(f"{said}({CODE_PATTERN})|({CODE_PATTERN}){said}", joined):
            return Command(verb, found[1] or found[2])
        if len(words) == 2 and re.fullmatch(said, words[0]) and _TYPO.fullmatch(words[1]):
            return Command(verb, words[1])
    return Command(code=joined if re.fullmatch(CODE_PATTERN, joined) else "")
