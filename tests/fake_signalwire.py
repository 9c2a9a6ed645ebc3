"""SignalWire's REST API on loopback. It records each request, and fails as it is told to.

with FakeSignalWire() as fake:
    fake.route("GET", r"/api/things/(\\w+)", lambda request, key: (200, {"id": key}))
    line = open_line(**fake.settings)
"""

import json
import re
import socket
import threading
import time
from base64 import b64encode
from collections import deque
from contextlib import suppress
from dataclasses import dataclass
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import parse_qsl, urlsplit
from uuid import uuid4

import httpx

SMS_FROM = "+15555550102"
PROJECT, TOKEN = "fake-project", "fake-token"
MESSAGES = "/api/messaging/messages"


@dataclass
class Request:
    method: str
    path: str
    query: dict
    body: dict | None


def eventually(check, seconds=10):
    """Wait for `check()` to be true, and give its value."""
    deadline = time.monotonic() + seconds
    while not (value := check()):
        assert time.monotonic() < deadline, "It never happened."
        time.sleep(0.01)
    return value


class FakeSignalWire:
    def __init__(self):
        self.requests = []  # all that arrived, whatever the answer
        self.texts = []  # the bodies of the message requests that were accepted
        self.released = threading.Event()  # set it to end every "hang"
        self._failures = deque()
        self._routes = []
        self._server = None
        self._socket = self._bind(0)
        self.port = self._socket.getsockname()[1]
        self.route("POST", MESSAGES, self._create_message)

    def __enter__(self):
        self.listen()
        return self

    def __exit__(self, *_):
        self.released.set()
        self.refuse()
        self._socket.close()

    @property
    def settings(self):
        """What switches texting on, against this server."""
        return {
            "SIGNALWIRE_SPACE": f"127.0.0.1:{self.port}",
            "SIGNALWIRE_PROJECT_ID": PROJECT,
            "SIGNALWIRE_API_TOKEN": TOKEN,
            "PENNY_SMS_FROM": SMS_FROM,
        }

    def route(self, method, pattern, answer):
        """`answer(request, *groups)` gives (status, JSON). The newest matching route wins."""
        self._routes.insert(0, (method, re.compile(pattern), answer))

    def fail(self, *ways):
        """Fail the next requests, one for each way.

        A status, or (status, headers), does nothing and answers with that. The others do the work
        first: "hang" then waits for `released`, "drop" closes the connection, and "garble" answers
        200 with no JSON.
        """
        self._failures.extend(ways)

    def refuse(self):
        """Refuse connections until `listen()`. The port stays ours meanwhile."""
        if self._server:
            self._server.shutdown()
            self._server.server_close()
            self._server, self._socket = None, self._bind(self.port)

    def listen(self):
        self._server = ThreadingHTTPServer(("127.0.0.1", 0), _Handler, bind_and_activate=False)
        self._server.socket.close()
        self._server.socket, self._server.fake = self._socket, self
        self._socket.listen(128)
        threading.Thread(target=self._server.serve_forever, args=[0.01], daemon=True).start()

    def to(self, number):
        """The words of each text accepted for a number, in order."""
        return [text["body"] for text in self.texts if text["to"] == number]

    def report(self, text, status, error_code=None):
        """Post a delivery report for one of `texts`, and give the HTTP response."""
        report = {key: text[key] for key in ("id", "to", "from", "body")}
        report |= {"status": status, "error_code": error_code, "error_message": None}
        return httpx.post(text["status_callback"], json=report, trust_env=False)

    def _create_message(self, request):
        text = request.body | {"id": str(uuid4())}
        self.texts.append(text)
        return 200, {"id": text["id"], "status": "queued", "error_code": None}

    def _answer(self, request):
        for method, pattern, answer in self._routes:
            if method == request.method and (found := pattern.fullmatch(request.path)):
                return answer(request, *found.groups())
        return 404, {"errors": [{"code": "not_found"}]}

    @staticmethod
    def _bind(port):
        bound = socket.socket()
        bound.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
        bound.bind(("127.0.0.1", port))
        return bound


class _Handler(BaseHTTPRequestHandler):
    def serve(self):
        fake, address = self.server.fake, urlsplit(self.path)
        content = self.rfile.read(int(self.headers.get("Content-Length", 0)))
        body = json.loads(content) if content else None
        request = Request(self.command, address.path, dict(parse_qsl(address.query)), body)
        way = None
        with suppress(IndexError):
            way = fake._failures.popleft()
        fake.requests.append(request)
        login = b64encode(f"{PROJECT}:{TOKEN}".encode()).decode()
        if self.headers.get("Authorization") != f"Basic {login}":
            way = 401
        if isinstance(way, int | tuple):
            status, headers = way if isinstance(way, tuple) else (way, {})
            self.answer(status, b'{"errors": [{"code": "told_to_fail"}]}', headers)
            return
        status, reply = fake._answer(request)
        if way == "hang":
            fake.released.wait()
        if way != "drop":
            self.answer(status, b"<html>" if way == "garble" else json.dumps(reply).encode(), {})

    do_GET = do_POST = do_PUT = do_PATCH = do_DELETE = serve

    def answer(self, status, content, headers):
        with suppress(ConnectionError):
            self.send_response(status)
            usual = {"Content-Type": "application/json", "Content-Length": str(len(content))}
            for name, value in (usual | headers).items():
                self.send_header(name, value)
            self.end_headers()
            self.wfile.write(content)

    def log_message(self, *_):
        pass
