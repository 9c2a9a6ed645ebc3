"""The list of mistakes fits the source, and the runner cannot be fooled."""

import subprocess
import sys
from collections import Counter

import pytest

from tests.mistakes.mistake import MISTAKES, ROOT, Mistake
from tests.mistakes.run import NoVerdictError, check_unbroken, judge

LIMIT = Mistake("limit", 4, "", "limit.py", [], "test_limit.py::test_limit")


@pytest.mark.parametrize("mistake", MISTAKES, ids=lambda mistake: mistake.name)
def test_a_mistake_still_applies_and_its_test_exists(mistake):
    assert mistake.made_in(ROOT) != (ROOT / mistake.file).read_text()
    file, test = mistake.test.split("::")
    assert f"\ndef {test}(" in (ROOT / file).read_text()


def test_no_mistake_is_a_mere_slip_of_syntax_or_of_a_name(tmp_path):
    # The guard would turn a NameError into a reply, and a test would fail for the wrong reason.
    for mistake in MISTAKES:
        if mistake.file.endswith(".py"):
            (tmp_path / f"{mistake.name}.py").write_text(mistake.made_in(ROOT))
    ruff = [sys.executable, "-m", "ruff", "check", "--no-cache", "--isolated", "--select=F821"]
    done = subprocess.run([*ruff, "--target-version=py311", tmp_path], capture_output=True)
    assert done.returncode == 0, done.stdout.decode()


def test_every_promise_is_broken_in_several_ways():
    ways = Counter(mistake.promise for mistake in MISTAKES)
    assert sorted(ways) == list(range(1, 10)) and min(ways.values()) >= 3


@pytest.fixture
def copy(tmp_path):
    """A project of one rule and one test."""
    (tmp_path / "pytest.ini").write_text("[pytest]\n")
    (tmp_path / "limit.py").write_text("def largest():\n    return 6  # guests\n")
    (tmp_path / "test_limit.py").write_text(
        "from limit import largest\n\ndef test_limit():\n    assert largest() == 6\n"
    )
    (tmp_path / "tests/mistakes").mkdir(parents=True)
    for file in ("tests/__init__.py", "tests/mistakes/witness.py"):
        (tmp_path / file).write_text((ROOT / file).read_text())
    return tmp_path


@pytest.mark.parametrize(
    ("right", "wrong", "verdict"),
    [
        ("6", "7", "caught"),
        ("guests", "covers", "MISSED"),
        ("8", "9", "STALE"),
        ("r", "x", "STALE"),
        ("def largest", "def biggest", "UNTESTED"),
        ("6", "six", "UNTESTED"),
        ("6", "__import__('pytest').skip()", "UNTESTED"),
    ],
)
def test_only_a_failed_check_counts_as_caught(copy, right, wrong, verdict):
    before = (copy / "limit.py").read_text()
    assert judge(copy, LIMIT._replace(edits=[[right, wrong]]))[0] == verdict
    assert (copy / "limit.py").read_text() == before


def test_a_test_that_fails_anyway_proves_nothing(copy):
    assert check_unbroken(copy, [LIMIT]) == 1
    (copy / "limit.py").write_text("def largest():\n    return 60\n")
    with pytest.raises(NoVerdictError, match="must run and pass"):
        check_unbroken(copy, [LIMIT])


def test_code_from_outside_the_copy_is_noticed(copy, tmp_path_factory):
    installed = tmp_path_factory.mktemp("installed")
    (installed / "limit.py").write_text((copy / "limit.py").read_text())
    test = copy / "test_limit.py"
    test.write_text(f"import sys\nsys.path.insert(0, {str(installed)!r})\n{test.read_text()}")
    with pytest.raises(NoVerdictError, match="not in the copy"):
        check_unbroken(copy, [LIMIT])
