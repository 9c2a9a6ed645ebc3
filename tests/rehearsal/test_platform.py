from base64 import b64encode

import httpx
import pytest
from signalwire.core.security import validate_webhook_signature

from pennyhost.rehearsal.platform import NotOffered, Platform, PlatformError
from pennyhost.rehearsal.unknowns import LIKELY, UNLIKELY
from tests.rehearsal.stage import AI, URL, inline

PRESS_ONE = [
    {"prompt": {"play": "say:Press 1."}},
    {"cond": [{"when": "vars.prompt_value != '1'", "then": ["hangup"]}]},
]
RING_THE_STAND = inline(
    {"connect": {"to": "+15555550100", "timeout": 25}},
    {
        "switch": {
            "variable": "connect_result",
            "case": {"connected": [{"hangup": {}}]},
            "default": [{"set": {"ai_response": "Nobody answered."}}],
        }
    },
)


def signed_for(request, url):
    signature = request.headers["X-SignalWire-Signature"]
    return validate_webhook_signature("test-key", signature, url, request.content.decode())


def test_a_call_opens_with_the_greeting_in_the_first_step(call):
    assert call.heard == ["I am an AI."]
    assert (call.context, call.step, call.task) == ("default", "triage", "Greet Maria.")
    assert call.tools == ["route"]


def test_only_the_fetch_is_signed(stage, call):
    call.use("route")
    call.hang_up()
    assert ["X-SignalWire-Signature" in r.headers for r in stage.requests] == [True] + [False] * 3


@pytest.mark.parametrize(
    ("said", "read"),
    [
        ("half past seven", "07:30"),
        ("seven pm", "07:00 p.m."),
        ("ten thirty", "1030"),
        ("table for two seven thirty", "table for 2730"),
    ],
)
def test_spoken_numbers_are_rewritten_unless_the_script_says_not_to(stage, call, said, read):
    assert call.hear(said) == read
    stage.verbs[1] = {"ai": AI | {"params": {"enable_text_normalization": "spoken"}}}
    assert stage.platform.dial().hear(said) == said


@pytest.mark.parametrize("unknowns", [LIKELY, UNLIKELY])
def test_the_transcript_comes_when_asked_for_and_at_a_real_size(stage, call, unknowns):
    call.hear("Hello")
    call.use("route")
    assert "call_log" not in stage.bodies[-1]
    stage.verbs[1] = {"ai": AI | {"params": {"swaig_post_conversation": True}}}
    call = stage.platform.dial(unknowns=unknowns)
    for turn in range(12):
        call.hear(f"Turn {turn}")
        call.use("route")
    said = [entry["content"] for entry in stage.bodies[-1]["call_log"] if entry["role"] == "user"]
    assert said[-1] == ("Turn 10 " if unknowns.transcript_lags else "Turn 11 ")
    assert 70_000 < len(stage.requests[-1].content) < 100_000


@pytest.mark.parametrize(("confirm", "connected"), [([], True), (PRESS_ONE, False)])
def test_voicemail_answers_unless_it_must_press_a_key(stage, confirm, connected):
    for voicemail, expected in [(True, connected), (False, True)]:
        call = stage.platform.dial(voicemail=voicemail)
        ring = {"connect": {"to": "+15555550100", "confirm": confirm}}
        stage.will(inline(ring, RING_THE_STAND["SWML"]["sections"]["main"][1]))
        call.use("route")
        assert call.ended is expected and call.heard == ["I am an AI."]


@pytest.mark.parametrize("beside", [{}, {"transfer": "true"}])
def test_when_the_model_fails_only_a_transfer_keeps_the_caller(stage, call, beside):
    stage.will(inline({"play": {"url": "say:Sorry."}}, **beside))
    call.fail()
    assert stage.bodies[1]["fatal_error"] and call.heard[1:] == ["Sorry."] * bool(beside)


def test_requests_are_signed_for_the_public_url_and_sent_to_the_agent(stage):
    stage.platform.dial(unknowns=UNLIKELY).use("route")
    fetch, tool = stage.requests
    assert str(fetch.url) == URL
    assert signed_for(fetch, "https://penny.example/agent")
    assert str(tool.url) == f"{URL}/swaig/?__token=route-token"
    assert signed_for(tool, "https://penny.example/agent/swaig/?__token=route-token")
    assert tool.headers["Authorization"] == "Basic " + b64encode(b"hook:secret").decode()


def test_no_other_origin_is_contacted(stage):
    with Platform(URL, "user", "pw", transport=httpx.MockTransport(stage.serve)) as platform:
        call = platform.dial()
        with pytest.raises(PlatformError, match=r"^https://penny\.example is neither"):
            call.use("route")
    assert len(stage.requests) == 1


def test_a_withheld_number_is_left_out(stage):
    stage.platform.dial(None).use("route")
    assert "caller_id_num" not in stage.bodies[-1]


def test_only_force_reaches_a_tool_that_is_not_offered(stage, call):
    with pytest.raises(NotOffered):
        call.use("find")
    assert stage.arguments("find") == []
    stage.will({"change_step": "search"}, response={"tool_result": "Two.", "tool_prompt": "Ask."})
    reply = call.force("find", size=2, tool="any name will do")
    assert (reply.result, reply.prompt) == ("Two.", "Ask.")
    assert stage.arguments("find") == [{"size": 2, "tool": "any name will do"}]
    assert (call.context, call.step) == ("booking", "search")


def test_an_omitted_tool_list_is_inherited(stage, call):
    stage.will({"change_step": "careless"})
    call.use("route")
    assert (call.step, call.tools) == ("careless", ["route"])


def test_a_step_that_the_model_could_leave_by_itself_is_not_played(stage, call):
    stage.will({"change_step": "open"})
    call.use("route")
    with pytest.raises(PlatformError, match="leave open by itself"):
        call.use("route")


@pytest.mark.parametrize(
    ("actions", "complaint"),
    [
        ([{"change_step": "search"}], "no step called 'search'"),
        ([{"change_context": "bar"}], "no context called 'bar'"),
        ([{"change_context": "booking"}, {"change_step": "search"}], "2 moves"),
        ([{"dance": True}], "action 'dance'"),
        ([inline({"dance": {}})], "verb 'dance'"),
        ([inline({"user_event": {"event": {"name": "${1+1}"}}})], "as JavaScript"),
    ],
)
def test_what_the_platform_could_not_obey_is_an_error(stage, call, actions, complaint):
    stage.will(*actions)
    with pytest.raises(PlatformError, match=complaint):
        call.use("route")


def test_gather_asks_one_question_at_a_time_without_the_agent(stage, call):
    stage.will({"change_context": "booking"})
    call.use("route")
    assert (call.question, call.task, call.tools) == ("size", "How many?", [])
    call.answer(4)
    assert (call.question, call.tools) == ("name", ["route"])
    call.answer("Rivera")
    assert (call.question, call.task, call.tools) == (None, "Search for 4.", ["find"])
    assert len(stage.requests) == 2
    call.use("find")
    assert stage.bodies[-1]["global_data"]["intake"] == {"size": 4, "name": "Rivera"}
    with pytest.raises(NotOffered):
        call.answer("again")


def test_global_data_is_replaced_key_by_key(stage, call):
    stage.will({"set_global_data": {"guest": {"age": 3}, "a": 1}}, {"unset_global_data": "a"})
    call.use("route")
    assert (call.global_data, call.task) == ({"guest": {"age": 3}}, "Greet .")


def test_inline_swml_gives_events_and_texts(stage, call):
    text = {"to_number": "+15555550101", "body": "Hi"}
    stage.will(inline({"user_event": {"event": {"type": "held"}}}), inline({"send_sms": text}))
    assert call.use("route").event == {"type": "held"}
    assert (call.events, call.texts) == ([{"type": "held"}], [text])


def test_a_resend_takes_the_place_of_the_lost_reply(stage, call):
    for _ in range(2):
        stage.will({"say": "Held."}, {"change_context": "booking"})
    assert call.use("route", a=1) == call.resend()
    assert stage.requests[1].content == stage.requests[2].content
    assert (call.heard[1:], call.step) == (["Held."], "intake")


def test_a_failure_is_retried_three_times_and_a_refusal_never(stage, call):
    stage.replies += [httpx.Response(503), httpx.ReadTimeout("slow"), httpx.Response(500)]
    assert call.use("route").result == "Done."
    stage.replies += [httpx.Response(503)] * 4 + [httpx.Response(403)]
    for status in (503, 403):
        with pytest.raises(PlatformError) as refusal:
            call.use("route")
        assert refusal.value.status == status
        assert "token" not in str(refusal.value)
    assert len(stage.arguments("route")) == 4 + 4 + 1


def test_actions_that_should_wait_for_the_model_are_not_played_early(stage, call):
    stage.will({"hangup": True}, post_process=True)
    with pytest.raises(PlatformError, match="post_process"):
        call.use("route")
    assert not call.ended


def test_hanging_up_calls_the_hook_then_reports_once(stage, call):
    call.hang_up("They booked.")
    call.hang_up()
    _, hook, report = stage.bodies
    assert (hook["function"], hook["call_id"]) == ("hangup_hook", call.id)
    assert report["post_prompt_data"]["raw"] == "They booked."


def test_nothing_happens_on_a_call_after_a_hangup(stage, call):
    stage.will({"say": "Goodbye."}, {"hangup": True}, {"say": "Too late."})
    call.use("route")
    assert stage.bodies[-1]["call_ended_by"] == "assistant"
    with pytest.raises(NotOffered):
        call.use("route")
    stage.will({"say": "Hello?"})
    assert call.force("route").spoken == ["Hello?"]
    assert call.heard == ["I am an AI.", "Goodbye."]


@pytest.mark.parametrize(("answers", "prompt"), [(True, ""), (False, "Nobody answered.")])
def test_an_unanswered_stand_hands_the_call_back(stage, answers, prompt):
    call = stage.platform.dial(stand_answers=answers)
    stage.will(RING_THE_STAND)
    assert call.use("route").prompt == prompt
    assert (call.transfers, call.ended) == (["+15555550100"], answers)


def test_a_transfer_never_comes_back(stage):
    call = stage.platform.dial(stand_answers=False)
    stage.will(inline({"connect": {"to": "+15555550100"}}, transfer="true"))
    call.use("route")
    assert call.ended


def test_verbs_before_and_after_the_ai_are_played(stage):
    stage.verbs.insert(1, {"play": {"url": "say:Welcome."}})
    call = stage.platform.dial()
    call.run_out_of_time()
    assert (call.heard, call.ended) == (["Welcome.", "I am an AI.", "Time is up."], True)


def test_a_call_with_no_ai_just_runs(stage):
    stage.verbs = [{"connect": {"to": "+15555550100"}}]
    call = stage.platform.dial()
    assert (call.transfers, call.ended) == (["+15555550100"], True)


@pytest.mark.parametrize(("verb", "reply"), [({"reply": "${5}"}, "${5}"), ({"receive": {}}, None)])
def test_a_text_is_signed_with_its_credentials(stage, verb, reply):
    stage.verbs = [verb]
    assert stage.platform.text("/texts", "+15555550101", "HELP") == reply
    assert signed_for(stage.requests[0], "https://user:pw@penny.example/texts")
    assert stage.bodies[0]["message"]["body"] == "HELP"
