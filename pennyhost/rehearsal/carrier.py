"""A stand-in for SignalWire's messaging API, so that a rehearsal's texts reach no phone."""

import json
from collections.abc import Iterator
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, HTTPServer
from threading import Thread
from uuid import uuid4

from pennyhost.rehearsal.bodies import DIALLED


class _Accept(BaseHTTPRequestHandler):
    def do_POST(self) -> None:
        self.rfile.read(int(self.headers.get("Content-Length", 0)))
        self.send_response(201)
        self.send_header("Content-Type", "application/json")
        self.end_headers()
        self.wfile.write(json.dumps({"id": str(uuid4()), "status": "queued"}).encode())

    def log_message(self, format: str, *args: object) -> None:
        pass


@contextmanager
def carrier() -> Iterator[dict[str, str]]:
    """Accept every text and send none. Gives the settings that send texts here."""
    with HTTPServer(("127.0.0.1", 0), _Accept) as server:
        Thread(target=server.serve_forever, args=[0.005], daemon=True).start()
        try:
            login = dict.fromkeys(["SIGNALWIRE_PROJECT_ID", "SIGNALWIRE_API_TOKEN"], "rehearsal")
            space = f"127.0.0.1:{server.server_port}"
            yield login | {"SIGNALWIRE_SPACE": space, "PENNY_SMS_FROM": DIALLED}
        finally:
            server.shutdown()
