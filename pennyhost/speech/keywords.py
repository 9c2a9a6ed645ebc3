"""What a guest's text asks for. Apart from a stop, only a whole text is a command."""

import re
import unicodedata
from collections.abc import Sequence
from typing import Literal, NamedTuple

from anyascii import anyascii

from pennyhost.house.languages import LANGUAGES
from pennyhost.house.values import CODE_LENGTH, CODE_PATTERN
from pennyhost.speech.grammars import words_of

Verb = Literal["stop", "start", "help", "yes", "no", "cancel", ""]

_TAKES_CODE: tuple[Verb, ...] = ("yes", "no", "cancel")
# A mistyped code, as opposed to a word such as the one in "cancel Friday".
_TYPO = re.compile(rf"(?=.*\d|[^AEIOU]*$)\w{{{CODE_LENGTH}}}")


class Command(NamedTuple):
    verb: Verb = ""
    code: str = ""
    language: str = ""  # one of the house's, if the words belong to no other: STOP and NO do


# Each of these turns texts off or on, so it is obeyed in a language that the house doesn't speak.
_ALWAYS = (Command("stop"), Command("cancel"), Command("start"))


def read_command(text: str, languages: Sequence[str] = ("en",)) -> Command:
    """Case, spacing and punctuation make no difference, nor does courtesy around a code."""
    spaced = anyascii(re.sub(r"[\W_]+", " ", text)).upper()
    understood = {"en", *languages}  # the carriers' words are English
    commands = {language: _command(spaced, language, understood) for language in LANGUAGES}
    found = {
        language: command
        for language, command in commands.items()
        if command.verb and (language in understood or command in _ALWAYS)
    }
    found = found or dict.fromkeys(_asking_to_stop(text), Command("stop"))
    if not found:
        return commands["en"]
    language, *others = found
    return found[language]._replace(language=language * (language in languages and not others))


def says_only_stop(text: str) -> bool:
    """If it says more, staff should read the rest."""
    clauses = _clauses(text)
    return any(words_of(language, "stopping").BARE.fullmatch(clauses) for language in LANGUAGES)


def _command(spaced: str, language: str, understood: set[str]) -> Command:
    spoken = [words_of(each, "text_commands") for each in sorted(understood)]
    bare = re.sub(rf"\b(?:{'|'.join(words.COURTESY for words in spoken)})\b", " ", spaced)
    verbs = words_of(language, "text_commands").VERBS
    command, courteous = _exactly(spaced, verbs), _exactly(bare, verbs)
    # "Cancel my table" asks for staff, where CANCEL alone would stop texts.
    if command == Command() and courteous.verb in (
        _TAKES_CODE if courteous.code else ("yes", "no")
    ):
        command = courteous
    return Command() if any(command.code in words.NOT_CODES for words in spoken) else command


def _exactly(spaced: str, verbs: dict[Verb, str]) -> Command:
    words = re.findall("[A-Z0-9]+", spaced)
    joined = "".join(words)
    for verb, spellings in verbs.items():
        if re.fullmatch(spellings, joined):
            return Command(verb)
    for verb in _TAKES_CODE:
        said = f"(?:{verbs[verb]})"
        if found := re.fullmatch(f"{said}({CODE_PATTERN})|({CODE_PATTERN}){said}", joined):
            # The end of a longer word is no part of a code: "CANCELAR CENA" is not CANCEL ARCENA.
            if words[1:] and words[0].isalpha() and 0 < found.start(1) < len(words[0]):
                continue
            return Command(verb, found[1] or found[2])
        if len(words) == 2 and re.fullmatch(said, words[0]) and _TYPO.fullmatch(words[1]):
            return Command(verb, words[1])
    return Command(code=joined if re.fullmatch(CODE_PATTERN, joined) else "")


def _asking_to_stop(text: str) -> list[str]:
    """The languages in which the text asks for no more texts."""
    grammars = {language: words_of(language, "stopping") for language in LANGUAGES}
    asked = clauses = _clauses(text)
    for words in grammars.values():
        asked = words.NO_REQUEST.sub("_", asked)
    return [
        language
        for language, words in grammars.items()
        if words.BARE.fullmatch(clauses) or words.REQUEST.search(asked)
    ]


def _clauses(text: str) -> str:
    """Lower-case words, with a full stop as a word wherever a clause ends."""
    text = re.sub("['\u2019]", "", unicodedata.normalize("NFC", text))
    marks = re.sub(r"[^\w\s-]+|\n|\s-+\s", " . ", text)
    return " ".join(re.findall(r"[a-z0-9]+|\.", anyascii(marks).lower())).strip(" .")
