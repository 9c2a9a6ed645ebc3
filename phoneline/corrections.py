"""Has the platform tell the caller the truth, when they have been led to believe otherwise."""

from signalwire import FunctionResult

from book import beliefs
from book.calls import Call, fingerprint
from speech.claims import Deed
from speech.saying import say_list

TRUTHS: dict[Deed, str] = {
    "booked": "that table is not booked",
    "changed": "your reservation has not been changed",
    "cancelled": "your reservation has not been cancelled",
    "message": "no message has been saved",
    "waitlist": "you are not on the waitlist",
    "text": "no text has been sent",
    "note": "your request has not been noted",
}


def look(call: Call, request: object) -> None:
    """Before the tool runs. A repeat of the request finds what it found the first time."""
    if call.transcript:
        state, mark = call.state, fingerprint((request, call.transcript.end))
        if not (state.corrected and state.corrected[0] == mark):
            state.corrected = (mark, beliefs.untrue(call))
        call.untrue = state.corrected[1]


def tell(call: Call, result: FunctionResult) -> None:
    """After it has run, and perhaps made some of that true."""
    if not call.transcript:
        return
    call.state.checked = call.transcript.end
    call.untrue[:] = sorted(set(call.untrue) - beliefs.made_true(call.just_done))
    if call.untrue and not call.ended and isinstance(result.response, dict):
        truth = say_list(TRUTHS[deed] for deed in call.untrue)
        result.action.insert(0, {"say": f"Just to be clear: {truth}."})
        result.response["tool_prompt"] += (
            f" The caller thought otherwise, so the platform has told them: {truth}. "
            "Only a tool can do that."
        )
