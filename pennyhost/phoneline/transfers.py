"""SWML that puts a caller through to the host stand, and knows whether a person answered."""

from typing import Any

from pennyhost.house.languages import LANGUAGES, STAFF_LANGUAGE
from pennyhost.speech.catalogue import say

RING_SECONDS = 25
Json = dict[str, Any]


def ring(number: str, if_unanswered: str, language: str) -> Json:
    """Unlike the SDK's `connect`, this comes back to the model if nobody picks up."""
    return _document(*_connect(number, language), {"set": {"ai_response": if_unanswered}})


def without_the_model(number: str | None, language: str) -> Json:
    """For a caller whose model has failed. `number` is None unless the stand is staffed."""
    ending: list[Json] = [{"play": played(language, "ring_again")}, {"hangup": {}}]
    if not number:
        return _document({"play": played(language, "line_failed")}, *ending)
    sorry = played(language, "line_failed", "transferring")
    return _document({"play": sorry}, *_connect(number, language), *ending)


def played(language: str, *messages: str) -> Json:
    """Outside the `ai` verb the platform speaks English, unless it is given a voice."""
    return {
        "url": "say:" + " ".join(say(message, language) for message in messages),
        "say_language": say("voice.language", language),
        "say_voice": say("voice.name", language),
    }


def _connect(number: str, language: str) -> list[Json]:
    """Whatever follows these runs only if nobody took the call."""
    who = "a caller" if language == STAFF_LANGUAGE else f"a caller in {LANGUAGES[language]}"
    only_a_person = [  # voicemail picks up too, but it presses nothing
        {"prompt": {"play": f"say:Penny has {who} for you. Press 1 to take the call."}},
        {"cond": [{"when": "vars.prompt_value != '1'", "then": [{"hangup": {}}]}]},
    ]
    return [
        {"connect": {"to": number, "timeout": RING_SECONDS, "confirm": only_a_person}},
        {"switch": {"variable": "connect_result", "case": {"connected": [{"hangup": {}}]}}},
    ]


def _document(*verbs: Json) -> Json:
    return {"version": "1.0.0", "sections": {"main": list(verbs)}}
