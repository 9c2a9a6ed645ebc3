import json

import pytest
from signalwire.utils.schema_utils import SchemaUtils

from house.settings import read_environment
from rehearsal.wire import Wire
from tests.fake_signalwire import FakeSignalWire
from tests.going_live.project import NUMBER, WEBHOOKS, Project
from tests.restaurant import CALLER, HOST_NUMBER

PASSWORD = "correct-horse-battery"
ADDRESS = f"https://penny:{PASSWORD}@penny.example"
FALLBACK = "https://elsewhere.example/ring.json"
ROUTES = r"/api/fabric/resources/\w+/phone_routes"


@pytest.fixture
def project(owner):
    with FakeSignalWire() as fake:
        owner.run("init")
        owner.set(**fake.settings, PENNY_HOST_NUMBER=HOST_NUMBER, SWML_BASIC_AUTH_PASSWORD=PASSWORD)
        owner.set(SWML_PROXY_URL_BASE="https://penny.example/", SIGNALWIRE_SIGNING_KEY="key")
        yield Project(fake)


@pytest.fixture
def connect(owner, project):
    def run(*arguments, number=NUMBER, answer=None, fails=False):
        ran = owner.run("connect", number, *arguments, answer=answer)
        assert bool(ran.exit_code) == fails, ran.output
        assert PASSWORD not in ran.output
        assert "old-secret" not in ran.output
        return ran.output

    return run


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
    wire = Wire(f"http://127.0.0.1:{port}", "key", "https://penny.example", None)
    calls, texts = (project.handler(use)["primary_request_url"] for use in ("calling", "messaging"))
    message = {"message_id": "m1", "from": CALLER, "to": NUMBER, "body": "HELP"}
    assert "I'm Penny" in str(wire.post(calls, {"call": {"call_id": "c1"}}))
    assert "Copper Pot" in str(wire.post(texts, {"message": message}, inbound_text=True))
    wire.close()


@pytest.mark.parametrize("answer", ["n\n", "\n", ""])
def test_anything_but_yes_changes_nothing(connect, project, answer):
    assert "Nothing was changed" in connect(answer=answer, fails=True)
    assert project.writes == []


def test_a_dry_run_changes_nothing_even_with_yes(connect, project):
    assert "will go to" in connect("--dry-run", "--yes")
    assert project.writes == []


@pytest.mark.parametrize("options", [(), ("--fallback-url", FALLBACK)])
def test_a_second_run_has_nothing_to_do(connect, project, options):
    connect("--yes", *options)
    writes = project.writes
    assert connect(*options).count("already go to") == 2
    assert project.writes == writes


def test_a_new_address_keeps_the_fallback_and_adds_no_webhook(connect, project, owner):
    connect("--yes", "--fallback-url", FALLBACK)
    owner.set(SWML_PROXY_URL_BASE="https://moved.example")
    connect("--yes")
    assert len(project.webhooks) == 2
    assert project.handler("calling")["fallback_request_url"] == FALLBACK
    assert project.handler("calling")["primary_request_url"].endswith("@moved.example/penny")
    assert project.handler("messaging")["primary_request_url"].endswith("@moved.example/texts")


def test_a_webhook_that_other_numbers_may_share_is_left_alone(connect, project):
    theirs = {"name": "Ours", "primary_request_url": "https://old.example/sms"}
    project.number["messaging_handler_resource_id"] = key = project.add(**theirs)["id"]
    assert "go now to:  https://old.example/sms" in connect("--yes")
    assert project.webhooks[key]["swml_webhook"] == theirs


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


@pytest.mark.parametrize(
    ("status", "words"), [(422, "Texts were not changed"), (502, "Texts may or may not have been")]
)
def test_a_failure_midway_says_what_changed_and_a_rerun_finishes(connect, project, status, words):
    project.fake.route("POST", ROUTES, lambda _: (status, {"errors": [f"{ADDRESS} {PASSWORD}"]}))
    output = connect("--yes", fails=True)
    assert "Calls now go to Penny" in output
    assert words in output
    project.answer_as_usual()
    assert "already go to" in connect("--yes")
    assert project.handler("messaging")
    assert len(project.webhooks) == 2


def test_a_failure_at_the_first_change_says_that_neither_changed(connect, project):
    project.fake.route("POST", WEBHOOKS, lambda request: (422, request.body))
    output = connect("--yes", "--fallback-url", FALLBACK, fails=True)
    assert "Calls were not changed.\nTexts were not changed." in output


def test_a_change_that_does_not_show_is_not_called_done(connect, project):
    project.fake.route("POST", ROUTES, lambda _: (200, {}))
    output = connect("--yes")
    assert "Texts now go to Penny" not in output
    assert "could not be read back" in output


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
    assert "refused the login" in connect(fails=True)
    project.fake.refuse()
    assert "Check SIGNALWIRE_SPACE" in connect(fails=True)
    assert project.writes == []
