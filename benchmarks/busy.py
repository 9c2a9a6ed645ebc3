"""How long a caller waits while the server reads the largest things that it is sent."""

import json
import time
from concurrent.futures import ThreadPoolExecutor
from datetime import date, timedelta
from statistics import median

import httpx

from benchmarks.servers import PASSWORD, serve_penny
from tests.faults.trials import paths_with_tokens, signed

ROWS = 60_000
REPORT_BYTES = 40_000_000


def _report(http):
    request = {"command_name": "find_tables", "post_data": {"call_log": [{"content": "hi " * 30}]}}
    log = [request] * (REPORT_BYTES // len(json.dumps(request)))
    _, path = paths_with_tokens(http, "long")
    return signed(path, json.dumps({"call_id": "long", "swaig_log": log}).encode())


def _import(http):
    http.post("/stand/login", data={"password": PASSWORD})
    rows = (f"Guest {n},{date(2020, 1, 1) + timedelta(n // 40)},19:00,2\n" for n in range(ROWS))
    file = "bookings.csv", "name,date,time,party size\n" + "".join(rows)
    return {"url": "/stand/sheets", "files": {"file": file}, "data": {"action": "check"}}


def busy(folder):
    figures = {}
    with (
        serve_penny(folder, PENNY_STAFF_PASSWORD=PASSWORD) as server,
        server.platform() as platform,
        httpx.Client(base_url=f"http://127.0.0.1:{server.port}", trust_env=False) as http,
        ThreadPoolExecutor() as threads,
    ):
        http.timeout, http.headers["Sec-Fetch-Site"] = 300, "same-origin"
        call = platform.dial()
        for name, request in {"report": _report(http), "import": _import(http)}.items():
            reading, waits = threads.submit(http.post, **request), []
            while not reading.done():
                began = time.perf_counter()
                call.force("find_tables", party_size=2 + len(waits) % 2, date="Friday", time="7 PM")
                waits.append(round(1000 * (time.perf_counter() - began)))
                time.sleep(0.01)
            reading.result().raise_for_status()
            figures[name] = {
                "tool calls": len(waits),
                "median ms": median(waits),
                "most": max(waits),
            }
    return figures
