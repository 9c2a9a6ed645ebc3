import pytest

from tests.fake_signalwire import FakeSignalWire
from texting import app
from texting.sender import Sender


@pytest.fixture
def fake(cleanup):
    return cleanup.enter_context(FakeSignalWire())


@pytest.fixture
def open_texting(fake, open_line, monkeypatch):
    """A line whose chores are left to `send`, so that a test can show that nothing more went."""
    monkeypatch.setattr("penny.text_chores", lambda book: [])
    return lambda **settings: open_line(**fake.settings | settings)


@pytest.fixture
def line(open_texting):
    return open_texting()


@pytest.fixture
def send(line):
    sender = Sender(line.book)

    def run():
        app.remind(line.book)
        for _ in range(5):
            sender.send_round()

    return run
