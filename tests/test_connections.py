"""Clients that stall, dawdle or crowd, against a real server whose seconds pass quickly."""

import asyncio
import socket
import threading
import time
from contextlib import suppress

import pytest
import uvicorn
from starlette.applications import Starlette
from starlette.responses import PlainTextResponse, StreamingResponse
from starlette.routing import Route

from pennyhost.server import connections
from pennyhost.server.running import UVICORN_OPTIONS
from tests.fake_signalwire import eventually
from tests.stand.visits import PASSWORD, Screen

TICK = 0.01
GET = b"GET /health HTTP/1.1\r\n\r\n"


@pytest.fixture
def quick(monkeypatch):
    monkeypatch.setattr(connections, "TICK_SECONDS", TICK)


@pytest.fixture
def line(open_line):
    return open_line(PENNY_STAFF_PASSWORD=PASSWORD)


@pytest.fixture
def staff(line):
    """The headers of a screen that is signed in."""
    with Screen(line) as screen:
        screen.sign_in()
        token = screen.token()
        return f"Cookie: penny_stand={screen.cookies['penny_stand']}\r\nX-CSRF-Token: {token}\r\n"


@pytest.fixture
def send(cleanup):
    def connect(port, data=b""):
        connection = cleanup.enter_context(socket.create_connection(("127.0.0.1", port), 20))
        connection.sendall(data)
        return connection

    return connect


def post(path, headers="", length=99):
    kind = "Content-Type: application/x-www-form-urlencoded"
    return f"POST {path} HTTP/1.1\r\n{kind}\r\n{headers}Content-Length: {length}\r\n\r\n".encode()


def until_closed(connection):
    said = b""
    with suppress(ConnectionResetError):
        while more := connection.recv(65536):
            said += more
    return said


def test_every_way_of_stalling_ends(line, staff, quick, send, caplog):
    stalls = {
        b"": b"",
        b"\r\n": b"",
        b"GET /health HTTP/1.1\r\nHost": b"HTTP/1.1 408",
        post("/stand/login"): b"HTTP/1.1 408",
        post("/stand/new", staff): b"HTTP/1.1 408",
        post("/stand/sheets", staff, 9_000_000) + b"x" * 500_000: b"HTTP/1.1 408",
        post("/penny"): b"HTTP/1.1 401",
        post("/nowhere"): b"HTTP/1.1 404",
        GET + b"GET /he": b"HTTP/1.1 200",
    }
    opened = [send(line.settings.port, stall) for stall in stalls]
    assert [until_closed(each)[:12] for each in opened] == list(stalls.values())
    assert "failed" not in caplog.text


@pytest.mark.parametrize(
    ("first", "drop"),
    [
        (b"GET / HTTP/1.1\r\nPadding: ", b"x"),
        (post("/stand/login", length=60_000), b"x"),
        (post("/penny", length=10**12), b"x" * 60_000),  # refused, so it earns no time
        (GET, b"\r\n"),
    ],
    ids=["headers", "form", "refused body", "after an answer"],
)
def test_a_trickle_does_not_put_off_the_deadline(line, quick, send, first, drop):
    connection = send(line.settings.port, first)
    with pytest.raises(ConnectionError):
        for _ in range(2000):
            connection.sendall(drop)
            time.sleep(TICK)


def test_a_body_that_ends_after_its_refusal_is_not_kept_for_ever(line, quick, send):
    connection = send(line.settings.port, post("/penny", length=1))
    assert connection.recv(12) == b"HTTP/1.1 401"
    connection.sendall(b"x")
    assert b"408" not in until_closed(connection)


def test_an_import_on_a_slow_line_outlasts_the_deadline(line, staff, quick, send):
    piece, pieces = b"x" * 100_000, 8
    start = b'--b\r\nContent-Disposition: form-data; name="file"; filename="a.csv"\r\n\r\n'
    end = b"\r\n--b--\r\n"
    head = post("/stand/sheets", staff, len(start + piece * pieces + end))
    head = head.replace(b"application/x-www-form-urlencoded", b"multipart/form-data; boundary=b")
    connection = send(line.settings.port, head + start + piece)
    for more in [piece] * (pieces - 1) + [end]:
        time.sleep(TICK * connections.REQUEST_SECONDS * 1.2)
        connection.sendall(more)
    assert connection.recv(12) == b"HTTP/1.1 303"  # it was taken whole


@pytest.mark.parametrize(
    ("request_", "words"),
    [
        (b"GET / HTTP/1.1\r\n" + b"a:\r\n" * 101 + b"\r\n", b"over 100 headers"),
        (b"GET /" + b"x" * 65_536, b"over 65536 bytes"),
        (GET * 17, b"over 16 requests"),
        (b"\x16\x03\x01", b"Invalid method"),
    ],
    ids=["headers", "address", "pipeline", "not http"],
)
def test_what_would_fill_memory_is_refused(line, send, request_, words):
    answer = until_closed(send(line.settings.port, request_))
    assert answer.startswith(b"HTTP/1.1 400") and words in answer


def test_an_offer_to_upgrade_is_answered_in_plain_http(line, send):
    offer = b"GET /health HTTP/1.1\r\nConnection: Upgrade\r\nUpgrade: h2c\r\n\r\n"
    assert send(line.settings.port, offer).recv(12) == b"HTTP/1.1 200"


@pytest.mark.parametrize("stall", [b"", b"GET /", post("/stand/login"), GET])
def test_a_crowd_pushes_out_its_own_oldest_and_not_staff(line, staff, send, monkeypatch, stall):
    monkeypatch.setattr(connections, "MOST_CONNECTIONS", 10)
    port, expect = line.settings.port, "Expect: 100-continue\r\n"
    form = send(port, post("/stand/logout", staff.split("X-CSRF")[0] + expect, 6))
    assert form.recv(99).startswith(b"HTTP/1.1 100")
    crowd = [send(port, stall) for _ in range(40)]
    assert b"408" not in until_closed(crowd[0])
    assert send(port, GET).recv(12) == b"HTTP/1.1 200"
    form.sendall(b"csrf=x")
    assert form.recv(12) == b"HTTP/1.1 403"


def test_clients_that_leave_with_answers_on_the_way_are_not_logged_as_failures(line, send, caplog):
    for _ in range(5):
        with send(
            line.settings.port, b"GET /stand/static/stand.js HTTP/1.1\r\n\r\n" * 15
        ) as leaving:
            leaving.recv(1)
    time.sleep(0.2)
    assert "failed" not in caplog.text


@pytest.fixture
def plain_server(quick):
    """A server with answers that are slower and longer than Penny's can be made here."""
    ended = threading.Event()

    async def slow(request):
        await asyncio.sleep(TICK * connections.IDLE_SECONDS * 1.5)
        return PlainTextResponse(str(len(await request.body())))

    async def endless():
        try:
            while True:
                yield b"x" * 65536
                await asyncio.sleep(0)
        finally:
            ended.set()

    def broken(request):
        raise ValueError(request.query_params["guest"])

    routes = [
        Route("/broken", broken),
        Route("/slow", slow, methods=["POST"]),
        Route("/long", lambda _: StreamingResponse(endless())),
    ]
    server = uvicorn.Server(uvicorn.Config(Starlette(routes=routes), **UVICORN_OPTIONS))
    with socket.create_server(("127.0.0.1", 0)) as listener:
        thread = threading.Thread(target=server.run, args=[[listener]], daemon=True)
        thread.start()
        eventually(lambda: server.started)
        yield listener.getsockname()[1], ended
        server.should_exit = True
        thread.join()


def test_the_time_that_penny_takes_is_not_held_against_the_client(plain_server, send):
    port, _ = plain_server
    sent = [send(port, post("/slow", length=size) + b"x" * size) for size in (1, 1_000_000)]
    assert [each.recv(12) for each in sent] == [b"HTTP/1.1 200"] * 2


def test_an_answer_goes_on_while_it_is_read_and_ends_once_it_is_not(
    plain_server, send, monkeypatch
):
    monkeypatch.setattr(connections, "UNREAD_SECONDS", 40)
    port, ended = plain_server
    reader = send(port, b"GET /long HTTP/1.1\r\n\r\n").makefile("rb")
    for _ in range(12):
        assert len(reader.read(4_000_000)) == 4_000_000
        time.sleep(TICK * 5)
    assert not ended.is_set()
    assert ended.wait(20)


def test_an_error_on_any_route_is_logged_without_its_message(plain_server, send, caplog, capfd):
    port, _ = plain_server
    assert send(port, b"GET /broken?guest=Zebulon HTTP/1.1\r\n\r\n").recv(12) == b"HTTP/1.1 500"
    eventually(lambda: "failed with ValueError" in caplog.text)
    assert "Zebulon" not in caplog.text + capfd.readouterr().err
