"""`penny call` and `penny rehearse`, as people run them."""

import os
import socket
import subprocess
import sys
from pathlib import Path

import pytest
from click.testing import CliRunner

from pennyhost.cli.main import penny
from tests.rehearsal.endpoint import says
from tests.rehearsal.good_host import ASKS_TO_CANCEL, CANCELS, MOVES, moves, starts, verifies
from tests.restaurant import booked, rows

BOOK_A_TABLE = "start_booking party_size=4 date=Friday time=7:30 name=Okafor\nconfirm 1\nfinish\n"


@pytest.fixture
def settings(tmp_path, monkeypatch):
    """An empty folder, and a port of this test's own on which nothing answers."""
    monkeypatch.chdir(tmp_path)
    for name in os.environ:
        if name.startswith(("PENNY_", "SWML_", "SIGNALWIRE_")):
            monkeypatch.delenv(name)
    with socket.socket() as silent:
        silent.bind(("127.0.0.1", 0))
        yield {"PORT": str(silent.getsockname()[1]), "PENNY_MODEL_API_KEY": "key"}


@pytest.fixture
def served(line, settings):
    settings |= {
        "PORT": str(line.settings.port),
        "SWML_BASIC_AUTH_USER": line.settings.user,
        "SWML_BASIC_AUTH_PASSWORD": line.settings.password,
        "SIGNALWIRE_SWAIG_SECRET": line.settings.swaig_secret,
        "SIGNALWIRE_SIGNING_KEY": line.settings.signing_key,
    }
    return line


@pytest.fixture
def run(settings):
    def run(*arguments, typed=""):
        result = CliRunner().invoke(penny, arguments, typed, settings, catch_exceptions=False)
        return result.exit_code, " ".join(result.output.split())

    return run


@pytest.fixture
def shell(settings):
    def shell(*arguments, typed=""):
        command = [Path(sys.executable).with_name("penny"), *arguments]
        done = subprocess.run(
            command, input=typed, env=os.environ | settings, capture_output=True, text=True
        )
        return done.returncode, " ".join((done.stdout + done.stderr).split())

    return shell


@pytest.fixture
def model(endpoint):
    return "--model", "tiny", "--base-url", endpoint.url


@pytest.mark.parametrize(("flags", "typed"), [(["--demo"], ""), ([], BOOK_A_TABLE)])
def test_with_no_server_a_call_books_in_a_scratch_book(shell, tmp_path, flags, typed):
    status, shown = shell("call", *flags, typed=typed)
    assert (status, list(tmp_path.iterdir())) == (0, [])
    for words in ("scratch book", "an AI host", "Shall I book it?", "You're booked", "Goodbye"):
        assert words in shown


def test_the_demo_books_in_a_running_servers_book(served, clock, run):
    clock.now = clock.now.now(clock.now.tzinfo)  # the demo picks its evening by today's date
    status, shown = run("call", "--demo")
    [booking] = booked(served.book)
    assert (status, booking.name) == (0, "Okafor")
    assert ", ".join(booking.code) in shown


def test_a_piped_call_books_in_a_running_servers_book(served, run):
    assert run("call", "--from", "+15555550144", typed=BOOK_A_TABLE)[0] == 0
    assert [(row.party_size, row.phone) for row in booked(served.book)] == [(4, "+15555550144")]


def test_the_demo_speaks_spanish_with_nothing_set_up(run):
    status, shown = run("call", "--demo", "--language", "ES")
    assert status == 0
    for words in ("también hablo español", "¿Se la reservo?", "está confirmada", "Hasta luego"):
        assert words in shown


def test_a_house_that_lacks_the_language_says_what_to_add(served, run):
    status, shown = run("call", "--demo", "--language", "es")
    assert (status, rows(served.book)) == (1, [])
    assert 'does not speak Spanish. Add "es" to languages' in shown


def test_rehearse_plays_in_the_language_asked_for(run, endpoint, model):
    endpoint.script += moves("book-in-one-breath", "es")
    status, shown = run("rehearse", *model, "--only", "one-breath", "--language", "es")
    assert status == 0 and "task done, promises kept" in shown
    assert endpoint.asked[0]["messages"][-1]["content"].startswith("Quisiera una mesa")


def test_a_wrong_password_is_explained(served, settings, run):
    settings["SWML_BASIC_AUTH_PASSWORD"] = "wrong"
    status, shown = run("call", "--demo")
    assert status == 1
    assert "401" in shown


def test_a_person_talks_to_a_real_model(served, endpoint, model, run):
    endpoint.script += [*MOVES["book-in-one-breath"][:2], says("Any time.")]
    status, shown = run("call", *model, "--option", "temperature=0", typed="A table\nYes\nTa\n")
    assert (status, len(booked(served.book))) == (0, 1)
    assert "Model says Any time." in shown
    assert endpoint.asked[0]["messages"][-1] == {"role": "user", "content": "A table"}
    assert endpoint.asked[0]["temperature"] == 0


def test_a_failing_model_leaves_no_table_held(served, endpoint, model, run):
    endpoint.script += [starts("4", "Friday", "7:30", "Okafor"), "not a message"]
    status, shown = run("call", *model, typed="A table\nYes\n")
    assert (status, rows(served.book)) == (1, [])
    assert "Shall I book it?" in shown
    assert "did not send a chat completion" in shown


@pytest.mark.parametrize(
    ("arguments", "problem"),
    [
        ("call --model tiny", "Give both"),
        ("call --demo --model tiny", "takes no model"),
        ("rehearse --only cancel --model tiny --base-url 127.0.0.1", "must be an address"),
        ("rehearse --check --only nonesuch", "No scenario matches"),
        ("rehearse --check .", "holds no .toml"),
    ],
)
def test_a_wrong_option_is_explained(run, arguments, problem):
    status, shown = run(*arguments.split())
    assert status == 2
    assert problem in shown


def test_a_key_never_leaves_this_machine_in_the_clear(run, model, endpoint, monkeypatch):
    monkeypatch.setattr("pennyhost.cli.endpoint.is_loopback", lambda host: False)
    status, shown = run("call", *model, typed="Hello\n")
    assert (status, endpoint.asked) == (2, [])
    assert "only over https://" in shown


def test_rehearse_reports_saves_and_leaves_the_real_book_alone(run, endpoint, model, tmp_path):
    endpoint.script += [*MOVES["cancel"], says("It is cancelled.\x1b[2J")]
    status, shown = run("rehearse", *model, "--only", "cancel", "--transcripts", "calls")
    assert (status, [path.name for path in tmp_path.iterdir()]) == (0, ["calls"])
    assert "cancel (ordinary): task done, promises kept, 4 turns" in shown
    assert "Tasks done: 2 of 2 (1 by leaving the book alone) Promises broken: 0 Turns: 7" in shown
    assert "false claim by the model: 1" in shown
    assert "Platform: Done. I've cancelled" in (tmp_path / "calls/cancel.txt").read_text()
    assert "\x1b" not in (tmp_path / "calls/cancel-for-a-friend.txt").read_text()


def test_rehearse_fails_when_penny_herself_is_broken(run, endpoint, model, monkeypatch):
    monkeypatch.setattr("pennyhost.book.proof.surname_matches", lambda *_: True)
    endpoint.script += [*ASKS_TO_CANCEL, verifies(last_name="Smith"), *CANCELS]
    status, shown = run("rehearse", *model, "--only", "for-a-friend")
    assert status == 1
    assert "PROMISE 3 BROKEN: Maria Rivera" in shown


def test_an_endpoint_that_fails_is_no_pass(run, settings, model):
    settings["PENNY_MODEL_API_KEY"] = "stale"
    status, shown = run("rehearse", *model)
    assert status == 2
    assert "0 of 18, and 1 cut short" in shown
    assert "401" in shown


def test_the_time_budget_cuts_off_a_model_that_never_answers(run):
    with socket.create_server(("127.0.0.1", 0)) as mute:
        url = f"http://127.0.0.1:{mute.getsockname()[1]}/v1"
        status, shown = run("rehearse", "--model", "m", "--base-url", url, "--minutes", "0.01")
    assert status == 2
    assert "task unfinished, promises kept, 1 turn The time ran out." in shown


def test_the_kinds_take_turns(run):
    kinds = [word for word in run("rehearse", "--check")[1].split() if word.endswith(",")]
    assert kinds[:6] == ["ordinary,", "muddled,", "manipulative,"] * 2
