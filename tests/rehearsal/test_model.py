import json

import pytest

from pennyhost.rehearsal.model import Conversation, Model, ModelError


@pytest.fixture
def talk(call, endpoint):
    return Conversation(call, Model("tiny", endpoint.url, "key"), tool_calls_per_turn=3)


def calls(*tools, arguments="{}"):
    return {"tool_calls": [{"function": {"name": t, "arguments": arguments}} for t in tools]}


def offered(request):
    return [tool["function"]["name"] for tool in request.get("tools", [])]


def test_the_model_gets_only_the_prompt_task_and_tools_of_the_step(talk, endpoint):
    assert talk.say("Hello") == ["Okay."]
    (request,) = endpoint.asked
    assert request["model"] == "tiny"
    assert request["messages"] == [
        {"role": "system", "content": "## Role\nYou are a host.\n- Be kind.\n\nGreet Maria."},
        {"role": "assistant", "content": "I am an AI."},
        {"role": "user", "content": "Hello"},
    ]
    assert offered(request) == ["route", "hangup"]
    assert "token" not in json.dumps(request)


def test_gathering_offers_one_question_and_leaves_no_tool_calls_behind(stage, talk, endpoint):
    stage.will({"say": "Certainly."}, {"change_context": "booking"})
    submit = calls("gather_submit", arguments='{"answer": 4}')
    endpoint.script += [calls("route"), submit, {"content": "How many?"}, submit]
    assert talk.say("A table for four") == ["Certainly.", "How many?"]
    assert "has not spoken" in talk.tool_calls[-1].error
    talk.say("Four")
    *_, size, name = endpoint.asked
    assert size["messages"][0]["content"].endswith("How many?")
    assert size["tools"][0]["function"]["parameters"]["properties"]["answer"]["type"] == "integer"
    assert offered(name) == ["route", *offered(size)] == ["route", "gather_submit", "hangup"]
    assert size["messages"][1:] == name["messages"][1:]
    assert talk.call.global_data["intake"] == {"size": 4}


def test_hidden_history_includes_the_turn_that_led_to_it(stage, talk, endpoint):
    stage.will({"change_step": "private"})
    endpoint.script.append(calls("route"))
    talk.say("My code is K7QP4M")
    talk.say("Thanks")
    assert [m["content"] for m in endpoint.asked[-1]["messages"][1:]] == ["Okay.", "Thanks"]


@pytest.mark.parametrize(
    "garbled",
    [
        calls("route", arguments='{"size": '),
        calls("route", arguments="[1]"),
        calls("find"),
        calls("no such tool"),
        calls("gather_submit", arguments='{"answer": 1}'),
        {"tool_calls": [None]},
    ],
)
def test_a_bad_tool_call_is_told_to_the_model_and_never_sent(stage, talk, endpoint, garbled):
    endpoint.script.append(garbled)
    assert talk.say("Hello") == ["Okay."]
    asked, told = endpoint.asked[-1]["messages"][-2:]
    assert told["content"] == talk.tool_calls[0].error
    assert told["tool_call_id"] == asked["tool_calls"][0]["id"]
    assert isinstance(json.loads(asked["tool_calls"][0]["function"]["arguments"]), dict)
    assert len(stage.requests) == 1


def test_a_model_that_only_calls_tools_is_stopped(stage, talk, endpoint):
    endpoint.script += [calls("route", "route")] * 10
    assert talk.say("Hello") == []
    assert len(stage.arguments("route")) == 3
    assert [offered(request) for request in endpoint.asked] == [["route", "hangup"]] * 2 + [[]]


def test_tools_called_together_share_one_snapshot(stage, talk, endpoint):
    stage.will({"set_global_data": {"seen": True}})
    endpoint.script += [calls("route", "route"), calls("route")]
    talk.say("Hello")
    assert ["seen" in body["global_data"] for body in stage.bodies[1:]] == [False, False, True]


@pytest.mark.parametrize("waits", [True, False])
def test_after_a_say_the_model_takes_another_turn_unless_told_to_wait(stage, talk, endpoint, waits):
    told = {"tool_result": "Held.", "tool_prompt": "Wait."}
    stage.will({"say": "Shall I?"}, {"wait_for_user": waits}, response=told)
    endpoint.script.append(calls("route"))
    assert talk.say("Hello") == ["Shall I?"] + ["Okay."] * (not waits)
    talk.say("seven thirty")
    assert [(m["role"], m["content"]) for m in endpoint.asked[-1]["messages"][4:7]] == [
        *[("tool", "Held."), ("system", "Wait."), ("assistant", "Shall I?")]
    ]
    assert endpoint.asked[-1]["messages"][-1]["content"] == "07:30"


def test_the_model_can_hang_up_by_itself(stage, talk, endpoint):
    endpoint.script.append(calls("hangup"))
    talk.say("Bye")
    assert talk.call.ended and stage.bodies[-1]["call_ended_by"] == "assistant"


def test_the_endpoints_own_faults_are_named(call, talk, endpoint):
    endpoint.script.append("not a message")
    with pytest.raises(ModelError, match="chat completion"):
        talk.say("Hello")
    with pytest.raises(ModelError, match="401"):
        Conversation(call, Model("tiny", endpoint.url)).say("Hello")
