"""The docs are held to the product: their examples run, and what they name exists."""

import os
import re
import subprocess
import sys
from functools import cache
from pathlib import Path

import pytest

import handlers
import workflow
from pennyhost.cli.main import COMMANDS, penny
from pennyhost.hoststand.house_sections import SECTIONS
from pennyhost.house.languages import LANGUAGES
from pennyhost.house.rules import House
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


def name(page):
    return str(page.relative_to(ROOT))


def prose(page):
    return re.sub(r"```.*?```", "", page.read_text(), flags=re.DOTALL)


def links(page):
    found = re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", prose(page))
    return [((page.parent / file).resolve() if file else page, anchor) for file, anchor in found]


@pytest.mark.parametrize("page", PAGES, ids=name)
def test_links_lead_somewhere(page):
    for target, anchor in links(page):
        assert target.exists()
        if anchor:
            headings = re.findall(r"^#+ (.*)", prose(target), re.MULTILINE)
            assert anchor in [re.sub(r"[^\w -]", "", h).lower().replace(" ", "-") for h in headings]
    assert "![]" not in prose(page), "a picture has no alt text"


def test_every_page_and_picture_is_reached_from_the_readme():
    reached = [ROOT / "README.md"]
    for page in reached:
        if page.suffix == ".md":
            reached += {target for target, _ in links(page)} - set(reached)
    assert {*PAGES, *ROOT.glob("docs/pictures/*.png")} - set(reached) == set()


@cache
def words_on_screens():
    """The templates and their code, with the labels that they put together."""
    parts = ("hoststand", "bookingpage", "book", "speech/en")
    files = (file for part in parts for file in (ROOT / "pennyhost" / part).rglob("*.*"))
    words = [file.read_text() for file in files if file.suffix in (".html", ".py", ".po", ".js")]
    for noun in (section.noun for section in SECTIONS.values() if section.noun):
        words += [f">Add {'an' if noun[0] in 'aeiou' else 'a'} {noun}<", f">Turn on {noun}<"]
    return "".join(words + [f">In {language}<" for language in LANGUAGES.values()])


@pytest.mark.parametrize(
    "page", [p for p in PAGES if p.parent.name in ("owners", "staff")], ids=name
)
def test_words_in_bold_are_on_a_screen(page):
    for label in re.findall(r"\*\*(.+?)\*\*", " ".join(prose(page).split())):
        label = re.sub(" (dinner|patio).*", "", label)  # the house's own names are filled in
        found = re.search(rf"""[>"'`] ?{re.escape(label)}(?!\w)""", words_on_screens())
        assert found, label


def test_the_house_files_page_has_every_key():
    schema = House.model_json_schema()
    sections = [schema, *schema["$defs"].values()]
    keys = {key for section in sections for key in section.get("properties", ())}
    tables = prose(ROOT / "docs/server/house-file.md").partition("## The calendar")[0]
    assert keys - set(re.findall(r"`\[*(\w+)\]*`", tables)) == set()


def test_the_page_of_commands_has_every_command_and_option():
    page = (ROOT / "docs/server/commands.md").read_text()
    assert set(re.findall(r"^\| `penny ([\w-]+)", page, re.MULTILINE)) == set(COMMANDS)
    options = {"--help", "--version"}
    for command in COMMANDS:
        for option in penny.get_command(None, command).params:
            options |= {o for o in option.opts + option.secondary_opts if o.startswith("--")}
    assert set(re.findall(r"(?<![\w-])--\w[\w-]*", page)) == options
