"""Which house is in force, when files are broken, stale or someone else's."""

from datetime import time
from pathlib import Path

import pytest
from click.testing import CliRunner

from pennyhost.book.staff import closing
from pennyhost.book.upkeep import house_file as house_files
from pennyhost.book.upkeep.house_file import HouseWatch, take_up
from pennyhost.cli.doctor.house_checks import house_findings
from pennyhost.cli.main import penny
from pennyhost.house.file import HouseError
from pennyhost.ledger.houses import HOUSES
from pennyhost.ledger.inbox import INBOX
from pennyhost.settings.model import SettingsError
from tests.house.test_changing import add, do
from tests.restaurant import FRIDAY, book_by_phone, rows

TYPO = ("dining_minutes = 90", "dining_minutes = ninety")


@pytest.fixture(autouse=True)
def no_wait(monkeypatch):
    monkeypatch.setattr(house_files, "SETTLE_SECONDS", 0)


@pytest.fixture
def named(house_file):
    return lambda name, *more: house_file(("The Copper Pot", name), *more)


@pytest.fixture
def serve(as_command):
    def start(**settings):
        book = as_command(**settings)
        watch = HouseWatch(book)
        watch.start()
        return book, watch

    return start


def save(setting, old, new):
    file = Path(setting["PENNY_HOUSE"])
    file.write_text(file.read_text().replace(old, new))


def name(book):
    with book.read() as uow:
        assert uow.house is book.settings.house
        return uow.house.name


def warnings(book):
    return [item.body for item in rows(book, INBOX, "kind = 'house_file'")]


@pytest.mark.both_engines
def test_a_server_with_an_older_file_follows_the_book_and_never_undoes_it(serve, named):
    old, old_watch = serve(**named("One"))
    new, new_watch = serve(**named("Two"))
    for watch in (old_watch, new_watch) * 2:
        watch.look()
    assert (name(old), name(new), len(rows(new, HOUSES))) == ("Two", "Two", 2)
    [warning] = warnings(new)
    assert "is an earlier version" in warning


@pytest.mark.both_engines
def test_starting_on_an_earlier_file_chooses_it_only_where_there_is_one_machine(
    serve, named, engine_name
):
    summer = named("Summer")
    serve(**summer), serve(**named("Winter"))
    book, watch = serve(**summer)
    assert name(book) == ("Summer" if engine_name == "sqlite" else "Winter")
    save(summer, "", "")
    watch.look()
    assert (name(book), warnings(book)) == ("Summer", [])


def test_an_edit_can_be_taken_back(serve, named):
    book, watch = serve(**(file := named("One")))
    for old, new in [("One", "Two"), ("Two", "One")]:
        save(file, old, new)
        watch.look()
        assert name(book) == new


def test_a_file_that_is_still_being_written_is_not_taken(serve, named, monkeypatch):
    book, watch = serve(**(file := named("One")))
    save(file, "One", "Half")
    monkeypatch.setattr(house_files, "sleep", lambda _: save(file, "Half", "Whole"))
    watch.look()
    assert name(book) == "One"


def test_a_book_restored_from_before_an_edit_takes_it_again(serve, named):
    book, watch = serve(**(file := named("One")))
    save(file, "One", "Two")
    watch.look()
    book.write("test", lambda uow: uow.tx.run("DELETE FROM houses WHERE id > 1"))
    assert name(book) == "One"
    watch.look()
    assert name(book) == "Two"


def test_the_sample_never_replaces_the_owners_house(serve, named):
    serve(**named("Luigi's"))
    book, _ = serve()
    assert name(book) == "Luigi's"
    assert "PENNY_HOUSE is not set" in warnings(book)[0]


def test_a_command_takes_an_edit_of_the_books_own_file_and_no_other(
    serve, as_command, named, caplog
):
    serve(**(own := named("One")))
    for other in ({}, named("Another")):
        take_up(book := as_command(**other))
        assert (name(book), warnings(book)) == ("One", [])
    assert "This book is kept under" in caplog.text
    save(own, "One", "Two")
    take_up(book := as_command(**own))
    assert name(book) == "Two"


def test_only_a_server_gives_a_house_to_an_older_book(book):
    book.write("test", lambda uow: uow.tx.run("DELETE FROM houses"))
    add(book)
    take_up(book)
    assert rows(book, HOUSES) == []


@pytest.mark.both_engines
def test_staff_hear_of_a_typo_once_and_until_it_is_mended(serve, named):
    book, watch = serve(**(file := named("One")))
    save(file, *TYPO)
    watch.look(), watch.look(), serve(**file)
    [warning] = warnings(book)
    assert "dining_minutes = ninety" in warning
    assert name(book) == "One"
    save(file, *TYPO[::-1])
    watch.look()
    assert warnings(book) == []


@pytest.mark.parametrize("harm", [lambda file: file.write_text("name ="), Path.unlink])
def test_a_worker_starts_on_the_last_good_house(serve, open_line, named, harm):
    file = named("Rules", ('"US"', '"GB"')) | {"PENNY_HOST_NUMBER": "020 7946 0018"}
    serve(**file)
    harm(Path(file["PENNY_HOUSE"]))
    line = open_line(**file)
    call, code = book_by_phone(line)
    assert code
    assert "Thanks for calling Rules" in str(call.swml)
    assert line.settings.host_number == "+442079460018"


def test_with_no_good_house_at_all_a_server_says_what_is_wrong(serve, named):
    with pytest.raises(HouseError, match="ninety"):
        serve(**named("One", TYPO))


def test_a_transfer_can_never_be_made_to_ring_penny(serve, named):
    file = named("One") | {"PENNY_HOST_NUMBER": "+12125550100"}
    book, watch = serve(**file)
    save(file, "# own_numbers", "own_numbers")
    watch.look()
    assert not book.settings.house.own_numbers
    assert "would ring Penny again" in warnings(book)[0]
    serve(**file | {"PENNY_HOST_NUMBER": ""})
    with pytest.raises(SettingsError, match="would ring Penny again"):
        serve(**file)


@pytest.mark.sqlite_only
@pytest.mark.parametrize("kept", [True, False])
def test_a_typo_stops_no_backup_or_export_but_fails_the_check(
    serve, named, database, kept, tmp_path, monkeypatch
):
    book, _ = serve(**(file := named("One")))
    code = add(book).code
    if not kept:
        book.write("test", lambda uow: uow.tx.run("DELETE FROM houses"))
    save(file, *TYPO)
    monkeypatch.chdir(tmp_path)
    backup, export, check = (
        CliRunner().invoke(penny, [command], env=database | file)
        for command in ("backup", "export", "check")
    )
    assert (backup.exit_code, export.exit_code, check.exit_code) == (0, 0, 1)
    assert code in export.stdout


def test_a_text_that_this_penny_cannot_read_gives_way_to_the_file(serve, named):
    book, _ = serve(**(file := named("One")))
    book.write("test", lambda uow: HOUSES.update(uow.tx, 1, text="new_key = 1", digest="new"))
    book, _ = serve(**file)
    assert (name(book), len(rows(book, HOUSES))) == ("One", 2)


def test_the_doctor_says_how_the_file_and_the_book_stand(serve, named):
    def findings():
        with book.read() as uow:
            return "\n".join(f"{level} {words}" for level, words in list(house_findings(uow))[1:])

    book, watch = serve(**(file := named("One")))
    add(book), add(book, name="Ben"), do(book, closing.block, FRIDAY, ["T8"], time(17), time(18))
    assert findings() == ""
    save(file, "T8 = 6", "")
    assert findings().startswith("note The book has yet to take")
    watch.look()
    assert "note The house does not fit 1 booking." in findings()
    assert "FAULT A table is gone from under 1 block." in findings()
    save(file, *TYPO)
    assert findings().startswith("FAULT The house file is not in force.")


def test_callers_hear_a_saved_file_with_no_restart(open_line, named, monkeypatch):
    monkeypatch.setattr(house_files, "LOOK_EVERY_SECONDS", 0.02)
    line = open_line(**(file := named("One")))
    save(file, "One", "Two")
    assert any("Thanks for calling Two" in str(line.platform.dial().swml) for _ in range(3000))
