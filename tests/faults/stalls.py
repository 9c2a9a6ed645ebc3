"""Calls to a server under a limit of 1,024 files, while more connections than that stall on it."""

import asyncio
import multiprocessing
import os
import resource
import shutil
import socket
import ssl
import subprocess
import time
from contextlib import ExitStack, contextmanager, suppress
from datetime import date, timedelta
from pathlib import Path
from statistics import median

import httpx

from benchmarks.servers import PASSWORD, PUBLIC_URL, ROOT, SIGNING_KEY, USER, serve_penny
from pennyhost.house.file import LARGE_HOUSE
from pennyhost.rehearsal.platform import Platform
from tests.going_live.proxy import make_certificate

FILES = 1024
LONGEST_SECONDS = 300
DAYS = [date.today() + timedelta(ahead) for ahead in range(2, 28)]
STALLS = {
    "nothing": "",
    "headers": "POST /stand/login HTTP/1.1\r\nHost: {host}\r\n",
    "form": (
        "POST /stand/login HTTP/1.1\r\nHost: {host}\r\nContent-Length: 99\r\n"
        "Content-Type: application/x-www-form-urlencoded\r\n\r\npassword="
    ),
    "idle": "GET /health HTTP/1.1\r\nHost: {host}\r\n\r\n",
}


def stalled(folder, seconds=25, connections=1500, kinds=tuple(STALLS), caddy=False):
    """Each stalled connection is reopened the moment that it ends. Every call must go through."""
    settings = {"PENNY_HOUSE": str(LARGE_HOUSE), "PENNY_STAFF_PASSWORD": PASSWORD}
    with ExitStack() as stack:
        server = stack.enter_context(serve_penny(folder, **settings))
        resource.prlimit(server.process.pid, resource.RLIMIT_NOFILE, (FILES, FILES))
        url, certificate = f"http://127.0.0.1:{server.port}", None
        if caddy:
            url, certificate = stack.enter_context(shipped_caddy(folder, server.port))
        opened = stack.enter_context(stalling(httpx.URL(url), certificate, connections, kinds))
        tls = ssl.create_default_context(cafile=certificate)
        waits, files, until = [], 0, time.monotonic() + seconds
        while time.monotonic() < until:
            waits.append(_ring(url, _FirstTime(verify=tls), len(waits)))
            files = max(files, len(list(Path(f"/proc/{server.process.pid}/fd").iterdir())))
            time.sleep(0.1)
    assert opened.value > connections and files < FILES
    return {
        "connections opened": opened.value,
        "calls": len(waits),
        "median seconds for a call's three requests": round(median(waits), 3),
        "longest": round(max(waits), 3),
        "most open files": files,
    }


class _FirstTime(httpx.HTTPTransport):
    """The stand-in would quietly resend a request that failed."""

    def handle_request(self, request):
        try:
            response = super().handle_request(request)
        except httpx.TransportError as error:
            raise AssertionError("A caller's request was cut off.") from error
        assert response.status_code == 200, response.status_code
        return response


def _ring(url, transport, number):
    """Book a table, on a connection of its own."""
    day = DAYS[number % len(DAYS)]
    login = USER, PASSWORD, SIGNING_KEY
    with Platform(f"{url}/penny", *login, public_url=PUBLIC_URL, transport=transport) as platform:
        began = time.perf_counter()
        call = platform.dial(f"+1202{2_000_000 + number}")
        call.use("start_booking", party_size=2, date=str(day), time="19:00", name="Bell")
        assert call.use("confirm_booking", revision=1).event["type"] == "booking_confirmed"
        return time.perf_counter() - began


@contextmanager
def stalling(url, certificate, connections, kinds):
    """Stall from another process, and give its count of the connections that it has opened."""
    processes = multiprocessing.get_context("spawn")
    opened = processes.Value("i", 0, lock=False)
    requests = [STALLS[kind].format(host=url.netloc.decode()).encode() for kind in kinds]
    arguments = url.port, certificate, connections, requests, opened
    process = processes.Process(target=_stall, args=arguments, daemon=True)
    process.start()
    try:
        while opened.value < connections:
            assert process.is_alive()
            time.sleep(0.02)
        yield opened
    finally:
        process.kill()
        process.join()


def _stall(port, certificate, connections, requests, opened):
    _, most = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (2 * connections + 100, most))
    tls = certificate and ssl.create_default_context(cafile=certificate)

    async def again_and_again(request):
        while True:
            with suppress(OSError):
                reader, writer = await asyncio.open_connection("127.0.0.1", port, ssl=tls)
                opened.value += 1
                writer.write(request)
                try:
                    await (reader.read() if request.startswith(b"GET") else reader.read(1))
                finally:
                    writer.transport.abort()

    async def all_at_once():
        each = (again_and_again(requests[n % len(requests)]) for n in range(connections))
        await asyncio.wait_for(asyncio.gather(*each), LONGEST_SECONDS)

    asyncio.run(all_at_once())


@contextmanager
def shipped_caddy(folder, port):
    """deploy/Caddyfile, on loopback alone, with a certificate of its own."""
    assert shutil.which("caddy"), "caddy is not on PATH"
    certificate, key = make_certificate(folder)
    with socket.create_server(("127.0.0.1", 0)) as free:
        address = free.getsockname()
    url = f"https://127.0.0.1:{address[1]}"
    text = (ROOT / "deploy/Caddyfile").read_text().replace(":3000", f":{port}")
    text = text.replace("\n{\n", "\n{\nadmin off\nauto_https off\n")
    text = text.replace("penny.example.com {", f"{url} {{\nbind 127.0.0.1\ntls {certificate} {key}")
    (folder / "Caddyfile").write_text(text)
    with (folder / "caddy.log").open("wb") as log:
        environment = {"PATH": os.environ["PATH"], "HOME": str(folder)}
        caddy = subprocess.Popen(["caddy", "run"], cwd=folder, env=environment, stderr=log)
    try:
        while True:
            assert caddy.poll() is None, (folder / "caddy.log").read_text()
            with suppress(ConnectionRefusedError), socket.create_connection(address):
                break
            time.sleep(0.05)
        yield url, certificate
    finally:
        caddy.kill()
        caddy.wait()
