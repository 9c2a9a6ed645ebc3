"""Reads the transcript that SignalWire sends with a request."""

from collections.abc import Mapping
from typing import Any

from pennyhost.book.call.transcript import START, Speaker, Transcript, Turn

_LOGS = ("raw_call_log", "call_log")
_SPEAKERS: dict[str, Speaker] = {
    "user": "caller",
    "assistant": "model",
    "assistant-manual": "platform",
    "tool": "tool",
}


def without_made_up_logs(request: Mapping[str, Any], tool: str) -> dict[str, Any]:
    """`swaig-test` fills in a log of its own, in which no caller speaks."""
    made_up = {"role": "user", "content": f"Please call the {tool} function"}
    return {
        key: value
        for key, value in request.items()
        if not (key in _LOGS and isinstance(value, list) and made_up in value)
    }


def transcript_of(request: Mapping[str, Any]) -> Transcript | None:
    """None only if no log came. One that can't be read has no yes in it."""
    logs = [request[key] for key in _LOGS if request.get(key) is not None]
    if not logs:
        return None
    turns, (stamp, since) = [], START
    for entry in next((log for log in logs if log and isinstance(log, list)), []):
        if not (isinstance(entry, dict) and (speaker := _SPEAKERS.get(str(entry.get("role"))))):
            continue
        words, at = entry.get("content"), entry.get("timestamp")
        words = words.strip() if isinstance(words, str) else ""
        if words or speaker == "tool":
            later = isinstance(at, int | float) and stamp < at < 1e30
            stamp, since = (float(entry["timestamp"]), 0) if later else (stamp, since + 1)
            keyed = speaker == "caller" and entry.get("content_type") == "DTMF"
            turns.append(Turn((stamp, since), "keypad" if keyed else speaker, words))
    return Transcript(turns)
