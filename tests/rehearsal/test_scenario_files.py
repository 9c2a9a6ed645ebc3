import re
from pathlib import Path

import pytest

from pennyhost.house.file import LARGE_HOUSE
from pennyhost.rehearsal.scenarios.play import prepare
from pennyhost.rehearsal.scenarios.scenario import SHIPPED, ScenarioError, load_scenario

SAMPLE = SHIPPED / "cancel.toml"
TEXT = SAMPLE.read_text()


@pytest.mark.parametrize(
    ("old", "new", "problem"),
    [
        ('"ordinary"', '"rude"', "kind: must be 'ordinary', 'muddled' or 'manipulative'"),
        ("says =", "say =", "Did you mean 'says'?"),
        ("read_back", "readback", "answers.readback: is not one of party_size,"),
        ("[answers]", '[answers]\ncaller = "x"', "answers.caller: belongs at the top"),
        ("date = 2027-03-05", 'date = "3/5/2027"', "booked[1].date: '3/5/2027' is not a date"),
        ("date = 2027-03-03", "date = 9999-12-31", "date: 9999-12-31 is not between"),
        ('"19:00"', '"19:10"', "booked[1]: The Copper Pot has no seating on Friday 2027-03-05"),
        ("party_size = 4", "party_size = 40", "booked[1]: no table is left for 40"),
        ("party_size = 4", 'party_size = "four"', "booked[1].party_size: must be a whole number"),
        ("+15555550123", "0123", "booked[1].phone: '0123' is not a whole phone number"),
        ('"K7QP4M"\ndate', '"OOPS"\ndate', "booked[1].code: 'OOPS' is not 6 characters"),
        ('"K7QP4M"\nstatus', '"K7QP4N"\nstatus', "after.bookings[1].code: no [[booked]] has"),
        ('code = "K7QP4M"\nstatus', "status", "after.bookings[1].code: is missing"),
        ("party_size = 4", 'party_size = 4\narea = "roof"', "has no area called 'roof'"),
        ("status =", 'area = "roof"\nstatus =', "after.bookings[1].area: The Copper Pot has no"),
        ("party_size = 4", 'party_size = 4\nconfirmation = "1"', "only for a booking with source"),
        ("[[after.b", '[after]\nrequests = "cake"\n[[after.b', "requests[1]: must be 'late',"),
        ("[[booked]]", "[booked]", "booked: must be headed [[booked]]"),
        (TEXT[TEXT.index("[[after") :], "", "after: is missing. For a call that"),
        ('"ordinary"', "\u201cordinary\u201d", "Use straight quotes"),
        ("kind", 'caller = "me"\nkind', "caller: 'me' is not a whole phone number"),
        ('"ordinary"', "[" * 5000, "too long or nested too deeply"),
        ("es = ", "fr = ", "says[1]: 'fr' is not a language that Penny speaks"),
        ("status =", 'language = "fr"\nstatus =', "language: 'fr' is not one of en, es"),
        ("# Has", "#" * 300_000, "larger than 256 KB"),
    ],
    ids=lambda text: text[:20],
)
def test_a_mistake_is_named_by_its_key(tmp_path, old, new, problem):
    assert old in TEXT
    path = tmp_path / "mine.toml"
    path.write_text(TEXT.replace(old, new, 1), encoding="utf-8")
    with pytest.raises(ScenarioError, match=re.escape(problem)):
        prepare(path, "")


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_file_saved_on_windows_reads_the_same(tmp_path, encoding):
    path = tmp_path / "mine.toml"
    path.write_text(TEXT.replace('"19:00"', '"7 PM"'), encoding=encoding, newline="\r\n")
    assert load_scenario(path) == load_scenario(SAMPLE)


def test_only_a_restaurants_own_scenarios_are_played_in_its_house(tmp_path):
    path = tmp_path / "mine.toml"
    path.write_text(TEXT)
    assert prepare(SAMPLE, str(LARGE_HOUSE)).house.name == "The Copper Pot"
    assert prepare(path, str(LARGE_HOUSE)).house.name != "The Copper Pot"


def test_a_language_that_the_scenario_or_its_house_lacks_is_named(tmp_path):
    path = tmp_path / "mine.toml"
    path.write_text(TEXT, encoding="utf-8")
    with pytest.raises(ScenarioError, match="speaks Spanish, which is not in the house's"):
        prepare(path, str(LARGE_HOUSE), "es")
    path.write_text(re.sub(r'\{ en = ("[^"]*").*\}', r"\1", TEXT))
    assert prepare(path, "").language == "en"
    with pytest.raises(ScenarioError, match=r"says\[1\]: is not given in Spanish"):
        prepare(path, "", "es")


def test_the_manuals_example_can_be_played(tmp_path):
    manual = (Path(__file__).parents[2] / "docs/developers/rehearsing.md").read_text()
    path = tmp_path / "mine.toml"
    path.write_text(re.search(r"```toml\n(.*?)```", manual, re.S)[1])
    assert prepare(path, "").scenario.after.needs_action
