"""What a caller waits for: one model request a turn, and no prompt larger than at the release."""

import pytest

from pennyhost.rehearsal.carrier import carrier
from pennyhost.rehearsal.scenarios.restated import languages_in
from pennyhost.rehearsal.scenarios.scratch import sample_in_every_language
from tests.calls.common_calls import CALLS
from tests.calls.waiting import fill_sunday, play, released_size, step_sizes

# Gather mode takes the answer in one request, and searches in another.
DEARER = {"Book, giving no detail until asked": [1, 2, 1, 1, 1]}


@pytest.mark.parametrize("name", CALLS)
@pytest.mark.parametrize("language", ["en", "es"])
def test_a_common_call_takes_one_model_request_a_turn(open_line, cleanup, name, language):
    house = {} if language == "en" else cleanup.enter_context(sample_in_every_language())
    line, common = open_line(PENNY_DEMO_DATA="1", **house), CALLS[name]
    fill_sunday(line)
    call, waiting = play(line, common, language)
    assert common.done(line.book, call)
    assert waiting.requests == DEARER.get(name, [1] * len(common.turns))
    assert languages_in(" ".join(call.heard[1:])) == {language}


@pytest.mark.parametrize("texting", [False, True])
def test_no_steps_prompt_is_larger_than_at_the_release(open_line, cleanup, texting):
    line = open_line(**cleanup.enter_context(carrier()) if texting else {})
    sizes = step_sizes(line.platform.dial())
    assert sizes and {s: n for s, n in sizes.items() if n > released_size(s, texting)} == {}
