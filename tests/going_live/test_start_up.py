"""What `penny serve` refuses, run as an owner runs it."""

import subprocess
import sys
from pathlib import Path

import pytest

from pennyhost.cli.main import COMMANDS, penny
from pennyhost.settings.model import SECRETS

PENNY = Path(sys.executable).with_name("penny")


def refusal(*arguments):
    ran = subprocess.run([PENNY, "serve", *arguments], capture_output=True, text=True, timeout=60)
    assert ran.returncode == 1
    assert "Penny can't start." in ran.stderr
    assert "Traceback" not in ran.stderr
    assert not Path("penny.sqlite3").exists()
    return ran.stderr


def test_each_missing_secret_is_named(owner):
    message = refusal()
    assert all(name in message for name in SECRETS)
    assert "penny init" in message


@pytest.mark.parametrize(
    ("given", "words"),
    [
        (
            {"SWML_PROXY_URL_BASE": "http://penny.example", "SIGNALWIRE_SIGNING_KEY": "s3cret"},
            "must start with https://",
        ),
        ({"SWML_PROXY_URL_BASE": "https://penny.example"}, "needs SIGNALWIRE_SIGNING_KEY"),
        ({"SWML_BASIC_AUTH_PASSWORD": "s3cret@/"}, "SWML_BASIC_AUTH_PASSWORD may hold only"),
        (
            {"PENNY_HOST_NUMBER": "(555) 555-0102", "PENNY_SMS_FROM": "+15555550102"},
            "would ring Penny again: it is PENNY_SMS_FROM",
        ),
    ],
)
def test_unsafe_settings_are_refused_with_the_reason(owner, given, words):
    owner.run("init")
    owner.set(**given)
    message = refusal()
    assert words in message
    assert "s3cret" not in message


def test_a_host_number_that_is_forwarded_to_penny_is_refused(owner, house_file):
    owner.run("init")
    owner.set(**house_file(("# own_numbers", "own_numbers")), PENNY_HOST_NUMBER="+12125550100")
    assert "would ring Penny again: it is one of the house's own_numbers" in refusal()


def test_listening_beyond_loopback_needs_a_public_address(owner):
    owner.run("init")
    assert "set SWML_PROXY_URL_BASE" in refusal("--host", "0.0.0.0")


def test_the_help_describes_every_command_and_loads_none():
    program = "import sys; from pennyhost.cli.main import penny; "
    program += "penny(['--help'], standalone_mode=False); print(*sys.modules)"
    said = subprocess.run([sys.executable, "-c", program], capture_output=True, text=True).stdout
    for name in COMMANDS:
        summary = penny.get_command(None, name).help[:20]
        assert f"{name} {summary}" in " ".join(said.split())
    assert "pydantic" not in said
