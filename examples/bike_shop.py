"""A bike shop's repair line. Code, not the model, decides when scheduling may start."""

import os
from typing import Any

from signalwire import AgentBase, FunctionResult

Json = dict[str, Any]

BIKES = ["road", "gravel", "hybrid", "mountain"]
DAYS = ["tuesday", "wednesday", "thursday", "friday", "saturday"]
WHICH_BIKE = f"Ask which kind it is: {', '.join(BIKES)}."

agent = AgentBase(name="bike-shop", route="/bike-shop", host="127.0.0.1")
# SignalWire's docs say that tool calls come unsigned, and with a key the SDK would refuse them all.
agent.signing_key = None
agent.prompt_add_section("Role", "You are an AI that answers a bike shop's repair line. Be brief.")
steps = agent.define_contexts().add_context("default")
for name, task, tools in [
    ("identify", "Record the kind of bike, then schedule.", ["record_bike", "start_scheduling"]),
    ("schedule", "Ask which day they will bring their ${global_data.bike} bike.", ["book_repair"]),
    ("booked", "Say that the repair is on ${global_data.repair.day}, and say goodbye.", []),
]:
    # An omitted tool list would be inherited. With no valid steps, only a tool moves the call.
    steps.add_step(name).set_text(task).set_functions(tools).set_valid_steps([])


def recorded_bike(request: Json) -> str | None:
    bike = request.get("global_data", {}).get("bike")
    return str(bike) if bike in BIKES else None


def record_bike(arguments: Json, request: Json) -> FunctionResult:
    # The schema's enum only guides the model. Nothing enforces it but this check.
    bike = str(arguments.get("bike")).strip().lower()
    if bike not in BIKES:
        return FunctionResult(f"Not recorded: the shop does not repair that kind. {WHICH_BIKE}")
    return FunctionResult(f"Recorded a {bike} bike.").update_global_data({"bike": bike})


def start_scheduling(arguments: Json, request: Json) -> FunctionResult:
    if not recorded_bike(request):
        return FunctionResult(f"Not started: the kind of bike is missing. {WHICH_BIKE}")
    return FunctionResult("Scheduling has started.").swml_change_step("schedule")


def book_repair(arguments: Json, request: Json) -> FunctionResult:
    # A step is a place, not a permission, so the bike is checked again.
    if not (bike := recorded_bike(request)):
        refusal = FunctionResult(f"Not booked: the kind of bike is missing. {WHICH_BIKE}")
        return refusal.swml_change_step("identify")
    day = str(arguments.get("day")).strip().lower()
    if day not in DAYS:
        return FunctionResult(f"Not booked. Ask for one of these days: {', '.join(DAYS)}.")
    booked = FunctionResult(f"Booked: a {bike} bike on {day}.")
    booked.update_global_data({"repair": {"bike": bike, "day": day}})
    return booked.swml_change_step("booked")


agent.define_tool(
    "record_bike",
    "Record the kind of bike. Books nothing.",
    {"bike": {"type": "string", "enum": BIKES}},
    record_bike,
    required=["bike"],
)
agent.define_tool("start_scheduling", "Move on to choosing a day.", {}, start_scheduling)
agent.define_tool(
    "book_repair",
    "Book the repair for the day that the caller chose.",
    {"day": {"type": "string", "enum": DAYS}},
    book_repair,
    required=["day"],
)

if __name__ == "__main__":
    agent.run(port=int(os.environ.get("PORT", "3000")))
