"""A question that comes in one breath with a request, as in "cancel it, and is there a fee?".

The request's reply has the platform speak and then wait, which leaves the model no turn in which
to answer. So then the platform speaks the answer too.
"""

import re

from signalwire import FunctionResult

from pennyhost.book.call.state import Breath, Call
from pennyhost.phoneline.replies import plain


def tell(call: Call, result: FunctionResult) -> None:
    if not call.transcript:
        return
    spoke, breath = call.transcript.last_spoke, call.state.breath
    if not breath or breath.place != spoke:
        breath = call.state.breath = Breath(spoke)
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
