"""SWML that puts a caller through to the host stand, and knows whether a person answered."""

from typing import Any

from pennyhost.speech.catalogue import say

RING_SECONDS = 25
Json = dict[str, Any]

# Voicemail picks up too, but it presses nothing.
_ONLY_A_PERSON = [
    {"prompt": {"play": "say:Penny has a caller for you. Press 1 to take the call."}},
    {"cond": [{"when": "vars.prompt_value != '1'", "then": [{"hangup": {}}]}]},
]


def ring(number: str, if_unanswered: str) -> Json:
    """Unlike the SDK's `connect`, this comes back to the model if nobody picks up."""
    return _document(*_connect(number), {"set": {"ai_response": if_unanswered}})


def without_the_model(number: str | None) -> Json:
    """For a caller whose model has failed. `number` is None unless the stand is staffed."""
    sorry, ending = say("line_failed"), [_say(say("ring_again")), {"hangup": {}}]
    if not number:
        return _document(_say(sorry), *ending)
    return _document(_say(f"{sorry} {say('transferring')}"), *_connect(number), *ending)


def _connect(number: str) -> list[Json]:
    """Whatever follows these runs only if nobody took the call."""
    return [
        {"connect": {"to": number, "timeout": RING_SECONDS, "confirm": _ONLY_A_PERSON}},
        {"switch": {"variable": "connect_result", "case": {"connected": [{"hangup": {}}]}}},
    ]


def _say(words: str) -> Json:
    return {"play": {"url": f"say:{words}"}}


def _document(*verbs: Json) -> Json:
    return {"version": "1.0.0", "sections": {"main": list(verbs)}}
