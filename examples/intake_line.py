"""An intake line. The transfer tool does not exist until the caller has given a name."""

import os
import sys
from typing import Any

from signalwire import AgentBase, FunctionResult

Json = dict[str, Any]

# The address comes from the owner. No tool takes one, so no caller can choose it.
DESK = os.environ.get("INTAKE_TRANSFER_TO") or sys.exit(
    "Set INTAKE_TRANSFER_TO to the phone number or SIP address that takes the calls."
)

agent = AgentBase(name="intake", route="/intake", host="127.0.0.1")
# SignalWire's docs say that tool calls come unsigned, and with a key the SDK would refuse them all.
agent.signing_key = None
agent.prompt_add_section("Role", "You are an AI that takes callers' details. Be brief.")
steps = agent.define_contexts().add_context("default")
for name, task, tool in [
    ("name", "Ask for the caller's name, and save it.", "save_name"),
    ("reason", "Ask ${global_data.name} why they rang, then transfer them.", "transfer_call"),
]:
    steps.add_step(name).set_text(task).set_functions([tool]).set_valid_steps([])


def words(value: object) -> str:
    """The caller's words without braces, since the platform runs `${...}` as JavaScript."""
    return value.replace("{", "").replace("}", "").strip() if isinstance(value, str) else ""


def save_name(arguments: Json, request: Json) -> FunctionResult:
    if not (name := words(arguments.get("name"))):
        return FunctionResult("Not saved: the name is missing. Ask for it.")
    return FunctionResult("Saved.").update_global_data({"name": name}).swml_change_step("reason")


def transfer_call(arguments: Json, request: Json) -> FunctionResult:
    if not request.get("global_data", {}).get("name"):
        return FunctionResult("Not transferred: the name is missing.").swml_change_step("name")
    if not (reason := words(arguments.get("reason"))):
        return FunctionResult("Not transferred: the reason is missing. Ask for it.")
    result = FunctionResult("Transferring.").update_global_data({"reason": reason})
    return result.say("Thank you. I'm putting you through now.").connect(DESK)


agent.define_tool(
    "save_name",
    "Save the caller's name. Does not transfer the call.",
    {"name": {"type": "string"}},
    save_name,
    required=["name"],
)
agent.define_tool(
    "transfer_call",
    "Save why the caller rang, and put them through to the desk.",
    {"reason": {"type": "string"}},
    transfer_call,
    required=["reason"],
)

if __name__ == "__main__":
    agent.run(port=int(os.environ.get("PORT", "3000")))
