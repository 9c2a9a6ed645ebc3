"""The SWML that Penny serves."""

import json
import re
from importlib.resources import files

import jsonschema_rs
import pytest

from handlers import TOOLS
from pennyhost.phoneline import transfers
from tests.fake_signalwire import FakeSignalWire
from tests.restaurant import HOST_NUMBER, OKAFOR
from tests.step_map import ai_of, steps_of

OFFERED = {
    "triage": "start_booking manage_booking save_message say_again",
    "gather": "",
    "search": "find_tables keep_reservation",
    "details": "find_tables keep_reservation add_note manage_booking",
    "referred": "save_message find_tables keep_reservation add_note",
    "choosing": "hold_table find_tables join_waitlist add_note keep_reservation",
    "read_back": "find_tables confirm_booking add_note keep_reservation say_again",
    "contact": "save_contact add_note say_again start_booking manage_booking",
    "booked": "add_note save_contact send_confirmation_text say_again start_booking manage_booking",
    "managing": "verify_reservation text_my_code save_message running_late start_booking",
    "verified": "change_reservation request_cancel add_note start_booking manage_booking"
    " send_confirmation_text",
    "today": "change_reservation request_cancel add_note start_booking manage_booking running_late",
    "changing": "hold_table change_reservation keep_reservation save_message",
    "cancelling": "confirm_cancel keep_reservation say_again",
    "message": "save_message start_booking manage_booking",
}
OFFERED["reservation"] = OFFERED["verified"]


@pytest.fixture
def swml(open_line, cleanup):
    texting = cleanup.enter_context(FakeSignalWire()).settings
    return open_line(**texting).platform.dial().swml


def test_it_passes_the_sdks_own_schema(swml):
    schema = json.loads((files("signalwire") / "schema.json").read_text())
    for step in steps_of(swml).values():
        for newer_than_the_schema in ("gather_info", "history"):
            step.pop(newer_than_the_schema, None)
    del ai_of(swml)["params"]["enable_text_normalization"]  # and so is this
    assert jsonschema_rs.validator_for(schema).is_valid(swml)
    for transfer in (
        transfers.ring(HOST_NUMBER, "No.", "en"),
        transfers.without_the_model(HOST_NUMBER, "es"),
    ):
        assert jsonschema_rs.validator_for(schema).is_valid(transfer)
    swml["sections"]["main"][1] = {"no_such_verb": {}}
    assert not jsonschema_rs.validator_for(schema).is_valid(swml)


def test_each_step_offers_exactly_its_own_tools(swml):
    assert {name: step["functions"] for name, step in steps_of(swml).items()} == {
        name: [*tools.split(), "house_info", "request_human", "finish"]
        for name, tools in OFFERED.items()
    }


def test_the_model_cannot_leave_a_step_by_itself(swml):
    for step in steps_of(swml).values():
        assert (step["valid_steps"], step["valid_contexts"]) == ([], [])
        assert not {"step_criteria", "end", "skip_to_next_step"} & step.keys()


def test_no_step_runs_on_into_one_that_commits(swml):
    for context in ai_of(swml)["prompt"]["contexts"].values():
        for step in context["steps"][1:]:
            assert not any(tool.startswith("confirm") for tool in step["functions"])


def test_earlier_turns_are_hidden_once_the_caller_is_verified(swml):
    assert [n for n, step in steps_of(swml).items() if step.get("history") == "hide"] == [
        "verified"
    ]


def test_the_platform_tells_every_caller_that_penny_is_an_ai(swml):
    params = ai_of(swml)["params"]
    assert params["static_greeting"] == (
        "Thanks for calling The Copper Pot. I'm Penny, an AI host. How can I help?"
    )
    assert params["static_greeting_no_barge"] is True


def test_a_call_that_runs_out_of_time_ends_with_a_goodbye(line):
    call = line.platform.dial()
    params = ai_of(call.swml)["params"]
    assert (params["hard_stop_time"], params["local_tz"]) == ("20m", "America/New_York")
    assert "Promise nothing" in params["hard_stop_prompt"]
    call.run_out_of_time()
    assert call.ended and call.heard[-1].endswith("Goodbye.")


def test_the_model_is_shown_no_rule_table_or_other_calls_facts(line):
    line.platform.dial().use("start_booking", **OKAFOR)
    ai = ai_of(line.platform.dial().swml)
    assert ai["prompt"].pop("temperature") < 0.5
    shown = json.dumps([ai["prompt"], [f["description"] for f in ai["SWAIG"]["functions"]]])
    assert not re.search(r"\d|Okafor|Monday|Tuesday|Worcester", shown)
    assert "global_data" not in ai


def test_every_tool_has_a_token_of_its_own(swml):
    functions = ai_of(swml)["SWAIG"]["functions"]
    assert len({f["web_hook_url"].split("__token=")[1] for f in functions}) == len(TOOLS)


def test_a_tool_that_sounds_final_says_that_it_is_not_or_that_it_needs_a_yes(swml):
    limits = {
        "start_booking": "books nothing",
        "find_tables": "does not book",
        "hold_table": "does not book",
        "join_waitlist": "does not book",
        "change_reservation": "changes nothing",
        "request_cancel": "does not cancel",
        "confirm_booking": "once the caller has said yes",
        "confirm_cancel": "once the caller has said yes",
    }
    described = {f["function"]: f["description"] for f in ai_of(swml)["SWAIG"]["functions"]}
    assert [tool for tool, limit in limits.items() if limit not in described[tool]] == []


@pytest.mark.parametrize(
    "tool", ["send_confirmation_text", "text_my_code", "request_human", "finish"]
)
def test_tools_that_reach_a_phone_take_no_arguments(line, tool):
    assert line.platform.dial().describe(tool)["parameters"]["properties"] == {}


def test_with_no_texting_no_step_speaks_of_a_text(line):
    for step in steps_of(line.platform.dial().swml).values():
        assert "text" not in " ".join([step["text"], *step["functions"]])


def test_the_owners_words_are_not_run_either(open_line, house_file):
    edits = ('"The Copper Pot"', '"The ${x} Pot"'), ("14 Worcester", "%{y} Worcester")
    call = open_line(**house_file(*edits), PENNY_VOICE="rime.spore").platform.dial()
    assert "The $x Pot" in call.heard[0] and "{" not in call.base_prompt
    assert "%y Worcester" in call.use("house_info", topic="location").result
    assert ai_of(call.swml)["languages"][0]["voice"] == "rime.spore"
