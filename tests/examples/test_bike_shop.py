import pytest

from benchmarks.servers import ROOT, serve


@pytest.fixture(scope="module")
def platform(tmp_path_factory):
    script, folder = str(ROOT / "examples/bike_shop.py"), tmp_path_factory.mktemp("bike_shop")
    with serve([script], folder) as server, server.platform("/bike-shop") as platform:
        yield platform


@pytest.mark.parametrize("bike", ["road", "gravel", "hybrid", "mountain"])
def test_a_repair_is_booked(platform, bike):
    call = platform.dial()
    assert call.tools == ["record_bike", "start_scheduling"]
    recorded = call.use("record_bike", bike=bike.title())
    assert recorded.body["action"] == [{"set_global_data": {"bike": bike}}]
    assert call.use("start_scheduling").body["action"] == [{"change_step": "schedule"}]
    assert (call.tools, bike in call.task) == (["book_repair"], True)
    assert call.use("book_repair", day="sunday").actions == []
    assert call.use("book_repair", day="Friday").body["action"] == [
        {"set_global_data": {"repair": {"bike": bike, "day": "friday"}}},
        {"change_step": "booked"},
    ]
    assert call.tools == []


@pytest.mark.parametrize("bike", ["unicycle", "", None, ["road"]])
def test_scheduling_waits_for_a_bike_that_the_shop_repairs(platform, bike):
    call = platform.dial()
    assert call.use("record_bike", bike=bike).actions == []
    refusal = call.use("start_scheduling")
    assert "the kind of bike is missing" in refusal.body["response"]
    assert (refusal.actions, call.step) == ([], "identify")


@pytest.mark.parametrize("global_data", [{}, {"bike": "unicycle"}])
def test_booking_checks_the_bike_however_the_call_got_there(platform, global_data):
    call = platform.dial()
    call.global_data.update(global_data)
    refusal = call.force("book_repair", day="friday", bike="road")
    assert refusal.body["action"] == [{"change_step": "identify"}]
