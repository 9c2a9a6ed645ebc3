"""What the docs tell a developer to do is done here, from the docs' own text."""

import os
import re
import subprocess
import sys
from pathlib import Path

import pytest

import handlers
import workflow
from pennyhost.speech.codes import say_code
from tests.restaurant import book_by_phone, booked, ring_and_verify

ROOT = Path(__file__).parent.parent
PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/**/*.md"))]


def blocks(page, language):
    return re.findall(rf"```{language}\n(.*?)```", (ROOT / "docs" / page).read_text(), re.DOTALL)


def test_the_swaig_test_walk_books_a_table(tmp_path, open_book):
    [walk] = [block for block in blocks("developers/developing.md", "sh") if "swaig-test" in block]
    path = f"{Path(sys.executable).parent}{os.pathsep}{os.defpath}"
    script = walk.replace("penny.py", str(ROOT / "penny.py"))
    done = subprocess.run(
        ["sh", "-ec", script], cwd=tmp_path, env={"PATH": path}, capture_output=True, text=True
    )
    [booking] = booked(
        open_book(PENNY_DB_PATH=str(tmp_path / "scratch.sqlite3"), PENNY_DATABASE_URL="")
    )
    assert (booking.name, booking.party_size, booking.day.weekday()) == ("Okafor", 4, 4)
    assert booking.code in done.stdout


def test_the_example_of_adding_a_tool_works(open_line, monkeypatch, cleanup):
    handler, step = blocks("developers/developing.md", "python")
    monkeypatch.setattr(workflow, "WITH_A_RESERVATION", workflow.WITH_A_RESERVATION.copy())
    exec(handler, vars(handlers).copy())
    cleanup.callback(handlers.TOOLS.pop, "repeat_code")
    exec(step, vars(workflow))
    line = open_line()
    _, code = book_by_phone(line)
    assert ring_and_verify(line, code).use("repeat_code").spoken == [say_code(code)]
    assert line.platform.dial().force("repeat_code").spoken == []


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    assert page.name == "README.md" or f"({page.relative_to(ROOT)})" in PAGES[0].read_text()
    for file, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", page.read_text()):
        target = page.parent / file if file else page
        assert target.exists(), file
        if anchor:
            headings = re.findall(r"^#+ (.*)", target.read_text(), re.MULTILINE)
            assert anchor in [re.sub(r"[^\w -]", "", h).lower().replace(" ", "-") for h in headings]
