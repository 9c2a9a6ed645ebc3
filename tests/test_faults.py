"""Real harm to real server processes. Most of the checks are in the trials themselves."""

import sys

import pytest

from tests.faults import stalls, trials

linux = pytest.mark.skipif(sys.platform != "linux", reason="limits another process with prlimit")


def test_several_processes_and_64_callers_leave_one_winner_for_the_last_table(tmp_path):
    assert trials.last_table(tmp_path, processes=3)["winners"] == 1


def test_whatever_was_acknowledged_survives_kill_9_and_retries_add_nothing(tmp_path):
    trials.kill_9(tmp_path, kills=4)


@pytest.mark.parametrize(
    "fault", [trials.locked, pytest.param(trials.full, marks=linux), trials.read_only]
)
def test_with_the_book_down_nobody_hears_success_and_a_person_can_be_reached(tmp_path, fault):
    trials.book_is_down(tmp_path, fault)
    assert "confirm_booking failed: SQLite" in (tmp_path / "server.log").read_text() or (
        fault is trials.full  # which stops the log too
    )


def test_sigterm_finishes_work_in_flight_and_exits(tmp_path):
    trials.sigterm(tmp_path)
    assert "Traceback" not in (tmp_path / "server.log").read_text()


@linux
def test_oversized_requests_are_refused_under_a_memory_cap(tmp_path):
    trials.oversized(tmp_path)
    assert "MemoryError" not in (tmp_path / "server.log").read_text()


@linux
def test_calls_go_through_while_stalled_forms_outnumber_the_files(tmp_path):
    stalls.stalled(tmp_path, seconds=1, connections=1030, kinds=["form"])
    log = (tmp_path / "server.log").read_text()
    assert "the oldest are being dropped" in log and len(log.splitlines()) < 10
