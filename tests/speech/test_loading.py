from datetime import datetime

from pennyhost.speech.hearing import hear_date, hear_party
from pennyhost.speech.loading import load_grammars
from pennyhost.speech.words import grammar_of


def test_no_grammar_is_left_to_compile_while_a_caller_waits():
    grammar_of.cache_clear()
    load_grammars()
    compiled = grammar_of.cache_info().misses
    for language, day, party in (("en", "Friday", "just me"), ("es", "el viernes", "solo yo")):
        assert hear_date(day, datetime(2027, 3, 3), language=language).day == 5
        assert hear_party(party, 2, language=language) == 1
    assert grammar_of.cache_info().misses == compiled
