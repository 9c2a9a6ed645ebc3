"""Imports run one way, SQL stays in the ledger, and the wheel claims few names."""

import ast
import re
import tomllib
from collections import Counter
from functools import cache
from graphlib import TopologicalSorter
from pathlib import Path

import pytest

from pennyhost.house.languages import LANGUAGES

ROOT = Path(__file__).parent.parent
TOP_FILES = {"penny", "reservations", "handlers", "workflow"}
LAYERS = [
    {"house"},
    {"settings", "seating", "speech", "imports"},
    {"ledger"},
    {"book"},
    {"reservations"},
    {"server"},
    {"phoneline", "texting", "hoststand", "bookingpage"},
    {"handlers", "workflow"},
    {"penny"},
    {"rehearsal"},
    {"cli"},
]
PARTS = set().union(*LAYERS)
MODULES = {
    ".".join(path.relative_to(ROOT).with_suffix("").parts): path.read_text()
    for path in [*ROOT.glob("*.py"), *ROOT.glob("pennyhost/*/**/*.py")]
}


def part_of(module):
    return module.removeprefix("pennyhost.").split(".")[0]


@cache
def imports(module):
    names = set()
    for node in ast.walk(ast.parse(MODULES[module])):
        if isinstance(node, ast.Import):
            names |= {alias.name for alias in node.names}
        elif isinstance(node, ast.ImportFrom):
            inside = (f"{node.module}.{alias.name}" for alias in node.names)
            names |= {name if name in MODULES else node.module for name in inside}
    return names


def parts_used(modules):
    return {part_of(name) for module in modules for name in imports(module)}


def test_the_wheel_holds_four_files_and_one_package():
    build = tomllib.loads((ROOT / "pyproject.toml").read_text())["tool"]["hatch"]["build"]
    assert set(build["only-include"]) == {"pennyhost", *(f"{name}.py" for name in TOP_FILES)}
    assert set(map(part_of, MODULES)) == PARTS


@pytest.mark.parametrize(
    ("level", "part"), [(n, p) for n, ps in enumerate(LAYERS) for p in sorted(ps)]
)
def test_a_part_imports_only_from_below(level, part):
    used = parts_used(module for module in MODULES if part_of(module) == part)
    assert used & (PARTS | {"tests", "benchmarks"}) <= {part}.union(*LAYERS[:level])
    if level <= LAYERS.index({"reservations"}):
        assert not used & {"signalwire", "fastapi", "starlette"}


def test_the_stand_in_knows_nothing_of_pennys_insides():
    stand_in = [module for module in MODULES if re.fullmatch(r"pennyhost.rehearsal.\w+", module)]
    assert parts_used(stand_in) & (PARTS | {"signalwire"}) == {"rehearsal"}


def test_only_speech_knows_any_one_language():
    folders = tuple(f"pennyhost.speech.{language}" for language in LANGUAGES)
    outside = [module for module in MODULES if part_of(module) != "speech"]
    named = {
        module: {".".join(name.split(".")[:3]) for name in imports(module)} for module in outside
    }
    assert [module for module in outside if named[module] & {*folders}] == []


def test_only_the_ledger_holds_sql():
    sql = re.compile(r"\b(SELECT |INSERT INTO|DELETE FROM|UPDATE \w+ SET)")
    assert {part_of(module) for module, text in MODULES.items() if sql.search(text)} == {"ledger"}


def test_no_two_files_import_each_other():
    needs = {module: imports(module) for module in MODULES if part_of(module) != "ledger"}
    order = list(TopologicalSorter(needs).static_order())  # which refuses a cycle
    assert order.index("pennyhost.book.offers") < order.index("pennyhost.book.entries")


def test_no_name_is_given_to_three_files():
    in_a_copy = re.compile(r"pennyhost\.speech\.(?!en\.)\w+\.")  # of English's folder
    names = Counter(module.split(".")[-1] for module in MODULES if not in_a_copy.match(module))
    assert {name for name, count in names.items() if count > 2} == {"__init__"}


def test_the_rules_for_every_channel_know_no_phone_and_no_sentence():
    rules = ast.parse(MODULES["reservations"])
    assert not [name for name in imports("reservations") if re.search(r"speech|\.call\b", name)]
    explained = {node.value for node in ast.walk(rules) if isinstance(node, ast.Expr)}
    texts = [
        node.value
        for node in ast.walk(rules)
        if isinstance(node, ast.Constant) and isinstance(node.value, str) and node not in explained
    ]
    assert texts and not [text for text in texts if " " in text]
