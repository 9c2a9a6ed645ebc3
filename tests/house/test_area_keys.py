"""Areas, seasons, notices and links, as an owner writes them and a guest names them."""

import re
from pathlib import Path

import pytest
from click.testing import CliRunner

from pennyhost.cli.check import check
from pennyhost.house.file import HouseError, parse_house
from tests.house.houses import COPPER_POT

PATIO = """
[[areas]]
name = "patio"
also_called = ["outside", "terraza"]
tables = ["T1", "T2"]
"""
LUNCH = """
[[services]]
name = "lunch"
days = ["fri"]
first_seating = "12:00"
last_seating = "13:00"
every_minutes = 30
dining_minutes = 60
"""


def house(more):
    return parse_house(COPPER_POT + more, Path("house.toml"))


def checked(tmp_path, more):
    (file := tmp_path / "house.toml").write_text(COPPER_POT + more)
    result = CliRunner().invoke(check, [str(file)], env={"COLUMNS": "200"})
    assert result.exit_code == 0, result.output
    return result.output


@pytest.mark.parametrize(
    ("more", "error"),
    [
        (PATIO.replace("T2", "T9"), "areas[1].tables: [tables] has no 'T9'"),
        (PATIO + PATIO.replace("patio", "deck"), "areas[2].tables: 'T1' is already in areas[1]."),
        (
            PATIO + PATIO.replace("patio", "Patios"),
            "areas[2].name: 'Patios' already means areas[1]",
        ),
        (PATIO.replace("patio", "Inside"), "areas[1].name: 'Inside' already means the tables"),
        (PATIO.replace("patio", "?"), "areas[1].name: '?' cannot name an area"),
        (PATIO + "[[joins]]\ntables = ['T2', 'T3']\nseats = 4", "joins[1].tables: a join stays"),
        (PATIO + "from = 2027-10-01\nuntil = 2027-04-01", "areas[1]: its season ends on 2027-04"),
        (
            PATIO + "form = 2027-05-01",
            "areas[1].form: is not a key that Penny knows. Did you mean 'from'",
        ),
        (PATIO + "from = 'May 1'", "areas[1].from: 'May 1' is not a date"),
        (PATIO + "by_request = 'maybe'", "areas[1].by_request: must be true or false"),
        (PATIO.replace("[[areas]]", "[areas]"), "areas: must be headed [[areas]]"),
        (LUNCH + "largest_party = 7", "services[2].largest_party: is above booking.largest_party"),
        (LUNCH + "until = 2027-05-01\nopens_on = 2027-06-01", "services[2].opens_on: is after"),
        (LUNCH + "until = 2027-05-07" + LUNCH + "from = 2027-05-07", "'lunch' overlaps 'lunch'"),
        ("[[notices]]\nsay = 'Hi'\nservices = 'diner'", "named 'diner'. Did you mean 'dinner'?"),
        ("[[notices]]\nsay = 'Hi'\nareas = ['patio']", "notices[1].areas: there is no area named"),
        (f"[[notices]]\nsay = '{'x' * 301}'", "notices[1].say: must be at most 300 characters."),
        (
            "[links]\nmenu = 'example.com/menu'",
            "links.menu: 'example.com/menu' is not a web address",
        ),
        ("[links]\nmenu = 'https://a.example/my menu'", "is not a web address"),
        (
            "[web]\nembed_in = ['https://a.example/book']",
            "web.embed_in: 'https://a.example/book' is",
        ),
        ("[web]\nembed_in = ['https://a.example; script-src *']", "is not a site"),
        ("[web]\nproof = 'number'", "web.proof: belongs under [booking]."),
    ],
)
def test_a_mistake_is_named_by_its_key(more, error):
    with pytest.raises(HouseError, match=re.escape(error)):
        house(more)


def test_seasons_that_share_no_weekday_do_not_overlap():
    assert len(house(f"{LUNCH}until = 2027-05-10{LUNCH}from = 2027-05-08").services) == 3


def test_the_booking_page_needs_only_its_heading():
    assert (house("").web, house("[web]").web.embed_in) == (None, ())
    assert house("[web]\nembed_in = 'HTTPS://A.example/'").web.embed_in == ("https://a.example",)


@pytest.mark.parametrize(
    ("words", "area"),
    [
        ("out on the Patio, please", "patio"),
        ("la terráza", "patio"),
        ("outside on the patio", "patio"),
        ("the patio bar", "Patio Bar"),
        ("indoors", "inside"),
        ("in the dining room", "inside"),
        ("inside, not outside", "inside"),
        ("inside rather than on the patio", "inside"),
        ("no, the patio", "patio"),
        ("not outside", None),
        ("I don\u2019t want the patio", None),
        ("anywhere but the patio or the patio bar", None),
        ("inside or outside", None),
        ("the roof", None),
        ("", None),
    ],
)
def test_an_area_in_a_guests_words(words, area):
    assert house(f"{PATIO}[[areas]]\nname = 'Patio Bar'\ntables = 'T3'").area_named(words) == area


def test_check_names_what_is_seldom_meant(tmp_path):
    notice = "[[notices]]\nsay = 'Hi'\ndates = 2027-03-08\nareas = 'patio'\nparty_from = 9"
    output = checked(tmp_path, f"{PATIO}until = 2020-09-30\n{notice}")
    assert re.findall(r"Warning: (\S+):", output) == [
        "areas[1].until",
        "notices[1].party_from",
        "notices[1].dates",
        "notices[1].areas",
    ]


def test_the_examples_for_owners_make_a_house_that_check_shows(tmp_path):
    page = (Path(__file__).parents[2] / "docs/server/house-file.md").read_text()
    output = checked(tmp_path, "\n".join(re.findall(r"```toml\n(.*?)```", page, re.DOTALL)))
    for shown in ("only by request", "until 2027-09-30", "parties up to 4", "parties of 6 or more"):
        assert shown in output
