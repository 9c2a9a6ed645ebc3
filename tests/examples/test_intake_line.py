import pytest

from benchmarks.servers import ROOT, serve

SCRIPT = str(ROOT / "examples/intake_line.py")
DESK = "+15555550100"


@pytest.fixture(scope="module")
def platform(tmp_path_factory):
    with (
        serve([SCRIPT], tmp_path_factory.mktemp("intake"), INTAKE_TRANSFER_TO=DESK) as server,
        server.platform("/intake") as platform,
    ):
        yield platform


def test_a_named_caller_is_put_through_to_the_desk_and_nowhere_else(platform):
    call = platform.dial()
    assert call.tools == ["save_name"]
    assert call.use("save_name", name="Maria").body["action"] == [
        {"set_global_data": {"name": "Maria"}},
        {"change_step": "reason"},
    ]
    assert call.tools == ["transfer_call"]
    assert call.use("transfer_call", reason=" ").actions == []
    saved, notice, transfer = call.use("transfer_call", reason="A bill", to="+15555550199").actions
    assert saved == {"set_global_data": {"reason": "A bill"}}
    assert list(notice) == ["say"]
    assert transfer["transfer"] == "true"
    assert transfer["SWML"]["sections"]["main"] == [{"connect": {"to": DESK}}]


@pytest.mark.parametrize("name", ["", " {} ", None, 7])
def test_there_is_no_transfer_without_a_name(platform, name):
    call = platform.dial()
    assert call.use("save_name", name=name).actions == []
    assert call.force("transfer_call", reason="A bill").actions == [{"change_step": "name"}]


def test_a_name_cannot_carry_a_variable(platform):
    call = platform.dial()
    call.use("save_name", name="${call.to}")
    assert call.global_data == {"name": "$call.to"}


def test_it_will_not_start_without_an_address(tmp_path):
    with pytest.raises(RuntimeError, match="Set INTAKE_TRANSFER_TO"), serve([SCRIPT], tmp_path):
        pass
