import json

import pytest
from signalwire.utils.schema_utils import SchemaUtils

from pennyhost.rehearsal.wire import Wire
from pennyhost.settings.model import read_environment
from tests.fake_signalwire import FakeSignalWire
from tests.going_live.project import ADDRESSES, NUMBER, NUMBERS, WEBHOOKS, Project
from tests.restaurant import CALLER, HOST_NUMBER

PASSWORD = "correct-horse-battery"
ADDRESS = f"https://penny:{PASSWORD}@penny.example"
FALLBACK = "https://elsewhere.example/ring.json"
EITHER_WAY = pytest.mark.parametrize("project", [(False, True), (True, False)], indirect=True)


@pytest.fixture
def project(owner, request):
    with FakeSignalWire() as fake:
        owner.run("init")
        owner.set(**fake.settings, PENNY_HOST_NUMBER=HOST_NUMBER, SWML_BASIC_AUTH_PASSWORD=PASSWORD)
        owner.set(SWML_PROXY_URL_BASE="https://penny.example/", SIGNALWIRE_SIGNING_KEY="key")
        yield Project(fake, *getattr(request, "param", ()))


@pytest.fixture
def connect(owner, project):
    def run(*arguments, number=NUMBER, answer=None, fails=False):
        ran = owner.run("connect", number, *arguments, answer=answer)
        assert fails in (None, bool(ran.exit_code)), ran.output
        assert PASSWORD not in ran.output
        assert "old-secret" not in ran.output
        return ran.output

    return run


@EITHER_WAY
def test_it_shows_what_it_replaces_then_asks_then_connects(connect, project):
    shown, done = connect(number="(555) 555-0102", answer="y\n").split("Make this change?")
    assert "https://***@old.example/voice?***" in shown
    assert "https://***@penny.example/texts" in shown
    assert "Calls now go to Penny.\nTexts now go to Penny." in done
    assert project.handler("calling")["primary_request_url"] == f"{ADDRESS}/penny"
    assert project.handler("messaging")["primary_request_url"] == f"{ADDRESS}/texts"


def test_penny_accepts_a_call_and_a_text_at_the_registered_urls(connect, project, open_line):
    connect("--yes")
    port = open_line(**read_environment()).settings.port
    wire = Wire(f"http://127.0.0.1:{port}", "", "", "key", public_url="https://penny.example")
    calls, texts = (project.handler(use)["primary_request_url"] for use in ("calling", "messaging"))
    message = {"message_id": "m1", "from": CALLER, "to": NUMBER, "body": "HELP"}
    with wire:
        assert "I'm Penny" in str(wire.post(calls, {"call": {"call_id": "c1"}}))
        assert "Copper Pot" in str(wire.post(texts, {"message": message}, inbound_text=True))


@pytest.mark.parametrize("answer", ["n\n", "\n", ""])
def test_anything_but_yes_changes_nothing(connect, project, answer):
    assert "Nothing was changed" in connect(answer=answer, fails=True)
    assert project.writes == []


def test_a_dry_run_changes_nothing_even_with_yes(connect, project):
    assert "will go to" in connect("--dry-run", "--yes")
    assert project.writes == []


@EITHER_WAY
@pytest.mark.parametrize("options", [(), ("--fallback-url", FALLBACK)])
def test_a_second_run_has_nothing_to_do(connect, project, options):
    connect("--yes", *options)
    writes = project.writes
    assert connect(*options).count("already go to") == 2
    assert project.writes == writes


@EITHER_WAY
def test_a_new_address_keeps_the_fallback_and_the_webhook_for_texts(connect, project, owner):
    connect("--yes", "--fallback-url", FALLBACK)
    texts = project.resources["messaging"]
    owner.set(SWML_PROXY_URL_BASE="https://moved.example")
    connect("--yes")
    assert project.resources["messaging"] == texts
    assert project.handler("messaging")["used_for"] == "messaging"
    assert project.handler("calling")["fallback_request_url"] == FALLBACK
    assert project.handler("calling")["primary_request_url"].endswith("@moved.example/penny")
    assert project.handler("messaging")["primary_request_url"].endswith("@moved.example/texts")


@EITHER_WAY
def test_a_webhook_that_other_numbers_may_share_is_left_alone(connect, project):
    theirs = {"primary_request_url": "https://old.example/sms", "used_for": "messaging"}
    project.resources["messaging"] = key = project.add(**theirs)
    assert "go now to:  https://old.example/sms" in connect("--yes")
    assert project.webhooks[key]["swml_webhook"] == theirs
    assert project.handler("messaging")["primary_request_url"] == f"{ADDRESS}/texts"


def test_a_url_left_over_on_the_number_is_not_taken_for_its_handler(connect, project):
    connect("--yes")
    project.resources["calling"] = "agent1"
    assert "go now to:  resource agent1" in connect("--yes")
    assert project.handler("calling")["primary_request_url"] == f"{ADDRESS}/penny"


@pytest.mark.parametrize(
    ("options", "can"), [(["--calls-only"], ["voice", "sms"]), ([], ["voice"])]
)
def test_calls_can_be_connected_without_texts(connect, project, options, can):
    project.number["capabilities"] = can
    connect("--yes", *options)
    assert project.handler("calling")
    assert not project.handler("messaging")


def test_the_printed_fallback_is_valid_swml_that_rings_the_restaurant(connect):
    output = connect("--dry-run")
    swml = json.loads(output[output.index("{") :])
    assert SchemaUtils().validate_document(swml) == (True, [])
    assert swml["sections"]["main"][1]["connect"]["to"] == HOST_NUMBER
    swml["sections"]["main"][1]["connect"] = {"too": HOST_NUMBER}
    assert not SchemaUtils().validate_document(swml)[0]


@EITHER_WAY
@pytest.mark.parametrize(("method", "status"), [("GET", 404), ("POST", 502), ("PATCH", 422)])
def test_calls_work_whatever_else_fails_and_a_rerun_finishes(connect, project, method, status):
    project.resources["messaging"] = "cxml2"
    for path in (f"{WEBHOOKS}.*", f"{ADDRESSES}.*"):
        project.fake.route(method, path, lambda _: (status, {"errors": [f"{ADDRESS} {PASSWORD}"]}))
    output = connect("--yes", "--fallback-url", FALLBACK, fails=True)
    assert project.handler("calling")["primary_request_url"] == f"{ADDRESS}/penny"
    assert "Calls now go to Penny" in output and "Texts now go" not in output
    assert f"Texts: {'perhaps not' if status == 502 else 'not'} changed" in output
    assert "https://USER:PASSWORD@penny.example/texts" in output
    has_fallback = "fallback_request_url" in project.handler("calling")
    assert ("The fallback is set" in output) == has_fallback
    assert (f"make {FALLBACK} its fallback" in output) != has_fallback
    project.answer_as_usual()
    connect("--yes", "--fallback-url", FALLBACK)
    assert project.handler("calling")["fallback_request_url"] == FALLBACK
    assert project.handler("messaging")["primary_request_url"] == f"{ADDRESS}/texts"
    assert len(project.webhooks) == 2


def test_whichever_answer_is_lost_calls_work_and_no_webhook_is_made_twice(connect, project):
    connect("--yes", "--fallback-url", FALLBACK)
    for lost in range(1, len(project.fake.requests)):
        afresh = Project(project.fake)
        project.fake.fail(*[None] * lost, ("drop", "garble")[lost % 2])
        connect("--yes", "--fallback-url", FALLBACK, fails=None)
        assert afresh.handler("calling")["primary_request_url"] == f"{ADDRESS}/penny"
        connect("--yes", "--fallback-url", FALLBACK)
        assert afresh.handler("calling")["fallback_request_url"] == FALLBACK
        assert afresh.handler("messaging") and len(afresh.webhooks) == 2


def test_if_the_webhook_for_calls_is_not_listed_only_the_fallback_is_left(connect, project):
    listed = project.webhooks.values
    project.fake.route(
        "GET", WEBHOOKS, lambda _: (200, {"data": [w for w in listed() if w["display_name"]]})
    )
    output = connect("--yes", "--fallback-url", FALLBACK, fails=True)
    assert "Calls now go to Penny.\nThe fallback: not changed" in output
    assert "Texts now go to Penny" in output


def test_if_calls_cannot_be_connected_nothing_else_is_touched(connect, project):
    project.fake.route("PUT", f"{NUMBERS}/n1", lambda request: (422, request.body))
    output = connect("--yes", "--fallback-url", FALLBACK, fails=True)
    assert "Calls: not changed" in output and "Texts: not changed" in output
    assert "https://USER:PASSWORD@penny.example/penny" in output
    assert len(project.writes) == 1


@pytest.mark.parametrize(
    ("method", "path", "subject"), [("PUT", f"{NUMBERS}/n1", "Calls"), ("POST", ADDRESSES, "Texts")]
)
def test_a_change_that_does_not_show_is_not_called_done(connect, project, method, path, subject):
    project.fake.route(method, path, lambda _: (200, {}))
    output = connect("--yes", fails=True)
    assert f"{subject} now go to Penny" not in output
    assert "could not be read back" in output


def test_a_missing_scope_is_named(connect, project):
    project.scopes = {"Voice", "Messaging"}
    assert "the Numbers scope" in connect("--yes", fails=True)
    project.scopes = {"Numbers"}
    assert "Calls now go to Penny" in connect("--yes", "--calls-only")
    output = connect("--yes", fails=True)
    assert "the Voice and Messaging scopes" in output and "Numbers" not in output


@pytest.mark.parametrize(
    ("given", "options", "words"),
    [
        ({"PENNY_HOST_NUMBER": NUMBER, "PENNY_SMS_FROM": CALLER}, [], "would ring Penny again"),
        ({"SWML_PROXY_URL_BASE": "http://penny.example"}, [], "must start with https://"),
        ({}, ["--fallback-url", "http://elsewhere.example"], "https:// address"),
        ({}, ["--fallback-url", "https://penny.example/ring"], "go down with Penny"),
    ],
)
def test_refusals_come_before_any_request(connect, project, owner, given, options, words):
    owner.set(**given)
    assert words in connect("--yes", *options, fails=True)
    assert project.fake.requests == []


@pytest.mark.parametrize("name", ["SWML_PROXY_URL_BASE", "SIGNALWIRE_API_TOKEN"])
def test_a_missing_setting_is_named(connect, monkeypatch, name):
    monkeypatch.setenv(name, "")
    assert f"Set {name}" in connect("--yes", fails=True)


def test_a_wrong_number_login_or_space_is_explained(connect, project, owner):
    assert "write it in full" in connect(number="555", fails=True)
    assert "not in this SignalWire project" in connect(number="+15555550199", fails=True)
    owner.set(SIGNALWIRE_API_TOKEN="wrong-token")
    assert "check SIGNALWIRE_PROJECT_ID and SIGNALWIRE_API_TOKEN" in connect(fails=True)
    project.fake.refuse()
    assert "Check SIGNALWIRE_SPACE" in connect(fails=True)
    assert project.writes == []
