import os
import stat
from pathlib import Path

from house.settings import load_settings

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


def test_after_a_trial_run_it_gives_the_line_that_puts_the_house_to_use(owner):
    owner.run("init", "--env-only")
    output = owner.run("init").output
    assert "not using house.toml" in output
    rename_the_house()
    ENV.write_text(output.splitlines()[-1] + "\n" + ENV.read_text())
    assert load_settings().house.name == "Luigi's"


def test_a_new_env_file_points_at_a_house_that_is_already_there(owner):
    owner.run("init")
    rename_the_house()
    ENV.unlink()
    owner.run("init", "--env-only")
    assert load_settings().house.name == "Luigi's"
