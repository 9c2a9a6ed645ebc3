def test_three_servers_keep_every_promise_through_a_kill_and_a_restart(postgres):
    from tests.faults.three_servers import weather_storm

    storm = weather_storm(postgres, bookings_per_phase=10)
    assert not any(storm.faults.values()), storm.faults
    assert len(storm.texted) > storm.unsent
