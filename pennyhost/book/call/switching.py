"""Which language a call is in. It follows the caller, among those that the house speaks."""

from collections.abc import Iterable, Sequence

from pennyhost.book.call.state import Call
from pennyhost.book.call.transcript import Turn
from pennyhost.house.languages import code_of
from pennyhost.speech.language import language_of

MOST_TURNS = 5  # that are looked back through, for words that tell


def follow(call: Call, *arguments: Iterable[object]) -> None:
    """Go by the caller's new words. A model may translate, so arguments count only for want of any.

    Each turn is weighed once, so that it can't undo a language that was chosen after it.
    """
    languages, state, transcript = call.uow.house.languages, call.state, call.transcript
    if len(languages) == 1:
        return
    if transcript and any(turn.speaker == "caller" for turn in transcript.turns):
        heard = spoken_in(transcript.after(state.weighed), languages)
        state.weighed = max(state.weighed, transcript.last_spoke)
    else:
        texts = (", ".join(w for w in each if isinstance(w, str)) for each in arguments)
        heard = next(filter(None, (language_of(text, languages) for text in texts)), None)
    call.language = heard or call.language


def choose(call: Call, name: str | None) -> None:
    """The model has named the language."""
    call.language = named(name, call.uow.house.languages) or call.language


def named(name: object, languages: Sequence[str]) -> str | None:
    language = code_of(name) if isinstance(name, str) else None
    return language if language in languages else None


def spoken_in(turns: list[Turn], languages: Sequence[str]) -> str | None:
    said = [turn.words for turn in turns if turn.speaker == "caller"][-MOST_TURNS:]
    return next(filter(None, (language_of(words, languages) for words in reversed(said))), None)
