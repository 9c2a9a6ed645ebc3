import pytest

from pennyhost.texting import webhooks
from pennyhost.texting.sender import Sender
from tests.fake_signalwire import FakeSignalWire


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
        webhooks.remind(line.book)
        for _ in range(5):
            sender.send_round()

    return run
