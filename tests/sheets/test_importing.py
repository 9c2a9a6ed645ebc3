"""What an import leaves in the book, and what an export takes out."""

import json
import os
import signal
import subprocess
import sys
from collections import Counter
from datetime import time

import pytest

from pennyhost.book import entries, placing, short_writes
from pennyhost.book.importing import batching, commit, row_bookings
from pennyhost.book.importing.matching import mark
from pennyhost.book.importing.plan import MOST_AHEAD_IN_A_NIGHT, MOST_IN_A_NIGHT
from pennyhost.book.importing.taking_back import take_back
from pennyhost.book.terms import Terms
from pennyhost.book.upkeep import forgetting
from pennyhost.imports.remarks import SheetError
from pennyhost.ledger import imports
from pennyhost.ledger.bookings import HISTORY
from pennyhost.ledger.imports import reference
from pennyhost.ledger.inbox import INBOX
from pennyhost.ledger.outbox import OUTBOX
from pennyhost.seating.floor import Plan
from tests.restaurant import CALLER, FRIDAY, book_by_phone, ring_and_verify, rows
from tests.sheets.files import bring, exported, exported_rows, load, one, past

AWKWARD = ["=1+1", "+cmd", "-2", "@SUM(A1)", "\tTab", " =1", "'t Hart", "'=x", "''-x", 'A "B", C']


def enter(book, name="Ada Okafor", day=FRIDAY, tables=("T4",), **columns):
    terms, plan = Terms(day, time(19, 30), 4, name), Plan(tables, {})
    return book.write(
        "stand", lambda uow: entries.enter(uow, terms, plan, source="stand", **columns)
    )


def change_everything(book):
    [booking] = rows(book)
    terms = Terms(FRIDAY.replace(day=9), time(18), 2, "Ben Ito")
    book.write("stand", lambda d: entries.change(d, booking, terms, Plan(("T1",), {}), phone=""))


@pytest.mark.both_engines
def test_a_future_row_gets_a_table_and_a_history(book):
    assert bring(book, {"phone": CALLER}).summary == "Imported 1 booking, 1 of them still to come."
    [booking], [event] = rows(book), rows(book, HISTORY)
    assert (booking.status, booking.tables, booking.source) == ("booked", ("T4",), "import")
    assert (booking.phone, booking.phone_called, booking.text_to) == (CALLER, False, "")
    assert (event.booking_id, event.actor, event.what) == (booking.id, "import", "booked")


def test_past_rows_skip_the_rules(book):
    bring(book, {"date": "2027-03-01", "time": "11:10 AM", "size": "40", "table": "Garden"})
    assert [(b.status, b.tables) for b in rows(book)] == [("finished", ("Garden",))]
    assert not rows(book, INBOX)


def test_rows_that_do_not_fit_are_kept_and_flagged_as_the_dry_run_foretold(book):
    file = [{"name": f"Six {n}", "size": "6"} for n in range(3)]
    file += [{"date": "2027-03-08"}, {"name": "Ben", "time": "17:10"}]
    dry = bring(book, *file, dry_run=True)
    assert not rows(book)
    report = bring(book, *file)
    assert (report.misfits, report.remarks) == (3, dry.remarks)
    assert "Does not fit. The house is closed that day (row 5)." in report.remarks
    assert len(rows(book)) == 5
    assert sorted(i.name for i in rows(book, INBOX, "kind = 'misfit'")) == [
        "Ada Okafor",
        "Ben",
        "Six 2",
    ]


def test_a_night_past_the_limit_is_refused(book):
    with pytest.raises(SheetError, match="expected on 2027-03-05"):
        bring(book, *[{}] * (MOST_AHEAD_IN_A_NIGHT + 1))
    with pytest.raises(SheetError, match="rows are for 2026-03-06"):
        bring(book, *[{"date": "2026-03-06"}] * (MOST_IN_A_NIGHT + 1))


def test_one_bad_row_stops_them_all(book):
    with pytest.raises(SheetError):
        bring(book, {}, {"size": "many"})
    assert not rows(book)


@pytest.mark.both_engines
@pytest.mark.parametrize("code", ["", "K7QP4M", "OT-1001"])
def test_nothing_is_added_twice_whatever_has_changed(book, code):
    row = {"code": code, "phone": CALLER}
    bring(book, row)
    own = exported(book)
    change_everything(book)
    book.write("stand", lambda uow: entries.cancel(uow, rows(book)[0]))
    before = rows(book)
    for report in (bring(book, row), load(book, own), load(book, exported(book))):
        assert (report.added, report.updated, report.already + report.left) == (0, 0, 1)
    assert rows(book) == before


def test_a_booking_made_here_is_known_without_its_code(book):
    enter(book, phone=CALLER)
    assert not bring(book, {"name": "ADA  OKAFOR"}).added
    assert not bring(book, {"phone": CALLER, "code": "OT-1"}).added
    assert bring(book, {"phone": "+15555550199"}).added == 1


def test_rows_that_look_alike_are_each_a_booking(book):
    report = bring(book, {}, {})
    assert report.added == 2
    assert "looks like an earlier one is its own booking (row 3)" in report.remarks[0]
    assert rows(book, INBOX, "kind = 'duplicate'")
    assert [bring(book, *[{}] * n).added for n in (2, 3, 1)] == [0, 1, 0]


def test_codes_tell_lookalikes_apart(book):
    report = bring(book, {"code": "1"}, {"code": "1"})
    assert (report.added, "exact repeat" in report.remarks[0]) == (1, True)
    assert bring(book, {"code": "2"}).added == 1


def test_a_code_is_kept_or_else_noted(book):
    enter(book, "Cy Young", FRIDAY.replace(day=6), code="CCCCCC")
    file = [{"code": c, "name": f"G {n}"} for n, c in enumerate(["k7qp4m", "OT-1", "CCCCCC"])]
    bring(book, *file)
    assert [(b.code in ("K7QP4M", "CCCCCC"), b.notes) for b in rows(book)[1:]] == [
        (True, ""),
        (False, "Old code: OT-1"),
        (False, "Old code: CCCCCC"),
    ]
    assert not bring(book, *file).added


def test_a_code_taken_after_the_check_is_noted(book):
    def take_it(stage, *_):
        if stage == "Finding tables":
            enter(book, "Cy Young", code="K7QP4M")

    bring(book, {"code": "K7QP4M"}, progress=take_it)
    assert [(b.notes, b.tables) for b in rows(book)] == [
        ("", ("T4",)),
        ("Old code: K7QP4M", ("T5",)),
    ]


@pytest.mark.both_engines
def test_two_imports_at_once_add_a_file_once(book, open_book):
    def the_other_gets_there_first(stage, *_):
        if stage == "Finding tables":
            bring(open_book(), {})

    assert not bring(book, {}, progress=the_other_gets_there_first).added
    assert len(rows(book)) == 1


@pytest.mark.both_engines
def test_an_import_that_a_forgetting_drops_starts_again_and_leaves_no_batch(book, monkeypatch):
    monkeypatch.setattr(short_writes, "TURN_SECONDS", 0)
    forgotten = []

    def forget(stage, *_):
        if stage == "Saving" and not forgotten:
            forgotten.append(book.write("x", lambda uow: imports.forget(uow.tx, [], CALLER)))

    assert load(book, past(50), progress=forget).added == len(rows(book)) == 50
    assert forgotten and not rows(book, imports.BATCHES)


KILLED = """
import os, sys
from pennyhost.cli.main import penny
from pennyhost.book import short_writes
from pennyhost.book.importing import batching, commit, row_bookings
from pennyhost.ledger import imports
module, name = (imports.BATCHES, "add") if sys.argv[1] == "queue" else (row_bookings, "enter")
real, seen = getattr(module, name), []
def dying(*given):
    real(*given)
    seen.append(given)
    if len(seen) == 3:
        os.kill(os.getpid(), int(sys.argv[2]))
setattr(module, name, dying)
short_writes.TURN_SECONDS, batching.BATCH_ROWS = 0, 10
penny(["import", "-"])
"""


@pytest.mark.both_engines
@pytest.mark.parametrize(
    ("during", "stop", "left"),
    [("queue", signal.SIGKILL, 0), ("enter", signal.SIGKILL, 50), ("enter", signal.SIGINT, 50)],
)
def test_a_killed_import_leaves_all_or_nothing(
    book, database, clock, tmp_path, monkeypatch, during, stop, left
):
    killed = subprocess.run(
        [sys.executable, "-c", KILLED, during, str(int(stop))],
        input=past(50),
        env={"PYTHONPATH": os.pathsep.join(sys.path)} | database,
        cwd=tmp_path,
    )
    assert killed.returncode == (-stop if stop == signal.SIGKILL else 0)
    monkeypatch.setattr(commit, "STALLED_SECONDS", 0)
    clock.advance(days=36500)  # the other process went by the real clock
    commit.tend_imports(book)
    assert len(rows(book)) == len(rows(book, HISTORY)) == left
    with book.read() as uow:
        assert not uow.tx.rows("SELECT 1 FROM import_batches")
    assert load(book, past(50)).added == 50 - left


@pytest.mark.both_engines
def test_a_batch_that_format_1_left_queued_is_finished_and_known_again(book):
    row = one(code="OT-1", phone=CALLER)
    terms = ["2027-03-05", "19:30", 1804293000, 1804298400, 4, "Ada Okafor", "ada okafor"]
    rest = [CALLER, "Old code: OT-1", "T5", "", mark(row), reference("OT-1")]
    # As format 1 worked them out, so they must never change.
    assert rest[-2:] == [9026441052153218, 8643878650692044019]
    batch = json.dumps([["K7QP4M", "booked", *terms, *rest]])
    insert = "INSERT INTO import_batches (bookings) VALUES (:batch)"
    book.write("import", lambda uow: uow.tx.run(insert, batch=batch))
    assert bring(book, {"code": "OT-1", "phone": CALLER}).already == 1
    [b] = rows(book)
    assert (b.starts, b.ends, b.tables, b.notes) == (*terms[2:4], ("T5",), rest[1])
    assert bring(book, {"code": "OT-1", "time": "18:00"}).updated == 1


def test_a_long_batch_of_format_1_goes_in_over_several_turns(book, monkeypatch):
    monkeypatch.setattr(short_writes, "TURN_SECONDS", 0)
    terms = ["", "finished", "2026-03-06", "19:30", 0, 0, 2]
    batch = json.dumps([[*terms, f"G {n}", "", "", "", "", "", n, 0] for n in range(50)])
    book.write("import", lambda uow: imports.BATCHES.add(uow.tx, imports.Batch(0, batch)))
    after_each_turn = []
    commit.finish_import(book, lambda *_: after_each_turn.append(len(rows(book))))
    assert after_each_turn == [20, 40, 50]
    assert [b.name for b in rows(book)] == [f"G {n}" for n in range(50)]


def test_no_write_looks_over_more_nights_than_one_row_needs(book, monkeypatch):
    monkeypatch.setattr(short_writes, "TURN_SECONDS", 0)
    writes = []
    monkeypatch.setattr(row_bookings, "review_fit", lambda uow, day: writes.append(uow))

    def most_in_a_write(work):
        writes.clear()
        work()
        return max(Counter(map(id, writes)).values())

    spread = [{"date": f"2027-03-{day}", "ref": f"R-{day}"} for day in range(10, 15)]
    moved = [row | {"date": "2027-03-20"} for row in spread]
    assert most_in_a_write(lambda: bring(book, *spread)) == 1
    assert most_in_a_write(lambda: bring(book, *moved)) == 2
    assert most_in_a_write(lambda: take_back(book, 2)) == 2
    assert most_in_a_write(lambda: take_back(book, 1)) == 1
    assert rows(book) == []


def test_a_call_books_in_the_middle_of_an_import(line, open_book, monkeypatch):
    monkeypatch.setattr(short_writes, "TURN_SECONDS", 0)
    monkeypatch.setattr(batching, "BATCH_ROWS", 10)
    codes = []

    def ring(stage, done, total):
        if stage == "Writing" and done and not codes:
            codes.append(book_by_phone(line)[1])

    load(open_book(), past(40), progress=ring)
    assert len(rows(line.book)) == 41
    assert 0 < [b.code for b in rows(line.book)].index(codes[0]) < 40


@pytest.mark.both_engines
@pytest.mark.parametrize("format_1", [False, True])
def test_an_old_confirmation_number_finds_its_booking_as_it_is_said(book, format_1):
    def found(number):
        with book.read() as uow:
            return [booking.name for booking in imports.with_confirmation(uow.tx, number)]

    codes = ["ot-10234", "#2109876543", "R 2027 118", "AB-123", *["ONLINE"] * 4]
    bring(book, *({"code": code, "name": f"G {n}"} for n, code in enumerate(codes)))
    if format_1:
        as_released = "UPDATE imported SET import_id = 0, confirmation = NULL"
        book.write("x", lambda uow: uow.tx.run(as_released))
    assert list(map(found, ["ot10234", "2109876543", "R2027118"])) == [["G 0"], ["G 1"], ["G 2"]]
    assert found("OT10235") == found("AB123") == found("ONLINE") == []
    forgetting.forget(book, forgetting.traces_of(book, None, rows(book)[0].id))
    assert found("OT10234") == []


def test_the_sample_runs_from_the_first_night_to_the_last(book):
    file = [{"date": f"2026-05-{n % 28 + 1:02}", "name": f"G {n}"} for n in range(5, 60)]
    report = bring(book, {"time": "7:30"}, *file, dry_run=True)
    assert (str(report.first), report.last, len(report.new)) == ("2026-05-01", FRIDAY, 12)
    assert report.new[0].now.day == report.first
    place, _, last = report.new[-1]
    assert (place, Terms.of(last)) == ("Row 2", Terms(FRIDAY, time(19, 30), 4, "Ada Okafor"))
    assert (last.status, last.tables) == ("booked", ("T4",))


def test_an_imported_guest_can_ring_but_is_not_texted(line):
    bring(line.book, {"code": "K7QP4M", "phone": CALLER})
    call = ring_and_verify(line, "K7QP4M")
    call.use("confirm_cancel", revision=call.use("request_cancel").event["revision"])
    assert [(b.status, b.text_to) for b in rows(line.book)] == [("cancelled", "")]
    assert not rows(line.book, OUTBOX)


@pytest.mark.both_engines
def test_an_export_survives_a_round_trip_and_runs_no_formula(
    book, open_book, tmp_path, monkeypatch
):
    monkeypatch.setattr(imports, "EXPORT_PAGE", 3)
    statuses = ["booked", "seated", "finished", "no_show", "cancelled"] * 2
    for n, (text, status) in enumerate(zip(AWKWARD, statuses, strict=True)):
        day, tables = FRIDAY.replace(month=2, day=n + 1), ("T4", "T5" if n else "A+B")
        enter(book, text, day, tables, notes=f"{text}\nZoë; 李", status=status, phone=CALLER)
    enter(book, tables=("T6",))
    for row in exported_rows(book):
        assert row.pop("phone") in (CALLER, "")
        assert not any(cell.lstrip(" ").startswith(tuple("=+-@\t\r")) for cell in row.values())
    other = open_book(PENNY_DATABASE_URL="", PENNY_DB_PATH=str(tmp_path / "other.sqlite3"))
    load(other, exported(book))
    assert exported(other) == exported(book)
    assert {(b.code, b.name, b.notes, b.tables) for b in rows(other)} == {
        (b.code, b.name, b.notes, b.tables) for b in rows(book)
    }
    assert not load(book, exported(book)).added


def test_an_export_leaves_out_holds_and_blocks(book):
    terms, plan = Terms(FRIDAY, time(19), 2, "Ada"), Plan(("T1",), {})
    for columns in ({"status": "blocked"}, {"status": "held", "expires": 2**40}):
        book.write("x", lambda uow, c=columns: placing.place(uow, terms, plan, source="x", **c))
    assert (
        exported(book)
        == b"code,date,time,party_size,name,phone,status,tables,notes,area,language\n"
    )


@pytest.mark.parametrize("hours", [(7, 9, 10, 11), (12, 1, 0)])
def test_an_export_with_no_time_after_noon_comes_back_the_same(book, open_book, tmp_path, hours):
    for hour in hours:
        terms, plan = Terms(FRIDAY.replace(month=2), time(hour), 2, "Al"), Plan(("T1",), {})
        book.write("stand", lambda d, t=terms, p=plan: entries.enter(d, t, p, source="stand"))
    other = open_book(PENNY_DATABASE_URL="", PENNY_DB_PATH=str(tmp_path / "other.sqlite3"))
    load(other, exported(book))
    assert exported(other) == exported(book)


def test_a_row_typed_below_an_export_is_read_by_the_seatings(book):
    load(book, exported(book) + b",2027-03-05,07:30,2,Al,,,,,")
    assert rows(book)[0].time == time(19, 30)


def test_an_imported_booking_is_given_no_code_that_spells_a_word(book, monkeypatch):
    drawn = iter(["FAT347", "K7QP4M"])
    monkeypatch.setattr("pennyhost.book.codes.random_code", lambda: next(drawn))
    bring(book, {})
    assert [booking.code for booking in rows(book)] == ["K7QP4M"]
