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


def without_the_model(number: str | None, language: str = "en") -> Json:
    """For a caller whose model has failed. `number` is None unless the stand is staffed."""
    ending: list[Json] = [{"play": played(language, "ring_again")}, {"hangup": {}}]
    if not number:
        return _document({"play": played(language, "line_failed")}, *ending)
    sorry = played(language, "line_failed", "transferring")
    return _document({"play": sorry}, *_connect(number), *ending)


def played(language: str, *messages: str) -> Json:
    """Outside the `ai` verb the platform speaks English, unless it is given a voice."""
    return {
        "url": "say:" + " ".join(say(message, language) for message in messages),
        "say_language": say("voice.language", language),
        "say_voice": say("voice.name", language),
    }


def _connect(number: str) -> list[Json]:
    """Whatever follows these runs only if nobody took the call."""
    return [
        {"connect": {"to": number, "timeout": RING_SECONDS, "confirm": _ONLY_A_PERSON}},
        {"switch": {"variable": "connect_result", "case": {"connected": [{"hangup": {}}]}}},
    ]


def _document(*verbs: Json) -> Json:
    return {"version": "1.0.0", "sections": {"main": list(verbs)}}
