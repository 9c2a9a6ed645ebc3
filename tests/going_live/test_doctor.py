import json
from pathlib import Path

import pytest

from pennyhost.settings.model import load_settings, read_environment
from tests.fake_signalwire import FakeSignalWire
from tests.going_live.proxy import Proxy, make_certificate


@pytest.fixture(scope="module")
def certificate(tmp_path_factory):
    return make_certificate(tmp_path_factory.mktemp("tls"))


@pytest.fixture
def signalwire():
    with FakeSignalWire() as fake:
        yield fake


@pytest.fixture
def live(owner, certificate, signalwire, database, cleanup, open_line, monkeypatch):
    """A Penny with texts on, behind TLS, started from the owner's .env."""
    proxy = cleanup.enter_context(Proxy(*certificate))
    monkeypatch.setenv("SSL_CERT_FILE", str(certificate[0]))
    owner.run("init")
    owner.set(SWML_PROXY_URL_BASE=proxy.url, SIGNALWIRE_SIGNING_KEY="signing-key")
    owner.set(**signalwire.settings, **database, PENNY_STAFF_SMS="+15555550103")
    proxy.line = open_line(**read_environment())
    proxy.upstream.base_url = f"http://127.0.0.1:{proxy.line.settings.port}"
    return proxy


def faults(owner):
    ran = owner.run("doctor")
    assert ran.exit_code == (1 if "FAULT" in ran.output else 0)
    assert "__token" not in ran.output
    for name in ("SWML_BASIC_AUTH_PASSWORD", "SIGNALWIRE_SWAIG_SECRET", "SIGNALWIRE_SIGNING_KEY"):
        assert read_environment().get(name, "\0") not in ran.output
    return "".join(part.split("\n  note")[0] for part in ran.output.split("FAULT")[1:])


def test_a_new_folder_has_notes_but_no_faults_and_is_left_as_it_was(owner):
    owner.run("init")
    ran = owner.run("doctor")
    assert ran.exit_code == 0
    assert "Booked a table" in ran.output
    assert "Penny is not running" in ran.output
    assert {file.name for file in Path().iterdir()} == {".env", "house.toml"}


def test_a_house_file_that_is_not_in_use_is_pointed_out(owner):
    owner.run("init", "--env-only")
    Path("house.toml").touch()
    assert "Run `penny init` to use it" in owner.run("doctor").output


def test_a_live_penny_passes_and_keeps_no_trace(owner, live, signalwire):
    ran = owner.run("doctor")
    assert ran.exit_code == 0, ran.output
    assert "password, signature and token get through" in ran.output
    with live.line.book.read() as uow:
        for table in ("bookings", "calls", "inbox", "outbox"):
            assert uow.tx.rows(f"SELECT count(*) FROM {table}") == [(0,)]
    assert signalwire.requests == []


@pytest.mark.parametrize(
    ("changed", "words"),
    [
        ({"SWML_BASIC_AUTH_PASSWORD": "a-new-password"}, "another user or password"),
        ({"SIGNALWIRE_SIGNING_KEY": "a-new-key"}, "another SIGNALWIRE_SIGNING_KEY"),
        ({"PENNY_AI_MODEL": "gpt-4o-mini"}, "another release, restaurant, time zone or model"),
    ],
)
def test_a_server_that_was_not_restarted_is_a_fault(owner, live, changed, words):
    owner.set(**changed)
    found = faults(owner)
    assert words in found
    assert "Restart Penny" in found


def test_a_proxy_that_drops_query_strings_is_a_fault(owner, live):
    live.rewrite = lambda path: path.partition("?")[0]
    assert "drops their query strings" in faults(owner)


@pytest.mark.parametrize(
    ("path", "status", "words"), [("/texts", 404, "every path"), ("/ready", 503, "can't write")]
)
def test_a_route_that_fails_is_a_fault(owner, live, path, status, words):
    live.canned[path] = status, {}, b""
    assert words in faults(owner)


def test_an_untrusted_certificate_is_sent_nothing(owner, live, monkeypatch):
    monkeypatch.delenv("SSL_CERT_FILE")
    assert "no certificate that SignalWire would trust" in faults(owner)
    assert live.seen == []


def test_another_site_at_the_address_is_not_given_the_password(owner, live):
    live.canned["/health"] = 200, {}, b"<html>"
    assert "not Penny's answer" in faults(owner)
    assert live.seen == [("/health", False)]


def test_no_redirect_script_or_proxy_setting_sends_it_elsewhere(
    owner, live, certificate, monkeypatch
):
    with Proxy(*certificate) as elsewhere:
        monkeypatch.setenv("HTTPS_PROXY", elsewhere.url)
        ai = {"post_prompt_url": f"{elsewhere.url}/penny/post_prompt/"}
        live.canned["/penny"] = 200, {}, json.dumps({"sections": {"main": [{"ai": ai}]}}).encode()
        assert "another address" in faults(owner)
        live.canned["/health"] = 302, {"Location": f"{elsewhere.url}/health"}, b""
        assert "no redirect" in faults(owner)
        assert elsewhere.seen == []


def test_a_public_address_with_nothing_behind_it_is_a_fault(owner, quiet_port):
    owner.run("init")
    owner.set(SWML_PROXY_URL_BASE=f"https://127.0.0.1:{quiet_port}")
    assert "No answer from" in faults(owner)


@pytest.mark.parametrize(
    ("given", "words"),
    [
        ({"PENNY_SMS_FROM": "+15555550102"}, "Set SIGNALWIRE_SPACE"),
        ({"PENNY_HOUSE": "hous.toml"}, "hous.toml cannot be used"),
        ({"PENNY_DB_PATH": "house.toml/book.sqlite3"}, "Check PENNY_DB_PATH"),
        ({"PENNY_DB_PATH": "house.toml"}, "penny restore"),
        ({"PENNY_BACKUP_DIR": "house.toml/backups"}, "Set PENNY_BACKUP_DIR"),
    ],
)
def test_each_fault_comes_with_its_fix(owner, given, words):
    owner.run("init")
    owner.set(**given)
    assert words in faults(owner)


def test_a_broken_house_does_not_hide_missing_secrets(owner, house_file):
    owner.set(**house_file(("America/New_York", "America/Gotham")))
    found = faults(owner)
    assert "timezone" in found
    assert "SIGNALWIRE_SWAIG_SECRET" in found


def test_a_house_with_no_seating_ahead_is_a_fault(owner, house_file):
    owner.run("init")
    days = 'days = ["tue", "wed", "thu", "fri", "sat", "sun"]\nfirst'
    owner.set(**house_file((days, "dates = [2020-02-14]\nfirst")))
    assert load_settings().house.services
    assert "No table can be booked" in faults(owner)
