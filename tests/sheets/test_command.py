"""`penny import` and `penny export`, as an owner types them."""

import shlex

import pytest
from click.testing import CliRunner

from pennyhost.cli.main import penny
from tests.restaurant import rows
from tests.sheets.files import SAMPLE, sheet


@pytest.fixture
def run(book, database, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return lambda line, given=None: CliRunner(env=database).invoke(penny, shlex.split(line), given)


def test_check_import_export_and_take_back(run, book):
    dry = run(f"import --dry-run {SAMPLE}").stdout
    assert "Would import 5 bookings" in dry and not rows(book)
    assert "The Copper Pot, from Fri 2026-11-06 to Sat 2026-11-21" in dry
    assert "Row 3: Fri 2026-11-06 19:30, party of 2, José Núñez, +15555550102, no_show, T1" in dry
    assert "date from 'Visit Date'" in dry and "In the notes: 'Guest Requests'" in dry
    undo = run(f"import {SAMPLE}").stdout.splitlines()[-1].partition("penny ")[2]
    assert ",2026-11-06,19:30,2,José Núñez,+15555550102,no_show,T1,,,en\n" in run("export").stdout
    assert [run(f"export --year {y}").stdout.count("\n") for y in (2025, 2026, 2027)] == [1, 6, 1]
    assert "bookings.csv: 5 added" in run("import --list").stdout
    assert run(f"{undo} --dry-run").stdout == "Would remove 5 bookings.\n"
    assert (run(undo).stdout, rows(book)) == ("Removed 5 bookings.\n", [])
    assert "taken back" in run("import --list").stdout


def test_each_question_names_the_option_that_answers_it(run, book):
    file, line = "Kl,Hlö,Name,Status,Email\n2:00,4,Al,Ok,al@example.com", "import -"
    for said, answer in [
        ("--column time=HEADER, one of: Kl, Hlö", "--column time=kl --column party_size=Hlö"),
        ("--date 2027-03-05", "--date 2026-03-06"),
        ("--am 2 or --pm 2", "--pm 2"),
        ("--status ok=STATUS", "--status OK=no_show --column notes=Email"),
    ]:
        asked = run(line, file)
        assert (asked.exit_code, said in asked.stderr, rows(book)) == (1, True, [])
        line += f" {answer}"
    assert run(line, file).exit_code == 0
    assert [(str(b.day), b.time.hour, b.status, b.notes) for b in rows(book)] == [
        ("2026-03-06", 14, "no_show", "Email: al@example.com")
    ]


@pytest.mark.parametrize(
    ("line", "said"),
    [
        ("import", "Give a FILE"),
        ("import - --take-back 1", "Give a FILE"),
        ("import --take-back 7", "There is no import 7"),
        ("import - --column day=x", "--column takes"),
        ("import - --column date", "equals sign"),
        ("import - --leave-out Nope", "nothing called 'Nope'"),
        ("import - --sheet March", "nothing called 'March'"),
        ("import - --encoding rot13", "can't be read as"),
    ],
)
def test_slips(run, book, line, said):
    result = run(line, sheet({}))
    assert (result.exit_code > 0, said in result.stderr, rows(book)) == (True, True, [])
