"""The commands that read the book agree with the phone, and never invent a book."""

import pytest
from click.testing import CliRunner

from pennyhost.cli.main import penny
from tests.book.caller import Caller


@pytest.fixture(autouse=True)
def in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.mark.parametrize(("country", "month"), [("US", 3), ("PA", 3), ("GB", 4)])
def test_every_door_reads_figures_in_the_countrys_order(
    open_book, database, house_file, tmp_path, country, month
):
    house = house_file(('"US"', f'"{country}"'), ("days_ahead = 30", "days_ahead = 60"))
    day = "April 3, 2027" if month == 4 else "March 4, 2027"
    assert Caller(open_book(**house)).reserve(date="3/4/2027").day.month == month
    (tmp_path / "one.csv").write_text("date,time,party size,name\n3/4/2027,18:00,2,Bo Lee\n")
    assert CliRunner().invoke(penny, ["import", "one.csv"], env=database | house).exit_code == 0
    printed = (
        CliRunner()
        .invoke(penny, ["book", "2027-04-03" if month == 4 else "2027-03-04"], env=database | house)
        .output
    )
    assert day in printed and "Bo Lee" in printed and "Ada Okafor" in printed
    # With no year, so that it holds on any date.
    printed = CliRunner().invoke(penny, ["book", "3/4"], env=database | house).output
    assert day.partition(",")[0] in printed


@pytest.mark.parametrize("command", ["book", "export", "import -", "import --list"])
def test_in_the_wrong_folder_no_empty_book_is_started(tmp_path, command):
    result = CliRunner().invoke(penny, command.split(), env={"PENNY_DB_PATH": "none.sqlite3"})
    assert (result.exit_code, result.stdout) == (1, "") and "There is no book" in result.stderr
    assert not list(tmp_path.iterdir())
