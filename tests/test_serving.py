"""Penny as a process: where she listens, and what she logs."""

import socket
from pathlib import Path

import httpx
import pytest

from benchmarks.servers import PASSWORD, SETTINGS, serve
from tests.faults.trials import WISH, serve_one_table


def test_the_log_holds_no_token_password_code_or_guest(tmp_path):
    with serve_one_table(tmp_path) as server, server.platform() as platform:
        call = platform.dial("+12025550143")
        call.use("start_booking", **WISH | {"name": "Zebulon", "date": ["Zebulon"]})
        call.force("start_booking", **WISH | {"name": "Zebulon"})
        code = call.use("confirm_booking", revision=1).event["code"]
        call.force("verify_reservation", confirmation_code=code, last_name="Zebulon")
        call.hang_up("Zebulon booked.")
        url = f"http://127.0.0.1:{server.port}/penny/swaig/?__token=T0KEN"
        forged = {"json": {"name": "Zebulon"}, "headers": {"X-SignalWire-Signature": "forged"}}
        httpx.post(url, auth=("bench", PASSWORD), trust_env=False, **forged)
    log = (tmp_path / "server.log").read_text()
    assert "Answering for The Last Table" in log and "bad signature" in log
    secrets = [value for value in SETTINGS.values() if value.startswith("bench-")]
    for private in ("Zebulon", "5550143", code, "T0KEN", "__token", *secrets):
        assert private not in log


@pytest.mark.skipif(not Path("/proc/net/tcp").exists(), reason="reads Linux's table of sockets")
def test_she_listens_on_loopback_unless_told_otherwise(tmp_path):
    with serve_one_table(tmp_path) as server:
        sockets = [line.split() for line in Path("/proc/net/tcp").read_text().splitlines()[1:]]
        listening = [s[1] for s in sockets if s[3] == "0A" and s[1].endswith(f":{server.port:04X}")]
    assert [socket.inet_ntoa(bytes.fromhex(a[:8])[::-1]) for a in listening] == ["127.0.0.1"]


def test_penny_serve_takes_a_booking_on_two_workers(tmp_path):
    command = ["-c", "from pennyhost.cli.main import penny; penny()", "serve", "--workers", "2"]
    root = str(Path(__file__).parent.parent)
    with serve(command, tmp_path, PYTHONPATH=root) as server, server.platform() as platform:
        call = platform.dial()
        call.use("start_booking", **WISH | {"date": "Friday next week"})
        assert call.use("confirm_booking", revision=1).event["type"] == "booking_confirmed"
