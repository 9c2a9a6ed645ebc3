"""Neither the page nor the file, nor one tab nor another, silently undoes the other."""

from pathlib import Path

import pytest

from pennyhost.book.upkeep import house_file as house_files
from pennyhost.book.upkeep.house_file import HouseWatch
from pennyhost.cli import demo
from pennyhost.house.file import DEFAULT_HOUSE, LARGE_HOUSE
from pennyhost.ledger.houses import HOUSES
from tests.house_page.owner import Owner
from tests.restaurant import rows


def look(owner):
    return HouseWatch(owner.book, starting=False).compare()


def edit(file, old, new):
    file.write_text(file.read_text().replace(old, new))


def in_force(owner):
    return rows(owner.book, HOUSES)[-1].text


def test_two_tabs_and_the_file_keep_each_others_changes(owner, file):
    first, second, third = (owner.open("rules") for _ in range(3))
    review = second.send(late_minutes="20")
    first.send(days_ahead="60").save()
    edit(file, "hold_minutes = 5", "hold_minutes = 7")
    again = review.save()
    assert "Not saved yet" in again.words
    assert "Saved." in again.save().words and "saved already" in again.save().words
    rules = owner.house.booking
    assert (rules.days_ahead, rules.late_minutes, rules.hold_minutes) == (60, 20, 7)
    asked = third.send(days_ahead="90")
    assert "changed this to “60”" in asked.error("days_ahead")
    asked.send().save()
    assert (owner.house.booking.days_ahead, owner.house.booking.late_minutes) == (90, 20)
    assert file.read_text() == in_force(owner)


def test_a_form_for_one_that_has_gone_never_changes_its_namesake(owner):
    monday = {"days": ["mon"], "first_seating": "18:00", "last_seating": "19:00"}
    owner.change("services/edit", name="dinner", **monday)
    stale = owner.open("services", "dinner")
    owner.change("services", "dinner", remove="")
    assert "has been removed" in stale.send(every_minutes="15").words
    assert "no longer there" in stale.send(remove="").words
    assert [(one.days, one.every_minutes) for one in owner.house.services] == [({0}, 30)]


@pytest.mark.parametrize(("choice", "name"), [("rewrite", "Page"), ("use", "Editor")])
def test_a_file_saved_from_before_a_change_is_asked_about(owner, file, choice, name):
    in_editor = file.read_text().replace('"The Copper Pot"', '"Editor"')
    owner.change("restaurant", name="Page")
    file.write_text(in_editor)
    assert "without a change that was made at the stand" in look(owner)
    assert (owner.house.name, file.read_text()) == ("Page", in_editor)
    assert "does not match" in owner.open().words
    chosen = owner.press(f"file/{choice}")
    assert "does not match" not in (chosen.save() if choice == "use" else chosen).words
    assert (owner.house.name, file.read_text(), look(owner)) == (name, in_force(owner), "")
    assert [aside.read_text() for aside in Path().glob("*set-aside*")] == [in_editor]


def test_a_file_with_a_mistake_is_left_alone_and_stops_no_save(owner, file):
    edit(file, "= 90", "= ninety")
    assert "does not match" in owner.change("restaurant", name="Page").words
    assert owner.press("file/use").reply.status_code == 422
    edit(file, "ninety", "100")
    assert look(owner) and owner.house.name == "Page" and "= 100" in file.read_text()
    file.unlink()
    assert (look(owner), file.read_text()) == ("", in_force(owner))


def test_a_read_only_file_undoes_no_save_at_a_restart(serve, file):
    file.chmod(0o444)
    assert "It is read-only" in serve(file).change("restaurant", name="Page").words
    assert (serve(file).house.name, file.read_text()) == ("Page", DEFAULT_HOUSE.read_text())


def test_a_crash_before_the_file_is_written_is_mended_at_the_next_start(serve, file, monkeypatch):
    file.chmod(0o640)
    (link := Path("link.toml").absolute()).symlink_to(file)
    with monkeypatch.context() as crashed:
        crashed.setattr(house_files, "write_back", lambda *_: None)
        serve(link).change("restaurant", name="Page")
    assert "Page" not in file.read_text()
    assert serve(link).house.name == "Page"
    assert ("Page" in file.read_text(), file.stat().st_mode & 0o777) == (True, 0o640)
    assert link.is_symlink()


@pytest.mark.postgresql_only
def test_each_server_writes_its_own_copy(serve, house_file):
    files = [Path(house_file()["PENNY_HOUSE"]) for _ in range(2)]
    one, other = map(serve, files)
    one.change("restaurant", name="One")
    other.change("rules", days_ahead="60")
    assert (look(one), look(other), len(rows(one.book, HOUSES))) == ("", "", 3)
    assert {file.read_text() for file in files} == {in_force(one)}
    assert (one.house.name, one.house.booking.days_ahead) == ("One", 60)


@pytest.mark.parametrize("sample", ["", LARGE_HOUSE])
def test_a_sample_is_never_written_and_gives_way_to_a_file_of_the_owners(serve, sample):
    before = Path(sample or DEFAULT_HOUSE).read_text()
    saved = serve(sample).change("restaurant", name="Luigi's")
    assert "the sample restaurant's words" in saved.words or sample
    assert Path(sample or DEFAULT_HOUSE).read_text() == before
    restarted = serve(sample)
    edit(Path("house.toml"), "Luigi's", "Mario's")
    assert (look(restarted), restarted.house.name) == ("", "Mario's")


def test_practising_in_the_demo_changes_no_file_of_the_owners(file, monkeypatch):
    monkeypatch.setattr(demo, "fill", lambda book: None)
    with demo.demo_line(file) as line, Owner(line) as owner:
        owner.sign_in(line.settings.staff_password)
        assert "Saved." in owner.change("restaurant", name="Practice").words
    assert file.read_text() == DEFAULT_HOUSE.read_text()
