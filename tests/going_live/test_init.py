import os
import stat
import subprocess
import sys
from pathlib import Path

import pytest

from pennyhost.house.file import LARGE_HOUSE
from pennyhost.settings.model import load_settings
from tests.sheets.files import SAMPLE

ENV, HOUSE = Path(".env"), Path("house.toml")


def rename_the_house():
    HOUSE.write_text(HOUSE.read_text().replace("The Copper Pot", "Luigi's"))


def test_it_writes_a_house_that_is_in_use_and_settings_that_can_serve(owner):
    assert owner.run("init").exit_code == 0
    rename_the_house()
    settings = load_settings()
    settings.check_for_serving()
    assert settings.house.name == "Luigi's"
    assert "Copper" not in HOUSE.read_text()


def test_secrets_are_fresh_and_never_printed(owner):
    secrets = []
    for _ in range(2):
        ENV.unlink(missing_ok=True)
        output = owner.run("init").output
        settings = load_settings()
        secrets += [settings.password, settings.swaig_secret, settings.staff_password]
        assert not any(secret in output for secret in secrets)
    assert len(set(secrets)) == 6
    assert min(map(len, secrets)) >= 20


def test_the_env_file_is_private_whatever_the_umask(owner):
    before = os.umask(0)
    try:
        owner.run("init", "--env-only")
    finally:
        os.umask(before)
    assert stat.S_IMODE(ENV.stat().st_mode) == 0o600
    assert not HOUSE.exists()


def test_nothing_is_overwritten(owner):
    owner.run("init")
    rename_the_house()
    before = ENV.read_bytes(), HOUSE.read_bytes()
    assert owner.run("init").output.count("Kept") == 2
    assert (ENV.read_bytes(), HOUSE.read_bytes()) == before


@pytest.mark.parametrize(
    "saved",
    [
        lambda text: text.encode(),
        lambda text: text.replace("\n", "\r\n").encode("utf-16"),
        lambda text: text.replace("PENNY_HOUSE=\n", "").rstrip().encode(),
    ],
)
def test_after_a_trial_with_the_sample_there_is_no_line_to_paste(owner, saved):
    owner.run("init", "--env-only")
    before = load_settings().password
    ENV.write_bytes(saved(ENV.read_text()))
    assert "restart" in owner.run("init").output
    assert stat.S_IMODE(ENV.stat().st_mode) == 0o600
    rename_the_house()
    assert (load_settings().house.name, load_settings().password) == ("Luigi's", before)


def test_a_house_under_another_name_stays_in_use(owner):
    owner.run("init", "--env-only")
    owner.set(PENNY_HOUSE=LARGE_HOUSE)
    before = ENV.read_bytes()
    assert f"edit {LARGE_HOUSE}" in owner.run("init").output
    assert (HOUSE.exists(), ENV.read_bytes()) == (False, before)


def test_the_samples_address_is_not_passed_on(owner):
    owner.run("init")
    rename_the_house()
    assert load_settings().house.facts == {}
    checked = owner.run("check")
    assert (checked.exit_code, f"Read {HOUSE.absolute()}" in checked.output) == (0, True)


def test_bookings_can_be_imported_before_penny_has_ever_served(owner):
    owner.run("init")
    assert "Imported 5 bookings" in owner.run("import", str(SAMPLE)).output


def test_check_says_when_it_read_the_sample(owner):
    assert owner.run("check").output.startswith("Read the built-in sample")
    assert owner.run("check", str(LARGE_HOUSE)).exit_code == 0


@pytest.mark.parametrize(
    ("edits", "said"),
    [
        ([('"17:00"', '"5:30"')], "first_seating: 5:30 is in the morning. For the afternoon or e"),
        ([('"17:00"', '"5:30"'), ('"20:30"', '"9:30"')], 'write "17:30"'),
        ([('"17:00"', '"1:00"'), ('"20:30"', '"2:30"'), ('"dinner"', '"Lunch"')], 'write "13:00"'),
        ([('"16:00"', '"4:00"')], "host_stand[1].opens: 4:00 is in the morning"),
        ([("The Copper Pot", "Luigi's")], "facts.location: callers would be told the sample"),
        ([('"17:00"', '"6:30"'), ('"dinner"', '"all day"'), ('"16:00"', '"6:00"')], None),
        ([('"16:00"', '"9:00"')], None),
    ],
)
def test_check_fails_what_can_hardly_be_meant(owner, house_file, edits, said):
    checked = owner.run("check", house_file(*edits)["PENNY_HOUSE"])
    assert checked.exit_code == bool(said)
    assert said in checked.stderr if said else not checked.stderr


def test_check_in_a_terminal_that_has_no_accents(owner):
    owner.run("init")
    HOUSE.write_text(HOUSE.read_text().replace("The Copper Pot", "Café"), encoding="utf-8")
    ascii_only = {"LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"}
    done = subprocess.run(
        [sys.executable, "-c", "from pennyhost.cli.main import penny; penny()", "check"],
        env=ascii_only | {"PYTHONPATH": os.pathsep.join(sys.path)},
        capture_output=True,
    )
    assert (done.returncode, b"Caf? (America/New_York" in done.stdout) == (0, True)


def test_a_new_env_file_points_at_a_house_that_is_already_there(owner):
    owner.run("init")
    rename_the_house()
    ENV.unlink()
    owner.run("init", "--env-only")
    assert load_settings().house.name == "Luigi's"
