import os

import pytest
from click.testing import CliRunner

from pennyhost.cli.main import penny


@pytest.fixture
def database(database, tmp_path):
    return database | {"PENNY_BACKUP_DIR": str(tmp_path / "backups")}


@pytest.fixture
def run(database, tmp_path, monkeypatch):
    """Run the `penny` command on this test's book, and on no other."""
    monkeypatch.chdir(tmp_path)
    for name in list(os.environ):
        if name.startswith(("PENNY_", "SIGNALWIRE_", "SWML_")):
            monkeypatch.delenv(name)

    def run_it(*arguments, typed=None, **settings):
        return CliRunner().invoke(
            penny,
            list(map(str, arguments)),
            typed,
            database | settings,
            catch_exceptions=False,
        )

    return run_it
