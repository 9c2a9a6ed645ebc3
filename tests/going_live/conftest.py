"""An owner's folder, with none of Penny's settings in the environment."""

import os
import socket
from pathlib import Path

import pytest
from click.testing import CliRunner

from pennyhost.cli.main import penny
from pennyhost.settings.env_file import warn_once
from pennyhost.settings.model import SETTINGS


class Owner:
    def run(self, *arguments, answer=None):
        return CliRunner().invoke(penny, arguments, input=answer, catch_exceptions=False)

    def set(self, **settings):
        with Path(".env").open("a") as file:
            file.writelines(f"{name}={value}\n" for name, value in settings.items())


@pytest.fixture
def quiet_port():
    """A port that is ours, and on which nothing answers."""
    with socket.socket() as held:
        held.bind(("127.0.0.1", 0))
        yield held.getsockname()[1]


@pytest.fixture
def owner(tmp_path, monkeypatch, quiet_port):
    folder = tmp_path / "restaurant"
    folder.mkdir()
    monkeypatch.chdir(folder)
    for name in SETTINGS.keys() & os.environ.keys():
        monkeypatch.delenv(name)
    monkeypatch.setenv("PORT", str(quiet_port))
    warn_once.cache_clear()
    return Owner()
