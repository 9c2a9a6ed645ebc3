import os
import re
import stat
from pathlib import Path

import pytest

from pennyhost.cli.init import env_text
from pennyhost.settings.model import (
    AI_MODELS,
    SETTINGS,
    SettingsError,
    load_settings,
    read_environment,
)

ROOT = Path(__file__).parents[2]
ENV = Path(".env")
CLEAN = "PENNY_STAFF_PASSWORD=crème$brûlée#1\nPENNY_VOICE=a.b\n"


def refusal(given=None):
    with pytest.raises(SettingsError) as caught:
        load_settings(given)
    return str(caught.value)


def test_the_example_is_the_list_of_settings():
    assert (ROOT / ".env.example").read_text() == env_text({})


def test_the_docs_give_each_setting_once_with_its_default_and_meaning():
    page = (ROOT / "docs/server/settings.md").read_text().replace("`", "")
    assert re.findall(r"^\| ([A-Z_]+) \| (.*?) \| (.*) \|$", page, re.M) == [
        (name, setting.default or "", setting.description.replace("`", "").replace("\n", " "))
        for name, setting in SETTINGS.items()
    ]


def test_the_code_names_the_listed_settings_and_no_others():
    sources = [*ROOT.glob("*.py"), *ROOT.glob("pennyhost/**/*.py")]
    code = "".join(file.read_text() for file in sources)
    assert set(re.findall(r'"((?:PENNY|SWML|SIGNALWIRE)_\w+|PORT)"', code)) == set(SETTINGS)


def test_the_help_lists_the_models_that_are_known():
    assert ", ".join(AI_MODELS) in SETTINGS["PENNY_AI_MODEL"].description


def test_printed_settings_show_no_secret():
    given = {name: "s3cret" for name in SETTINGS if re.search("PASSWORD|SECRET|KEY|TOKEN", name)}
    settings = load_settings(given | {"PENNY_DATABASE_URL": "postgresql://u:s3cret@db/penny"})
    assert "inworld.Sarah" in repr(settings)
    assert "s3cret" not in f"{settings} {settings!r}"


@pytest.mark.parametrize(
    "saved",
    [
        CLEAN.encode(),
        CLEAN.encode("utf-8-sig"),
        CLEAN.encode("utf-16"),
        CLEAN.replace("\n", "\r\n").encode(),
        CLEAN.replace("\n", "\r").encode(),
        CLEAN.strip().encode(),
        CLEAN.replace("PENNY", "export PENNY").encode(),
        CLEAN.replace("PENNY", "\t PENNY").replace("=", " = ").replace("\n", " \xa0\n").encode(),
        CLEAN.replace("=", '="').replace("\n", '" # why\n').encode(),
        CLEAN.replace("=", "='").replace("\n", "'\n\n").encode(),
        f"PENNY_VOICE=old\n{CLEAN}PENNY_VOICE=\nEDITOR=vi\n".encode(),
    ],
)
def test_an_env_file_reads_the_same_however_it_was_saved(owner, saved):
    ENV.write_bytes(saved)
    settings = load_settings()
    assert (settings.staff_password, settings.voice) == ("crème$brûlée#1", "a.b")


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("PENNY_STAFF_PASSWORD: s3cret", "write NAME=value"),
        ("s3cret", "write NAME=value"),
        ('PENNY_STAFF_PASSWORD="s3cret', "close any quote"),
        ("PENNY_STAFF_PASSWORD=“s3cret”", "straight quotes"),
        ("SIGNALWIRE_SIGNING_KEY=s3cret\u200b", "invisible character"),
        ('PENNY_HOUSE="C:\\new\\s3cret.toml"', "single quotes"),
        ("PENNY_STAF_PASSWORD=s3cret", "Did you mean 'PENNY_STAFF_PASSWORD'?"),
        ("penny_staff_password=s3cret", "Did you mean 'PENNY_STAFF_PASSWORD'?"),
        ("SIGNALWIRE_TOKEN=s3cret", "Did you mean 'SIGNALWIRE_API_TOKEN'?"),
        ("PENNY_XYZZY=s3cret", "not a setting"),
    ],
)
def test_a_bad_line_is_named_and_never_quoted(owner, line, words):
    ENV.write_text(f'# settings\n{line}\nPENNY_VOICE="a.b"\n')
    message = refusal()
    assert message.startswith(".env, line 2: ")
    assert words in message
    assert "s3cret" not in message


@pytest.mark.parametrize(
    ("saved", "words"), [(CLEAN.encode("cp1252"), "UTF-8"), (b"#" * 70_000, "larger than 64 KB")]
)
def test_a_file_that_cannot_be_read_surely_is_refused(owner, saved, words):
    ENV.write_bytes(saved)
    assert words in refusal()


@pytest.mark.parametrize(("value", "allowed"), [("", True), ("1", True), ("0", False)])
def test_unsigned_tool_calls_are_allowed_unless_turned_off(owner, value, allowed):
    ENV.write_text(f"PENNY_ALLOW_UNSIGNED_TOOLS={value}\n")
    assert load_settings().allow_unsigned_tools is allowed


def test_the_environment_beats_the_file(owner, monkeypatch):
    ENV.write_text(CLEAN)
    monkeypatch.setenv("PENNY_VOICE", "c.d")
    assert load_settings().voice == "c.d"


def test_a_misspelling_in_the_environment_is_pointed_out(owner, monkeypatch, caplog):
    monkeypatch.setenv("PENNY_HOST_NUMBR", "+15555550100")
    read_environment()
    assert "Did you mean 'PENNY_HOST_NUMBER'?" in caplog.text


def test_an_env_file_that_others_can_read_is_made_private(owner, caplog):
    ENV.write_text(CLEAN)
    ENV.chmod(0o644)
    read_environment()
    assert stat.S_IMODE(ENV.stat().st_mode) == 0o600
    assert "now private" in caplog.text


def test_one_that_cannot_be_made_private_is_refused_with_the_fix(owner, monkeypatch):
    def not_the_owner(*_):
        raise PermissionError

    ENV.write_text(CLEAN)
    ENV.chmod(0o644)
    monkeypatch.setattr(os, "fchmod", not_the_owner)
    assert f"chmod 600 {ENV.absolute()}" in refusal()


def test_every_wrong_value_is_named_at_once():
    wrong = {
        "PENNY_HOUSE": "~no-such-user/house.toml",
        "PENNY_DB_PATH": "~no-such-user/book",
        "PENNY_DATABASE_URL": "mysql://u:s3cret@db/penny",
        "PORT": "70000",
        "SWML_PROXY_URL_BASE": "https://u:s3cret@penny.example",
        "SWML_BASIC_AUTH_PASSWORD": "s3cret@",
        "PENNY_HOST_NUMBER": "555",
        "SIGNALWIRE_SPACE": "example",
        "SIGNALWIRE_API_TOKEN": "s3cret…",
        "PENNY_DEMO_DATA": "maybe",
    }
    message = refusal(wrong)
    assert {line.split()[0] for line in message.splitlines()} == set(wrong)
    assert "s3cret" not in message


@pytest.mark.parametrize(
    "typed",
    [
        "ours.signalwire.com",
        "https://Ours.signalwire.com/",
        "https://ours.signalwire.com/dashboard",
    ],
)
def test_a_space_may_be_copied_from_the_browser(typed):
    assert load_settings({"SIGNALWIRE_SPACE": typed}).space == "ours.signalwire.com"


@pytest.mark.parametrize("typed", ["https://penny.example/", "HTTPS://Penny.example:443"])
def test_the_public_address_has_one_spelling(typed):
    assert load_settings({"SWML_PROXY_URL_BASE": typed}).origin == "https://penny.example"


@pytest.mark.parametrize(
    "typed",
    [
        "penny.example",
        "https://a.example/penny",
        "https://a:99999",
        "https://[:]",
        "https://a..b",
        "https://10.0.1",
    ],
)
def test_a_public_address_that_is_no_origin_is_refused(typed):
    assert "SWML_PROXY_URL_BASE must be" in refusal({"SWML_PROXY_URL_BASE": typed})


@pytest.mark.parametrize(
    ("given", "words"),
    [
        (
            {"PENNY_SMS_FROM": "+15555550102", "SIGNALWIRE_SPACE": "a.example"},
            "SIGNALWIRE_API_TOKEN",
        ),
        ({"PENNY_STAFF_SMS": "+15555550103"}, "Set PENNY_SMS_FROM"),
        ({"PENNY_AI_MODEL": "gpt4"}, "Use one of gpt-4.1-mini"),
    ],
)
def test_what_need_not_stop_the_phone_is_a_warning_at_start_up(owner, caplog, given, words):
    owner.run("init")
    owner.set(**given)
    load_settings().check_for_serving()
    assert words in caplog.text
