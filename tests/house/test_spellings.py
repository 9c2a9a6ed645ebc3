"""Single values in the house file and the settings: what is taken, and why the rest is not."""

import pytest

from pennyhost.settings.model import SettingsError, load_settings
from tests.house.houses import house_with, service


@pytest.mark.parametrize(
    ("name", "value", "why"),
    [
        ("PENNY_HOST_NUMBER", "555", "must be a full phone number"),
        ("SIGNALWIRE_API_TOKEN", "a b", "holds a space"),
        pytest.param("PENNY_DATABASE_URL", "a.db", "must start with postgresql://", id="url"),
    ],
)
def test_a_refused_setting_says_why(name, value, why):
    with pytest.raises(SettingsError, match=f"{name} {why}"):
        load_settings({name: value})


@pytest.mark.parametrize("url", ["postgresql:///penny", "postgres:///penny"], ids=["long", "short"])
def test_both_spellings_of_a_database_url(url):
    assert load_settings({"PENNY_DATABASE_URL": url}).database == url


def test_a_switch_may_be_a_word():
    switched = [load_settings({"PENNY_DEMO_DATA": word}).demo_data for word in ("True", "false")]
    assert switched == [True, False]


def test_backups_go_beside_the_book(tmp_path):
    settings = load_settings({"PENNY_DB_PATH": str(tmp_path / "book.sqlite3")})
    assert settings.backup_dir == tmp_path / "backups"


def test_half_set_up_texting_names_the_setting_that_asked_for_it():
    assert "PENNY_SMS_FROM" in load_settings({"PENNY_SMS_FROM": "+15555550102"}).texting_problem


def test_two_letters_name_a_weekday():
    assert house_with(services=[service(days=["Tu", "Th"])]).services[0].days == {1, 3}


def test_an_hour_has_no_sixtieth_minute():
    with pytest.raises(ValueError, match="'17:60' is not a time"):
        house_with(services=[service("17:60")])
