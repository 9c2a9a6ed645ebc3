"""Imports run one way, and SQL stays in the ledger."""

import ast
import re
from graphlib import TopologicalSorter
from pathlib import Path

import pytest

ROOT = Path(__file__).parent.parent
LAYERS = [
    {"house"},
    {"speech", "ledger", "sheets"},
    {"book"},
    {"reservations"},
    {"phoneline"},
    {"texting", "hoststand"},
    {"handlers", "workflow"},
    {"penny"},
    {"backoffice"},
]
PARTS = {"rehearsal"}.union(*LAYERS)


def sources(part):
    found = [*ROOT.glob(f"{part}.py"), *ROOT.glob(f"{part}/**/*.py")]
    assert found
    return [path.read_text() for path in found]


def imports(part):
    names = set()
    for node in (node for source in sources(part) for node in ast.walk(ast.parse(source))):
        if isinstance(node, ast.Import):
            names |= {alias.name for alias in node.names}
        elif isinstance(node, ast.ImportFrom):
            names.add(node.module)
    return {name.split(".")[0] for name in names} - {part}


@pytest.mark.parametrize(
    ("level", "part"), [(n, p) for n, ps in enumerate(LAYERS) for p in sorted(ps)]
)
def test_a_part_imports_only_from_below(level, part):
    below = set().union(*LAYERS[:level], {"rehearsal"} if part == "backoffice" else ())
    assert imports(part) & (PARTS | {"tests", "benchmarks"}) <= below
    if level <= LAYERS.index({"reservations"}):
        assert not imports(part) & {"signalwire", "fastapi", "starlette"}


def test_the_stand_in_knows_nothing_of_pennys_insides():
    assert not imports("rehearsal") & (PARTS | {"signalwire"})


@pytest.mark.parametrize("part", sorted(PARTS - {"ledger"}))
def test_only_the_ledger_holds_sql(part):
    assert not re.search(
        r"\b(SELECT |INSERT INTO|DELETE FROM|UPDATE \w+ SET)", "".join(sources(part))
    )


def test_no_two_files_of_the_book_import_each_other():
    needs = {
        path.stem: {
            name
            for node in ast.walk(ast.parse(path.read_text()))
            if isinstance(node, ast.ImportFrom) and node.module.split(".")[0] == "book"
            for name in node.module.split(".")[1:] or [alias.name for alias in node.names]
        }
        for path in ROOT.glob("book/*.py")
    }
    order = list(TopologicalSorter(needs).static_order())  # which refuses a cycle
    assert order.index("offers") < order.index("waitlist") < order.index("entries")
