"""What gets through to the book over HTTP, and what does not."""

import hashlib
import hmac
import json
import socket
import time

import httpx
import pytest

from tests.restaurant import OKAFOR, booked, rows
from tests.step_map import ai_of

FETCH = {"call": {"call_id": "c1"}}


class Sender:
    """Sends by hand what the stand-in for SignalWire would never send."""

    def __init__(self, line):
        self.settings = line.settings
        self.http = httpx.Client(
            base_url=f"http://127.0.0.1:{line.settings.port}",
            auth=(line.settings.user, line.settings.password),
            headers={"content-type": "application/json"},
            trust_env=False,
        )

    def post(self, path, body, *, key=None, digest=hashlib.sha1, **headers):
        body = body if isinstance(body, bytes) else json.dumps(body).encode()
        if key := self.settings.signing_key if key is None else key:
            name = "x-signalwire-" + ("signature" if digest is hashlib.sha1 else "sha256-signature")
            signed = (self.settings.origin + path).encode() + body
            headers[name] = hmac.new(key.encode(), signed, digest).hexdigest()
        return self.http.post(path, content=body, headers=headers)

    def paths(self, call_id="c1"):
        ai = ai_of(self.post("/penny", {"call": {"call_id": call_id}}).json())
        urls = {f["function"]: f["web_hook_url"] for f in ai["SWAIG"]["functions"]}
        urls["post_prompt"] = ai["post_prompt_url"]
        return {name: httpx.URL(url).raw_path.decode() for name, url in urls.items()}


def hold(**more):
    return {"function": "start_booking", "call_id": "c1", "argument": {"parsed": [OKAFOR]}} | more


@pytest.fixture
def open_sender(cleanup):
    def open_it(line):
        sender = Sender(line)
        cleanup.callback(sender.http.close)
        return sender

    return open_it


@pytest.fixture
def sender(open_sender, line):
    return open_sender(line)


@pytest.mark.parametrize("path", ["/penny", "/penny/swaig", "/penny/post_prompt/"])
def test_a_stranger_is_refused(sender, path):
    for auth in (None, (sender.settings.user, "wrong"), ("é", "é")):
        sender.http.auth = auth
        assert sender.post(path, FETCH).status_code == 401


def test_only_three_posts_are_exposed_in_both_spellings(sender):
    assert [sender.post(path, FETCH).status_code for path in ("/penny", "/penny/")] == [200, 200]
    for path in ("/penny", "/penny/swaig/", "/penny/post_prompt"):
        assert sender.http.get(f"{path}?call_id=c1").status_code == 405
    for path in ("/penny/debug", "/penny/debug_events", "/docs", "/openapi.json", "/other"):
        assert sender.post(path, FETCH).status_code == sender.http.get(path).status_code == 404


def test_signalwires_published_signature_is_accepted(open_line, open_sender):
    settings = {
        "SIGNALWIRE_SIGNING_KEY": "test-key",
        "SWML_PROXY_URL_BASE": "https://penny.example",
    }
    signed = {"x-signalwire-signature": "121b589b8067cb41c29c536224f48a6ef9b69613"}
    sender = open_sender(open_line(**settings))
    assert sender.post("/penny", b'{"call":{"call_id":"c1"}}', key="", **signed).status_code == 200
    assert sender.post("/penny", b'{"call":{"call_id":"c2"}}', key="", **signed).status_code == 403
    assert sender.post("/penny", FETCH, digest=hashlib.sha256).status_code == 200


@pytest.mark.parametrize(("allowed", "unsigned"), [("0", 403), ("", 200)])
def test_only_tools_may_come_unsigned_and_never_wrongly_signed(
    open_line, open_sender, caplog, allowed, unsigned
):
    sender = open_sender(open_line(PENNY_ALLOW_UNSIGNED_TOOLS=allowed))
    paths = sender.paths()
    assert sender.post("/penny", FETCH, key="").status_code == 403
    for path in (paths["start_booking"], paths["post_prompt"]):
        assert sender.post(path, hold(), key="wrong").status_code == 403
        assert sender.post(path, hold(), key="").status_code == unsigned
    assert ("PENNY_ALLOW_UNSIGNED_TOOLS" in caplog.text) is (unsigned == 403)


@pytest.mark.parametrize("public", ["", "https://penny.example"])
def test_no_header_chooses_where_the_password_is_sent(open_line, open_sender, public):
    sender = open_sender(open_line(SWML_PROXY_URL_BASE=public))
    swml = sender.post("/penny", FETCH, **{"host": "x.test", "x-forwarded-host": "x.test"}).text
    assert "x.test" not in swml
    assert f"@{sender.settings.origin.split('//')[1]}/penny/swaig/" in swml


def test_a_token_opens_one_tool_on_one_call_for_a_while(sender, line, monkeypatch):
    mine, theirs = sender.paths(), sender.paths("c2")
    for path in ("/penny/swaig", "/penny/swaig?__token=x", mine["finish"], theirs["start_booking"]):
        reply = sender.post(path, hold()).json()
        assert "Nothing was done" in reply["response"]["tool_result"] and "action" not in reply
    assert sender.post(theirs["start_booking"], hold(conversation_id="c2")).status_code == 403
    assert sender.post(mine["start_booking"], hold(conversation_id="c2")).status_code == 403
    assert sender.post(theirs["post_prompt"], {"call_id": "c1"}).status_code == 403
    assert rows(line.book) == []
    now = time.time()
    for minutes, works in [(121, False), (90, True)]:
        monkeypatch.setattr(time, "time", lambda minutes=minutes: now + minutes * 60)
        assert ("action" in sender.post(mine["start_booking"], hold()).json()) is works


def test_any_process_with_the_secret_takes_any_request(open_line, open_sender):
    first, second = (open_line(SIGNALWIRE_SWAIG_SECRET="one secret") for _ in range(2))
    paths = open_sender(first).paths()
    open_sender(first).post(paths["start_booking"], hold(argument={"raw": json.dumps(OKAFOR)}))
    confirm = hold(function="confirm_booking", argument={"parsed": [{"revision": 1}]})
    open_sender(second).post(paths["confirm_booking"], confirm)
    assert len(booked(first.book)) == 1


@pytest.mark.parametrize(
    "body",
    [
        *(b"", b"[]", b"null", b"{", b'"x"', b"\xff", b'{"a":NaN}', b'{"a":"\\ud800"}'),
        b'{"a":' + b"[" * 202 + b"]" * 202 + b"}",
        b'{"a":' + b"9" * 40_000 + b"}",
        *(b"{}", b'{"call":[]}', b'{"call":{"call_id":7}}', b'{"function":["x"]}'),
    ],
    ids=lambda body: repr(body[:20]),
)
def test_a_malformed_body_gets_a_4xx(sender, body):
    for path in ("/penny", "/penny/swaig/", "/penny/post_prompt/"):
        assert sender.post(path, body).status_code in (400, 403)


def test_odd_but_whole_requests_are_answered(sender):
    path = sender.paths()["start_booking"]
    assert sender.post(path, hold(), **{"content-type": "text/plain"}).status_code == 415
    odd = {"global_data": [], "caller_id_num": 7}
    for argument in (None, [], {"parsed": [7]}, {"parsed": [], "raw": "{"}, {"raw": "[]"}):
        reply = sender.post(path, hold(argument=argument, **odd)).json()
        assert {"change_context": "booking"} in reply["action"]


def test_a_tool_request_is_capped_even_in_chunks_and_lower_without_its_token(sender):
    path = sender.paths()["start_booking"]
    body = json.dumps(hold()).encode()
    assert sender.post(path, body.ljust(4_000_000)).status_code == 200
    assert sender.post(path, body.ljust(4_000_001)).status_code == 413
    assert sender.http.post(path, content=iter([b" " * 400_001] * 10)).status_code == 413
    forged = path.replace("call=c1", "call=c2")
    assert sender.post(forged, body.ljust(1_000_001)).status_code == 413


def test_a_twenty_minute_call_gets_through_to_its_report(line):
    call = line.platform.dial()
    for _ in range(100):
        call.hear("And what about parking?")
        call.use("house_info", topic="parking")
    call.hear("A table, please.")
    call.use("start_booking", **OKAFOR)
    call.hear("Yes.")
    call.use("confirm_booking", revision=1)
    call.hang_up("A long call.")  # whose report repeats every request: over 30 MB
    with line.book.read() as uow:
        assert uow.tx.rows("SELECT outcome, summary FROM calls") == [("booked", "A long call.")]


@pytest.mark.parametrize(
    "log", [[], "yes", [7, None, {"role": ["user"]}, {"role": "user", "content": ["yes"]}]]
)
def test_a_transcript_that_cannot_be_read_holds_no_yes(sender, line, log):
    paths = sender.paths()
    sender.post(paths["start_booking"], hold(call_log=log))
    confirm = hold(function="confirm_booking", argument={"parsed": [{"revision": 1}]}, call_log=log)
    assert "plain yes" in sender.post(paths["confirm_booking"], confirm).text
    assert booked(line.book) == []


@pytest.mark.parametrize("stamped", [True, False])
def test_a_bare_transcript_of_the_callers_words_is_enough(sender, line, stamped):
    def log(*said):
        stamps = [{"timestamp": 5.5 + n} if stamped else {} for n in range(len(said))]
        return [{"role": "user", "content": w} | at for w, at in zip(said, stamps, strict=True)]

    paths = sender.paths()
    sender.post(paths["start_booking"], hold(call_log=log("Yes.")))
    confirm = hold(function="confirm_booking", argument={"parsed": [{"revision": 1}]})
    for said, books in [(["Yes."], 0), (["Yes.", "No."], 0), (["Yes.", "No.", "Yes."], 1)]:
        sender.post(paths["confirm_booking"], confirm | {"call_log": log(*said)})
        assert len(booked(line.book)) == books


def test_a_stranger_is_refused_before_the_body_and_cannot_send_endless_headers(line):
    def answer_to(request):
        with socket.create_connection(("127.0.0.1", line.settings.port), 10) as connection:
            connection.sendall(b"POST /penny HTTP/1.1\r\n" + request)
            return connection.recv(12)

    assert answer_to(b"Content-Length: 900000000\r\n\r\n") == b"HTTP/1.1 401"
    assert answer_to(b"Padding: " + b"x" * 65_536) == b"HTTP/1.1 400"


def test_health_and_readiness_need_no_password(sender):
    sender.http.auth = None
    assert [sender.http.get(path).status_code for path in ("/health", "/ready")] == [200, 200]
