"""The stand-in follows a caller from one language to another, as far as the SWML lets it."""

import pytest

from pennyhost.rehearsal.platform import PlatformError
from pennyhost.rehearsal.scenarios.scratch import sample_in_every_language
from tests.rehearsal.stage import AI

VOICES = [{"language": "default", "voice": "Sarah"}, {"language": "es", "voice": "Diego"}]
BOTH = {"languages": VOICES, "allowed": ["en", "es"]}
ENGLISH = [{"name": "English", "code": "en-US", "voice": "Mark"}]


def dial(stage, **ai):
    stage.verbs = [{"ai": AI | ai}]
    return stage.platform.dial()


def test_it_switches_on_two_words_and_back(stage):
    call, voices = dial(stage, multilingual=BOTH, languages=ENGLISH), []
    for said in (("Sí.", "es"), ("Buenas tardes.", "es"), ("Yes.", "en"), ("Ada Okafor.",)):
        call.hear(*said)
        voices.append(call.voice)
    call.hear("English, please.", "en")
    assert (voices, call.language) == (["Sarah", "Diego", "Diego", "Diego"], "en")


def test_it_obeys_where_to_start_and_how_many_words_to_wait_for(stage):
    call = dial(stage, multilingual=BOTH | {"start_language": "es", "min_switch_words": 3})
    call.hear("English, please.", "en")
    assert call.language == "es"


def test_the_agent_is_never_told_the_language(stage):
    call = dial(stage, multilingual=BOTH)
    call.hear("Buenas tardes.", "es")
    call.use("route")
    assert '"es"' not in stage.requests[-1].content.decode()


@pytest.mark.parametrize(
    ("ai", "problem"),
    [
        ({}, "does not listen"),
        ({"languages": [*ENGLISH, {"code": "es", "voice": "Diego"}]}, "does not listen"),
        ({"multilingual": BOTH | {"allowed": ["en"]}}, "does not listen"),
        ({"multilingual": BOTH | {"allowed": ["es"]}}, "starts in 'en'"),
        ({"multilingual": BOTH | {"languages": []}}, "no voice"),
    ],
)
def test_swml_that_would_fail_a_spanish_caller_is_an_error(stage, ai, problem):
    with pytest.raises(PlatformError, match=problem):
        dial(stage, **ai).hear("Buenas tardes.", "es")


def test_penny_listens_for_each_of_the_houses_languages_and_no_other(open_line):
    assert open_line().platform.dial().languages == ["en"]
    with sample_in_every_language() as house:
        call = open_line(**house).platform.dial()
    assert (call.language, call.languages) == ("en", ["en", "es"])
