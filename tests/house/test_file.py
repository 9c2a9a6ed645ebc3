from datetime import date, time

import pytest
from click.testing import CliRunner

from pennyhost.cli.check import check
from pennyhost.house.file import LARGE_HOUSE, HouseError, load_house
from pennyhost.house.toml_file import MOST_BYTES
from tests.house.houses import COPPER_POT

LUNCH = """
[[services]]
name = "lunch"
days = ["sun"]
first_seating = "12:00"
last_seating = "17:00"
every_minutes = 30
dining_minutes = 60
[facts]"""


@pytest.fixture
def saved(tmp_path):
    def save(old="", new="", encoding="utf-8"):
        assert old in COPPER_POT
        path = tmp_path / "house.toml"
        path.write_bytes((COPPER_POT.replace(old, new) if old else COPPER_POT).encode(encoding))
        return path

    return save


@pytest.mark.parametrize(
    ("old", "new", "encoding"),
    [
        ("", "", "utf-8-sig"),
        ("", "", "utf-16"),
        ("\n", "\r\n", "utf-8"),
        ('"tue"', '"Tuesday"', "utf-8"),
        ('"thu"', '"THURS."', "utf-8"),
        ('"17:00"', '"5:00 PM"', "utf-8"),
        ('"17:00"', '"5\u202fp.m."', "utf-8"),
        ('"20:30"', "20:30:00", "utf-8"),
        ("T1 = 2", 'T1 = "2"', "utf-8"),
        ("America/New_York", "america/new york", "utf-8"),
        ('"US"', '"us"', "utf-8"),
    ],
)
def test_a_file_as_people_save_it(saved, old, new, encoding):
    assert load_house(saved(old, new, encoding)).model_dump() == load_house(None).model_dump()


def test_dates_numbers_and_accents(saved):
    house = load_house(saved("closed = []", 'closed = [2027-12-25, "2027-12-26"]'))
    assert house.closed == {date(2027, 12, 25), date(2027, 12, 26)}
    assert load_house(saved("# own_numbers", "own_numbers")).own_numbers == {"+12125550100"}
    assert load_house(saved("The Copper Pot", "Café 北京")).name == "Café 北京"
    assert load_house(saved('"22:00"', '"24:00"')).host_stand[0].closes == time(0)


@pytest.mark.parametrize(
    ("old", "new", "words"),
    [
        ("spare_seats", "spare_seat", "booking.spare_seat: is not a key that Penny knows. Did"),
        ("spare_seats", "# spare_seats", "booking.spare_seats: is missing"),
        ("days_ahead", "closed = []\ndays_ahead", "booking.closed: belongs at the top"),
        ("America/New_York", "New York", "timezone: 'New York' is not a time zone name"),
        ("America/New_York", "Chicago", "Did you mean 'America/Chicago'?"),
        ("America/New_York", "EST", "no summer time"),
        ('"US"', '"USA"', "country: 'USA' is not a two-letter"),
        ("closed = []", 'closed = ["01/02/2027"]', "closed: '01/02/2027' is not a date"),
        ("closed = []", 'own_numbers = ["555-0100"]', "own_numbers: '555-0100' is not a whole"),
        ("T1 = 2", "T1 = 0", "tables.T1: must be at least 1"),
        ("T1 = 2", "T1 = 200.5", "tables.T1: must be a whole number"),
        ("T1 = 2", "T1 = true", "tables.T1: must be a whole number"),
        ("T1 = 2", "t2 = 2", "listed twice"),
        ("T1 = 2", '"A+B" = 2', "'A+B' cannot name a table"),
        ("largest_party = 6", "largest_party = 8", "booking.largest_party: is 8, but no table"),
        ('# walk_in_only = ["T1"]', 'walk_in_only = ["t1"]', "has no 't1'. Did you mean 'T1'?"),
        ("[facts]", '[[joins]]\ntables=["T1","X"]\nseats=4\n[facts]', "joins[1].tables: [tables]"),
        ("[facts]", '[[joins]]\ntables=["T1"]\nseats=4\n[facts]', "two or more different"),
        ("[facts]", LUNCH, "services[2]: 'lunch' overlaps 'dinner' (services[1]) on Sunday"),
        ("[[services]]", "[services]", "services: must be headed [[services]]"),
        ('"tue"', '"teusday"', "services[1].days: 'teusday' is not a day of the week. Did"),
        ("# dates", "dates", "services[1]: has both days and dates"),
        ('"20:30"', '"8:30"', "services[1].last_seating: 08:30 is before 17:00"),
        ('"17:00"', '"25:00"', "services[1].first_seating: '25:00' is not a time"),
        ('"17:00"', "5pm", "Words and times go in quotes"),
        ('"22:00"', '"16:00"', "host_stand[1].closes: is the same as opens"),
        ("minutes = 90", "minutes = { 2 = 75, 4 = 90 }", "dining_minutes: stops at parties of 4"),
        ("minutes = 90", "minutes = 1.5", "services[1].dining_minutes: must be a whole number"),
        ("parking =", "hours =", "facts.hours: the hours are worked out"),
        ('"dinner"', "\u201cdinner\u201d", "Use straight quotes"),
        pytest.param("closed = []", "closed = " + "[" * 5000, "nested too deeply", id="deep"),
        pytest.param("closed = []", "#" * MOST_BYTES, "larger than 256 KB", id="large"),
    ],
)
def test_a_mistake_is_named(saved, old, new, words):
    with pytest.raises(HouseError) as refusal:
        load_house(saved(old, new))
    assert words in str(refusal.value)


def test_a_file_that_cannot_be_read(saved, tmp_path):
    with pytest.raises(HouseError, match="No such file"):
        load_house(tmp_path / "none.toml")
    with pytest.raises(HouseError, match="Save it again as UTF-8"):
        load_house(saved("The Copper Pot", "Café", "cp1252"))


def test_check_prints_the_week_and_the_owners_words_as_written(saved):
    result = CliRunner().invoke(check, [str(saved("The Copper Pot", "[/red]Pot :smile:"))])
    assert "facts.location" in result.stderr  # renamed, but still at the sample's address
    assert "[/red]Pot :smile:" in result.output
    rows = [line.split() for line in result.output.splitlines()]
    assert ["Monday", "closed", "nobody"] in rows
    assert "Warning" not in result.output


def test_check_reads_the_house_that_is_set(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    result = CliRunner().invoke(check, env={"PENNY_HOUSE": str(LARGE_HOUSE)})
    assert "Harbor Hall" in result.output
    assert "2027-12-31" in result.output


def test_check_warns_of_what_is_seldom_meant(saved):
    output = CliRunner().invoke(check, [str(saved("spare_seats = 2", "spare_seats = 0"))]).output
    assert "never book a party of 1, 3 or 5" in output
    output = CliRunner().invoke(check, [str(saved('"20:30"', '"20:45"'))]).output
    assert "the last seating is at 8:30 PM" in output


def test_no_break_spaces_are_spaces(saved):
    assert load_house(saved(" ", "\xa0")).model_dump() == load_house(None).model_dump()


def test_check_fails_on_a_bad_file(saved):
    result = CliRunner().invoke(check, [str(saved("T1 = 2", "T1 = 0"))])
    assert result.exit_code == 1
    assert "tables.T1: must be at least 1" in result.stderr
