"""Grammars are compiled on first use, which must not be while a caller waits."""

from contextlib import suppress
from datetime import UTC, datetime, time
from itertools import permutations

from pennyhost.house.languages import LANGUAGES
from pennyhost.speech.answers import hear_answer
from pennyhost.speech.claims import claims_in
from pennyhost.speech.codes import sounds_like
from pennyhost.speech.errands import hear_errand, hear_pick, is_a_need
from pennyhost.speech.fillers import is_filler
from pennyhost.speech.hearing import any_time, hear_date, hear_party
from pennyhost.speech.language import language_of
from pennyhost.speech.names import hear_name, surname_is_near
from pennyhost.speech.numbers import hear_number
from pennyhost.speech.saying import say_day, say_time
from pennyhost.speech.words import Unclear


def load_grammars() -> None:
    """Use each grammar of every language once, since the owner may add a language at any time."""
    now = datetime.now(UTC)
    for language in LANGUAGES:
        words = f"{say_day(now.date(), language)} {say_time(time(19), language)}"
        hear_date(f"{now.date()} {any_time(language)}", now, language=language)
        hear_party("4", current=2, language=language)
        hear_pick(words, [time(19)], language)
        sounds_like(words, "K7QP4M", language)
        surname_is_near(words, words, language)
        for hear in (hear_answer, hear_errand, hear_name, is_a_need, is_filler, claims_in):
            hear(words, language)
        with suppress(Unclear):
            hear_number(words, "US", None, language)
    for languages in permutations(LANGUAGES):
        language_of(" ".join(LANGUAGES.values()), languages)
