"""Makes each mistake in a scratch copy and runs its test there. `scripts/break-rules` starts it."""

import json
import os
import shutil
import subprocess
import sys
import time
import tomllib
from importlib.util import cache_from_source
from pathlib import Path
from tempfile import TemporaryDirectory

import click

from tests.mistakes.mistake import MISTAKES, ROOT, StaleError, table
from tests.mistakes.witness import STATEMENT

SECONDS_PER_TEST = 120


class NoVerdictError(Exception):
    """The tests did not run as asked, so their outcome says nothing about the rule."""


def copy_project(root, copy):
    """What would be shipped, and its tests. No .env and no book comes along."""
    project = tomllib.loads((root / "pyproject.toml").read_text())
    for name in [*project["tool"]["hatch"]["build"]["only-include"], "tests", "pyproject.toml"]:
        if (root / name).is_dir():
            shutil.copytree(root / name, copy / name, ignore=shutil.ignore_patterns("__pycache__"))
        else:
            shutil.copy(root / name, copy / name)


def run_tests(copy, tests, *options):
    """How each case of the tests ended, as (test, outcome, why), and all that pytest printed."""
    command = [sys.executable, "-m", "pytest", "-q", "--tb=short", "-p", "tests.mistakes.witness"]
    (copy / STATEMENT).unlink(missing_ok=True)
    try:
        done = subprocess.run(
            [*command, "-k", "not postgresql", *options, *tests],
            cwd=copy,
            env=os.environ
            | {
                "PYTHONPATH": str(copy),
                "PENNY_TEST_ENGINE": "sqlite",
                "PYTEST_DISABLE_PLUGIN_AUTOLOAD": "1",
                "PYTEST_ADDOPTS": "",
            },
            capture_output=True,
            text=True,
            timeout=SECONDS_PER_TEST * len(tests),
        )
    except subprocess.TimeoutExpired:
        raise NoVerdictError("pytest did not finish") from None
    printed = done.stdout + done.stderr
    if done.returncode not in (0, 1) or not (copy / STATEMENT).exists():
        raise NoVerdictError(f"pytest could not run the tests\n{printed}")
    seen = json.loads((copy / STATEMENT).read_text())
    if seen["strays"]:
        raise NoVerdictError(f"the tests ran {seen['strays'][0]}, which is not in the copy")
    return seen["endings"], printed


def check_unbroken(copy, mistakes):
    tests = sorted({mistake.test for mistake in mistakes})
    endings, printed = run_tests(copy, tests)
    if {(test, outcome) for test, outcome, _ in endings} != {(test, "passed") for test in tests}:
        raise NoVerdictError(f"every test must run and pass before anything is broken\n{printed}")
    return len(tests)


def judge(copy, mistake):
    """The verdict on one mistake, and the reason for it. The copy is left as it was."""
    try:
        broken = mistake.made_in(copy)
    except StaleError as error:
        return "STALE", str(error)
    path = copy / mistake.file
    right = path.read_text()
    try:
        _write(path, broken)
        endings, printed = run_tests(copy, [mistake.test], "--exitfirst")
    except NoVerdictError as error:
        return "UNTESTED", str(error)
    finally:
        _write(path, right)
    if failures := [why for _, outcome, why in endings if outcome == "failed"]:
        return "caught", failures[0]
    if {outcome for _, outcome, _ in endings} == {"passed"}:
        return "MISSED", f"{mistake.test} still passes"
    return "UNTESTED", f"the test never reached a check of its own\n{printed}"


def _write(path, text):
    path.write_text(text)
    # Python would miss an edit of the same length made within the same second.
    Path(cache_from_source(path)).unlink(missing_ok=True)


@click.command()
@click.argument("names", nargs=-1, metavar="[NAME]...")
@click.option("--table", "as_table", is_flag=True, help="Only list the rules, in Markdown.")
def main(names, as_table):
    """Break each rule, or only the named ones, and fail unless its test notices."""
    if as_table:
        click.echo(table(), nl=False)
        return
    if unknown := set(names) - {mistake.name for mistake in MISTAKES}:
        raise click.UsageError(f"No mistake is named {min(unknown)}. --table lists them.")
    chosen = [mistake for mistake in MISTAKES if mistake.name in names or not names]
    started, escaped = time.monotonic(), []
    with TemporaryDirectory(prefix="break-rules-") as folder:
        copy = Path(folder).resolve()
        copy_project(ROOT, copy)
        try:
            click.echo(f"Tests that pass unbroken: {check_unbroken(copy, chosen)}")
        except NoVerdictError as error:
            raise click.ClickException(str(error)) from None
        for mistake in chosen:
            verdict, why = judge(copy, mistake)
            click.echo(f"{verdict:<8} promise {mistake.promise}  {mistake.name}")
            if verdict != "caught":
                escaped.append(mistake.name)
            if names or verdict != "caught":
                click.echo(f"    {why}")
    seconds = time.monotonic() - started
    click.echo(f"Caught {len(chosen) - len(escaped)} of {len(chosen)} in {seconds:.0f} seconds.")
    if escaped:
        raise click.ClickException(f"Not caught: {' '.join(escaped)}")


if __name__ == "__main__":
    main(prog_name="scripts/break-rules")
