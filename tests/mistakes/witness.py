"""A pytest plugin that writes down how each test ended, and whose code it ran."""

import json
import sys
from pathlib import Path

import pytest

STATEMENT = "witness.json"
_endings = []


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport(item, call):
    report = yield
    if report.passed and call.when != "call":
        return report
    outcome, why = report.outcome, call.excinfo.exconly() if call.excinfo else ""
    if report.failed:
        # Only the test's own check counts. Any typing slip can make a test crash.
        checked = call.excinfo and call.excinfo.errisinstance(
            (AssertionError, pytest.fail.Exception)
        )
        outcome = "failed" if checked and call.when == "call" else "crashed"
    _endings.append((item.nodeid.partition("[")[0], outcome, why))
    return report


def pytest_sessionfinish(session):
    here = session.config.rootpath
    ours = {path.stem for path in here.iterdir() if path.is_dir() or path.suffix == ".py"}
    # An editable install would quietly supply the checkout's modules in place of the copy's.
    strays = [
        file
        for name, module in sys.modules.copy().items()
        if name.partition(".")[0] in ours
        and (file := getattr(module, "__file__", None))
        and not Path(file).is_relative_to(here)
    ]
    (here / STATEMENT).write_text(json.dumps({"endings": _endings, "strays": strays}))
