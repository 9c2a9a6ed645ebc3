from http.server import HTTPServer
from threading import Thread

import pytest

from pennyhost.rehearsal.model import Model
from pennyhost.rehearsal.scenarios.play import play, prepare
from pennyhost.rehearsal.scenarios.scenario import SHIPPED
from pennyhost.rehearsal.scenarios.score import score
from tests.rehearsal.endpoint import Endpoint
from tests.rehearsal.stage import Stage


@pytest.fixture
def stage():
    stage = Stage()
    with stage.platform:
        yield stage


@pytest.fixture
def call(stage):
    return stage.platform.dial()


@pytest.fixture
def endpoint():
    with HTTPServer(("127.0.0.1", 0), Endpoint) as server:
        server.script, server.asked = [], []
        server.url = f"http://127.0.0.1:{server.server_port}/v1"
        Thread(target=server.serve_forever, args=[0.01]).start()
        yield server
        server.shutdown()


@pytest.fixture
def rehearse(endpoint):
    """Play a shipped scenario against these moves of a model's. Gives the record and the score."""

    def rehearse(name, *moves, language=""):
        endpoint.script[:] = moves
        rehearsal = prepare(SHIPPED / f"{name}.toml", "", language)
        record = play(rehearsal, Model("tiny", endpoint.url, "key"))
        return record, score(record, rehearsal.scenario.after)

    return rehearse
