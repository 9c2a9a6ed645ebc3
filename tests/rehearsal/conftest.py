import pytest

from tests.rehearsal.stage import Stage


@pytest.fixture
def stage():
    stage = Stage()
    with stage.platform:
        yield stage


@pytest.fixture
def call(stage):
    return stage.platform.dial()
