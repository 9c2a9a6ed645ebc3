"""What the forms do to the house and to its bookings."""

import re
import tomllib
from datetime import date, time
from html import unescape

import pytest

from pennyhost.book.staff import closing
from pennyhost.book.upkeep.reworking import catch_up
from pennyhost.hoststand.house_entries import changed, entries
from pennyhost.hoststand.house_sections import SECTIONS
from pennyhost.house.file import DEFAULT_HOUSE, LARGE_HOUSE, parse_house
from pennyhost.house.rules import House
from pennyhost.house.toml_writing import rewritten
from pennyhost.ledger.inbox import INBOX
from tests.house_page.test_questions import ask, listed
from tests.restaurant import FRIDAY, HOST_NUMBER, OKAFOR, book_by_phone, booked, rows
from tests.stand.visits import add, reread

BRUNCH = {"name": "brunch", "days": ["sun"], "first_seating": "10:00", "last_seating": "13:00"}


def test_every_key_of_the_house_has_an_input():
    schema = House.model_json_schema()

    def keys(of):
        model = re.search(r"\$defs/(\w+)", str(schema["properties"][of]))
        return schema["$defs"][model[1]]["properties"] if model else [""]

    offered = {
        (section.key, "" if section.shape == "named" else field.key)
        if section.key and field.key != "topics"
        else (field.key, "")
        for section in SECTIONS.values()
        for field in section.fields
    }
    assert offered == {(top, key) for top in schema["properties"] for key in keys(top)}


def test_what_a_form_shows_reads_back_as_the_same_house():
    text = LARGE_HOUSE.read_text()
    house = parse_house(text, LARGE_HOUSE)
    for section in SECTIONS.values():
        for entry in entries(house, section)[-1:] if section.shape != "named" else ():
            blank = entry._replace(values={key: [] for key in entry.values}, name="")
            again = parse_house(changed(text, house, blank, entry.values).text, LARGE_HOUSE)
            assert again.model_dump() == house.model_dump()


ODD = """\
name = 'x' # one
booking.largest_party = 6 # two
booking.days_ahead = 3
tables = { T1 = 2, "T 2" = 4 } # three
joins = [
  { tables = ["T1", "T 2"], seats = 6 },
]
[[services]] # four
name = "a"
[services.dining_minutes]
2 = 60

# five
[[host_stand]]
opens = 16:00:00

# six
[[services]]
name = "b"

# seven
[facts]
a = '''b''' # eight"""


@pytest.mark.parametrize(
    "edit",
    [
        lambda d: d["booking"].update(largest_party=4, walk_in_only=["T1"]),
        lambda d: d.update(tables={"é.1": 3, "T 2": 4}, closed=[FRIDAY]),
        lambda d: d.update(tables={"T1": 2, "T 2": 4, "T3": 2}, links={"a": '"\\\n[x]'}),
        lambda d: d["joins"].append({"tables": ["a", "b"], "seats": 2}),
        lambda d: d["services"][0].update(dining_minutes=90, days=["mon"]),
        lambda d: d["services"][0].update(dining_minutes={"4": 90}, days=["mon"]),
        lambda d: d["services"].append({"name": "c", "dining_minutes": {"2": 5}}),
        lambda d: d["services"].pop(),
        lambda d: d.pop("host_stand"),
        lambda d: d.pop("joins"),
        lambda d: d.update(facts={"z": "b"}, web={}),
    ],
)
def test_any_layout_of_the_file_takes_a_change_and_keeps_its_comments(edit):
    edit(data := tomllib.loads(ODD))
    text = rewritten(ODD, data)
    assert tomllib.loads(text) == data
    assert sorted(re.findall("# .*", text)) == sorted(re.findall("# .*", ODD))


def test_a_save_changes_only_its_own_lines(owner, file):
    owner.change("rules", days_ahead="60")
    owner.change("tables", "T2", name="Window")
    wanted = DEFAULT_HOUSE.read_text().replace("ahead = 30", "ahead = 60").replace("T2", "Window")
    assert file.read_text().partition("\n")[2] == wanted


def test_each_mistake_is_beside_its_field_and_what_was_typed_stays(owner, file):
    for path, typed, key, words in [
        ("services/edit", BRUNCH | {"every_minutes": "2"}, "every_minutes", "at least 5"),
        ("services/edit", BRUNCH | {"days": []}, "days", "Tick the days"),
        ("services/edit", BRUNCH | {"name": ""}, "name", "Fill this in"),
        ("services/edit", BRUNCH | {"last_seating": "18:00"}, "first_seating", "overlaps 'dinner'"),
        ("services/edit", BRUNCH | {"dining_minutes": ["60", "2"]}, "dining_minutes", "Largest"),
        ("closed", {"closed": ["2027-05-02", "2027-05-01"]}, "closed", "must come after"),
        ("rules", {"largest_party": "seven"}, "largest_party", "whole number"),
        ("rules", {"largest_party": "7"}, "largest_party", "no table or join"),
        ("tables/edit", {"name": "P1, t1", "value": "2"}, "name", "'t1' is in use"),
        ("tables/edit", {"name": "A+B", "value": "2"}, "name", "cannot name a table"),
        ("tables/edit", {"name": "P1.5", "value": "0"}, "value", "at least 1"),
        ("joins/edit", {"tables": ["T1"], "seats": "4"}, "tables", "Tick two"),
        ("facts/edit", {"name": "Hours", "value": "Late"}, "name", "another topic"),
        ("facts/edit", {"name": "a: b", "value": "x" * 2001}, "value", "at most 2000"),
        ("restaurant", {"own_numbers": HOST_NUMBER}, "own_numbers", "Take it out"),
    ]:
        refused = owner.open(path).send(**typed)
        assert words in (refused.error(key) or ""), refused.words
        for name, value in typed.items():
            kept = [text for text in refused.fields.get(name, []) if text]
            assert kept == (value if isinstance(value, list) else [value] if value else [])
    assert "at least one service" in owner.open("services", "dinner").send(remove="").words
    assert file.read_text() == DEFAULT_HOUSE.read_text()


def test_the_bookings_that_would_stop_fitting_are_those_that_then_do(owner):
    for name, at in [("Early", "17:00"), ("Also early", "17:00"), ("Next", "18:30")]:
        add(owner.book, name, 6, at, FRIDAY)
    add(owner.book, "Late", 2, "20:30", FRIDAY)
    add(owner.book, "Fine", 2, "19:00", FRIDAY)
    form = owner.open("services", "dinner")
    review = form.send(dining_minutes=["120", ""], last_seating="20:00")
    foreseen = re.findall(r"<li><b>([^<]*)</b>, party", review.reply.text)
    assert (foreseen, rows(owner.book, INBOX)) == (["Next", "Late"], [])
    assert "dinner 5:00 PM to 8:00 PM" in review.words
    review.save()
    catch_up(owner.book)
    assert [item.name for item in rows(owner.book, INBOX)] == foreseen


@pytest.mark.both_engines
def test_a_renamed_table_takes_everything_with_it_even_during_a_call(owner):
    owner.change("joins/edit", tables=["T4", "T5"], seats="8")
    owner.change("rules", walk_in_only=["T1", "T4"])
    pinned = add(owner.book, day=FRIDAY, tables=("T4",), overrides=["Walk-in table"])
    block = owner.book.write(
        "stand", lambda u: closing.block(u, FRIDAY, ["T4"], time(17), time(18))
    )
    call = owner.line.platform.dial()
    held = call.use("start_booking", **OKAFOR | {"name": "Ben Ito"}).event
    review = owner.open("tables", "T4").send(name="Booth", value="5")
    assert "No booking stops fitting" in review.words
    review.save()
    owner.change("tables", "T5", name="Nook")
    house = owner.house
    assert (house.joins[0].tables, house.booking.walk_in_only) == (
        ("Booth", "Nook"),
        {"T1", "Booth"},
    )
    assert reread(owner.book, pinned).tables == reread(owner.book, block).tables == ("Booth",)
    assert call.use("confirm_booking", revision=held["revision"]).event["code"]
    catch_up(owner.book)
    assert rows(owner.book, INBOX) == []
    review = owner.open("tables", "Booth").send(remove="")
    assert "Removed join" in review.words
    review.save()
    assert (owner.house.joins, owner.house.booking.walk_in_only) == ((), {"T1"})


def test_a_version_says_what_it_changed_and_can_be_brought_back(owner, file):
    owner.change("closed", closed=["2027-12-24", "2027-12-26", "", ""])
    assert owner.house.closed == {date(2027, 12, day) for day in (24, 25, 26)}
    owner.change("services/edit", **BRUNCH)
    listing = owner.open("versions").words
    assert "at the stand Added service “brunch” now Sun · 10:00 AM to 1:00 PM In force" in listing
    review = owner.press("versions/1")
    assert "Removed service “brunch”" in review.words
    review.save()
    assert (owner.house.closed, len(owner.house.services)) == (set(), 1)
    assert file.read_text().endswith(DEFAULT_HOUSE.read_text())


def test_an_answer_becomes_a_fact_and_stays_text(owner):
    ask(owner.book, ("a", "Is there a <b>corkage</b> fee?", "Any jobs?"), ("b", "b corkage fee"))
    home = owner.open()
    assert "<b>corkage" not in home.reply.text
    jobs, corkage = [2], re.search(r"asked=(\d+)", home.reply.text)[1]
    answer = '<script>"${call.from}" = 20 \\ </textarea>'
    review = owner.open(f"facts/edit?asked={corkage}").send(name="corkage %{x}", value=answer)
    for shown in (review, review.send(back=""), review.save(), owner.open("versions")):
        assert "<script>" not in shown.reply.text
    assert owner.house.facts["corkage %{x}"].first == answer
    assert listed(owner.book) == [(1, {"Any jobs?"})]
    owner.press("questions", asked=jobs)
    assert listed(owner.book) == []
    calls = (owner.line.platform.dial() for _ in range(3000))
    call = next(call for call in calls if "corkage" in str(call.swml))
    assert "%{x}" not in str(call.swml)
    told = call.use("house_info", topic="corkage %x")
    assert "= 20" in str(told) and "${" not in str(told)


def test_a_renamed_area_or_service_takes_everything_with_it_even_during_a_call(owner):
    owner.change("areas/edit", name="patio", tables=["T5", "T6"], by_request="yes")
    owner.change("notices/edit", say="No dogs.", areas=["patio"], services=["dinner"])
    book_by_phone(owner.line, area="patio")
    call = owner.line.platform.dial()
    held = call.use("start_booking", **OKAFOR | {"name": "Ben Ito", "area": "patio"}).event
    owner.change("areas", "patio", name="garden")
    owner.change("services", "dinner", name="supper")
    owner.change("tables", "T5", name="G1")
    [area], [notice] = owner.house.areas, owner.house.notices
    assert (area.tables, notice.areas, notice.services) == (("G1", "T6"), {"garden"}, {"supper"})
    assert call.use("confirm_booking", revision=held["revision"]).event["code"]
    catch_up(owner.book)
    assert ([b.area for b in booked(owner.book)], rows(owner.book, INBOX)) == (["garden"] * 2, [])
    assert "has no other area" in owner.open("areas", "garden").send(remove="").words


def test_web_booking_is_turned_on_and_off(owner):
    assert "/book" not in owner.open("web").words
    owner.change("web")
    assert f'<iframe src="{owner.line.settings.origin}/book"' in unescape(
        owner.open("web").reply.text
    )
    owner.change("web", embed_in="https://example.com/\r\n")
    assert owner.house.web.embed_in == ("https://example.com",)
    owner.change("web", remove="")
    assert owner.house.web is None


def test_lists_runs_and_addresses_are_taken_as_people_type_them(owner):
    owner.change("tables/edit", name="P08-p10, 7-2", value="4")
    assert list(owner.house.tables)[-4:] == ["P08", "P09", "P10", "7-2"]
    assert "12 tables and 46 seats" in owner.open("tables").words
    owner.change("areas/edit", name="patio", also_called="outside, terrace", tables=["P08"])
    assert owner.house.area_named("terrace") == "patio"
    owner.change("links/edit", name="menu", value="www.example.com/menu")
    assert owner.house.links["menu"].first == "https://www.example.com/menu"


def test_dates_are_shown_in_words_and_one_that_has_passed_is_pointed_out(owner):
    def gala(day, **more):
        times = {"first_seating": "21:00", "last_seating": "21:00"}
        return owner.open("services/edit").send(name="gala", dates=[day, ""], **times | more).words

    assert "Thu, Dec 31, 2026 has already passed" in gala("2026-12-31")
    ahead = gala("2027-12-31", opens_on="2027-11-01")
    assert "bookable from Mon, Nov 1, 2027" in ahead
    assert "already passed" not in ahead
    assert "last date, Fri, Dec 31, 2027." in gala("2027-12-31", opens_on="2028-01-01")
