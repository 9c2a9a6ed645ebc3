from pathlib import Path

import pytest

from pennyhost.book.upkeep import house_file as house_files
from tests.house_page.owner import Owner
from tests.stand.conftest import browser, page  # noqa: F401
from tests.stand.visits import PASSWORD


@pytest.fixture(autouse=True)
def own_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(house_files, "SETTLE_SECONDS", 0)


@pytest.fixture
def file(house_file):
    return Path(house_file()["PENNY_HOUSE"])


@pytest.fixture
def serve(open_line, cleanup):
    """Start a server, and sign its owner in."""

    def start(file=""):
        line = open_line(PENNY_STAFF_PASSWORD=PASSWORD, PENNY_HOUSE=str(file))
        owner = cleanup.enter_context(Owner(line))
        owner.sign_in()
        return owner

    return start


@pytest.fixture
def owner(serve, file):
    return serve(file)
