"""What SignalWire posts to an agent, field for field as its docs give it."""

import json
from datetime import UTC, datetime

from pennyhost.rehearsal.wire import Json

DIALLED = "+15555550102"
PROJECT = {"project_id": "rehearsal", "space_id": "rehearsal"}


def new_call(call_id: str, caller: str) -> Json:
    details = {
        "call_id": call_id,
        "node_id": "rehearsal",
        "segment_id": call_id,
        "call_state": "created",
        "direction": "inbound",
        "type": "phone",
        "from": caller,
        "to": DIALLED,
        "from_number": caller,
        "to_number": DIALLED,
        "headers": [],
    }
    return {"call": details | PROJECT, "vars": {}, "envs": {}, "params": {}}


def tool_call(call_id: str, caller: str | None, tool: Json, arguments: Json, live: bool) -> Json:
    return {
        "function": tool["function"],
        "argument": {"parsed": [arguments], "raw": json.dumps(arguments)},
        "argument_desc": tool.get("parameters", {}),
        "description": tool.get("description", ""),
        **_session(call_id),
        **({"caller_id_num": caller, "caller_id_name": caller} if caller else {}),
        "meta_data": tool.get("meta_data", {}),
        "channel_active": live,
        "channel_offhook": True,
        "channel_ready": live,
        "content_type": "text/swaig",
        "content_disposition": "SWAIG Function",
        "conversation_type": "voice",
        "version": "2.0",
    }


def report(call_id: str, caller: str | None, ended_by: str, summary: str, sent: list[Json]) -> Json:
    return {
        "action": "post_conversation",
        **_session(call_id),
        **({"caller_id_number": caller} if caller else {}),
        "call_ended_by": ended_by,
        "post_prompt_data": {"raw": summary, "parsed": []},
        "swaig_log": [{"post_data": request} for request in sent],
    }


def text(message_id: str, sender: str, body: str | None) -> Json:
    message: Json = {
        "message_id": message_id,
        "direction": "inbound",
        "type": "sms",
        "from": sender,
        "to": DIALLED,
        "body": body,
        "media": [],
        "segments": 1,
        "timestamp": datetime.now(UTC).strftime("%Y-%m-%dT%H:%M:%SZ"),
    }
    return {"message": message | PROJECT, "params": {}}


def _session(call_id: str) -> Json:
    return {"call_id": call_id, "ai_session_id": f"ai-{call_id}", "app_name": "ai", **PROJECT}
