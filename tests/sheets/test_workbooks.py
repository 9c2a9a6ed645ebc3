"""Workbooks, which must give what the same sheet gives as CSV."""

import io
import os
import shutil
import subprocess
import sys
import zipfile
from datetime import date, datetime, time

import pytest
from openpyxl.styles import Font

from pennyhost.imports import limits
from pennyhost.imports.choices import Choices
from pennyhost.imports.remarks import Remarks
from pennyhost.imports.worksheets import worksheets
from tests.restaurant import FRIDAY
from tests.sheets.files import asked, read, refusal, workbook

HEADER = ["Date", "Time", "Covers", "Guest"]


def night(day, name):
    return [HEADER, [date(2027, 3, day), "7 PM", 2, name]]


def test_cells_as_a_spreadsheet_stores_them():
    def merge(book):
        book["March"].merge_cells("A4:A5")

    rows = [
        ["March"],
        [],
        [*HEADER, "Phone"],
        [datetime(2027, 3, 5), time(7, 30), 4.0, "Ada Okafor", 15555550101],
        [None, time(19, 59, 59, 999000), 2, "Bo", None, None, "no nuts"],
        [datetime(2027, 3, 6, 6), None, 2, "Cy"],
    ]
    assert [row[:6] + row[8:9] for row in read(workbook(merge, March=rows))[0]] == [
        (("", 4), FRIDAY, time(19, 30), 4, "Ada Okafor", "+15555550101", ""),
        (("", 5), FRIDAY, time(20), 2, "Bo", "", "no nuts"),
        (("", 6), date(2027, 3, 6), time(18), 2, "Cy", "", ""),
    ]


def test_every_worksheet_of_bookings_is_read_unless_it_is_hidden():
    def hide(book):
        book["Old"].sheet_state = "hidden"

    other = [["Name", "Day", "Heads", "Time"], ["Cy", "3/7/27", 3, "7 PM"]]
    data = workbook(
        hide, Old=night(4, "Di"), Help=[["Read me"]], A=night(5, "Al"), B=night(6, "Bo"), C=other
    )
    assert asked(data) == ["column:C/party_size"]
    rows, said = read(data, {"column:C/party_size": "Heads"})
    assert [(str(row.place), row.name) for row in rows] == [
        ("A, row 2", "Al"),
        ("B, row 2", "Bo"),
        ("C, row 2", "Cy"),
    ]
    assert "hidden worksheet 'Old'" in said and "worksheet 'Help'" in said
    assert [row.name for row in read(data, {"sheet": "no", "sheet:old": "yes"})[0]] == ["Di"]


def test_a_waitlist_is_not_taken_for_bookings_unasked():
    assert asked(workbook(March=night(5, "Al"), Waitlist=night(5, "Bo"))) == ["sheet:Waitlist"]


def test_a_worksheet_a_night():
    nights = {f"Mar {day}": [HEADER[1:], ["7 PM", 2, "Al"]] for day in (5, 6)}
    assert [row.day.day for row in read(workbook(**nights))[0]] == [5, 6]


def test_a_worksheet_a_month_may_give_only_the_day():
    days = {"March": (5, '"', "Sat 6th"), "April 2026": (3,)}
    months = {tab: [HEADER, *([day, "7 PM", 2, "Al"] for day in days[tab])] for tab in days}
    rows, said = read(workbook(**months))
    assert [f"{row.day:%y%m%d}" for row in rows] == ["270305", "270305", "270306", "260403"]
    assert "month that stands above it (April 2026, row 2; March, rows 2, 4)" in said
    two = [*months["March"], ["APRIL"], [2, "7 PM", 2, "Al"]]
    assert read(workbook(March=two))[0][-1].day == date(2027, 4, 2)
    assert "is not a date" in refusal(workbook(**{"Del Mar": months["March"]}))


def test_a_row_that_is_struck_through_is_asked_about():
    def strike(book):
        book["A"]["D2"].font = Font(strike=True)

    data = workbook(strike, A=[*night(5, "Al"), night(5, "Bo")[1]])
    assert asked(data) == ["struck"]
    assert [row.status for row in read(data, {"struck": "cancelled"})[0]] == ["cancelled", ""]


def with_rows(xml, end=b"</sheetData>"):
    out = io.BytesIO()
    with (
        zipfile.ZipFile(io.BytesIO(workbook(A=[HEADER]))) as plain,
        zipfile.ZipFile(out, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive,
    ):
        for name in plain.namelist():
            archive.writestr(name, plain.read(name).replace(end, xml + end))
    return out.getvalue()


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux limits a process's memory")
@pytest.mark.parametrize("much", ["cells", "styles"])
def test_a_small_workbook_that_would_fill_the_memory_is_refused(monkeypatch, much):
    monkeypatch.setattr(limits, "WORKBOOK_MEMORY", 60 * limits.MEGABYTE)
    cells, styles = (b"<row>" + b"<c/>" * 10**6 + b"</row>",), (b"<xf/>" * 10**6, b"</cellXfs>")
    assert "too large or too intricate" in refusal(with_rows(*cells if much == "cells" else styles))


def test_the_limits_hold_for_what_a_workbook_unpacks_to(monkeypatch):
    monkeypatch.setattr(limits, "MOST_BYTES", 100_000)
    far_right = b"".join(
        b'<row r="%d"><c r="GR%d"><v>1</v></c></row>' % (n, n) for n in range(2, 999)
    )
    assert "MB of text" in refusal(with_rows(far_right))


TYPED = """\
Date,Time,Guests,Name,Phone,Allergy
3/5/2027,7:30,4,Zoë Müller,6175550142,"nuts,
sesame"
,8:00 PM,=1+1,Bo Orr,(617) 555-0143,
3/6/2027,19:00,6,Cy,,
,6-8pm,3,Di,,
"""


def test_a_sheet_that_libreoffice_saves_as_a_workbook_and_as_csv(tmp_path):
    if not (soffice := shutil.which("soffice")):
        (pytest.fail if os.environ.get("CI") else pytest.skip)("LibreOffice is not installed")

    def convert(*arguments):
        command = [soffice, f"-env:UserInstallation={tmp_path.as_uri()}/profile", "--headless"]
        subprocess.run(
            [*command, *arguments], cwd=tmp_path, check=True, capture_output=True, timeout=120
        )

    # With these options it takes each cell as if it were typed: US English, dates and times found.
    (tmp_path / "typed.csv").write_text(TYPED, encoding="utf-8")
    convert("--infilter=CSV:44,34,76,1,,1033,false,true", "--convert-to", "xlsx", "typed.csv")
    convert(
        "--convert-to", "csv:Text - txt - csv (StarCalc):44,34,76", "--outdir", "out", "typed.xlsx"
    )
    saved = (tmp_path / "typed.xlsx").read_bytes()
    [worksheet] = worksheets(saved, Choices({}), Remarks())
    assert b"2027-03-05" in worksheet.text  # so it was stored as a date, and not as text
    for data in (saved, (tmp_path / "out" / "typed.csv").read_bytes()):
        assert asked(data) == ["hour:7"]  # LibreOffice shows the typed 7:30 as 07:30:00 AM
        assert [row[1:6] + row[8:9] for row in read(data, {"hour:7": "pm"})[0]] == [
            (FRIDAY, time(19, 30), 4, "Zoë Müller", "+16175550142", "Allergy: nuts,\nsesame"),
            (FRIDAY, time(20), 2, "Bo Orr", "+16175550143", ""),
            (date(2027, 3, 6), time(19), 6, "Cy", "", ""),
            (date(2027, 3, 6), time(18), 3, "Di", "", ""),
        ]
