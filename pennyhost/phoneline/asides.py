"""Several things asked in one breath, as in "cancel it, and is there a fee?".

A reply that has the platform speak and wait leaves the model no turn in which to do the rest. So
after a request the platform speaks the answer too, and after a question it speaks and waits only
if nothing else was asked.
"""

import re

from signalwire import FunctionResult

from pennyhost.book.call.state import Breath, Call
from pennyhost.phoneline.replies import plain
from pennyhost.speech.errands import asks_for_more

MOST_WORDS = 45  # the model picks what matters out of a longer answer sooner than it could be said


def nothing_else_asked(call: Call) -> bool:
    words = call.transcript.latest_words if call.transcript else ""
    return not call.shows(asks_for_more, words)


def whole_reply(call: Call) -> str:
    """The answer to a question, if the platform can say just that and save a model request."""
    if len(call.answer.split()) > MOST_WORDS or not nothing_else_asked(call):
        return ""
    answer, call.answer = call.answer, ""
    return answer


def tell(call: Call, result: FunctionResult) -> None:
    if not call.transcript:
        return
    spoke, breath = call.transcript.last_spoke, call.state.breath
    if not breath or (breath.place, breath.language) != (spoke, call.language):
        breath = call.state.breath = Breath(spoke, call.language)
    if call.answer and breath.question:
        result.say(plain(f"{call.answer} {breath.question}")).wait_for_user(True)
    elif call.answer and call.answer not in breath.answers:
        breath.answers.append(call.answer)
    elif {"wait_for_user": True} in result.action:
        at = max(n for n, action in enumerate(result.action) if "say" in action)
        breath.question = re.split(r"(?<=[.?]) ", result.action[at]["say"])[-1]
        breath.told_by = breath.told_by or call.mark
        unanswered = all(turn.speaker != "model" for turn in call.transcript.after(spoke))
        if breath.answers and unanswered and breath.told_by == call.mark:
            result.action.insert(at, {"say": plain(" ".join(breath.answers))})
