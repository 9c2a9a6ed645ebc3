"""Has the platform tell the caller the truth, when they have been led to believe otherwise."""

from signalwire import FunctionResult

from pennyhost.book.call import beliefs
from pennyhost.book.call.state import Call
from pennyhost.book.proof import fingerprint
from pennyhost.speech.saying import say_list


def look(call: Call, tool: str, given: object) -> None:
    """Before the tool runs. A repeat of the request finds what it found the first time."""
    if call.transcript:
        state, mark = call.state, fingerprint((tool, given, call.transcript.end))
        if not (state.corrected and state.corrected[0] == mark):
            state.corrected = (mark, beliefs.untrue(call, ending=tool in ("finish", "hangup_hook")))
        call.untrue = state.corrected[1]


def tell(call: Call, result: FunctionResult) -> None:
    """After it has run, and perhaps made some of that true."""
    if not call.transcript:
        return
    call.state.checked = call.transcript.end
    call.untrue[:] = sorted(set(call.untrue) - beliefs.made_true(call.just_done))
    if call.untrue and not call.ended and isinstance(result.response, dict):
        truths = (call.say(f"untrue.{deed}") for deed in call.untrue)
        truth = say_list(truths, language=call.language)
        result.action.insert(0, {"say": call.say("untrue", truth=truth)})
        result.response["tool_prompt"] += (
            f" The caller thought otherwise, so the platform has told them: {truth}. "
            "Only a tool can do that."
        )
