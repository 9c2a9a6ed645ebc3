"""Guests who book, change, cancel and leave messages, and remember what Penny acknowledged."""

import random
import threading
import time
from collections import Counter
from contextlib import closing
from datetime import date, timedelta
from itertools import count
from pathlib import Path

import httpx

from benchmarks.servers import BOOK, PASSWORD, PUBLIC_URL, SIGNING_KEY, USER
from pennyhost.book.unit_of_work import Book
from pennyhost.rehearsal.platform import Platform
from pennyhost.settings.model import load_settings

GIVE_UP_SECONDS = 120


class Redial(httpx.HTTPTransport):
    """Resends a request until it is answered, to whichever port the server is on by then."""

    def __init__(self, guests):
        super().__init__()
        self.guests = guests

    def handle_request(self, request):
        deadline = time.monotonic() + GIVE_UP_SECONDS
        while time.monotonic() < deadline:
            port = self.guests.port
            request.url = request.url.copy_with(port=port)
            try:
                response = super().handle_request(request)
                response.read()
                return response
            except httpx.TransportError as error:
                self.guests.cut_off += not isinstance(error, httpx.ConnectError)
                with self.guests.moved:
                    self.guests.moved.wait_for(lambda port=port: self.guests.port != port, 0.5)
        raise TimeoutError("The server never came back.")


class Guests:
    """Several lines ringing Harbor Hall until the block ends."""

    def __init__(self, port, lines, pause=0.0):
        self.port, self.pause = port, pause
        self.moved = threading.Condition()
        self.cut_off = 0
        self.calls = 0
        self.bookings = {}  # a code: its status, time and history, as acknowledged
        self.messages = []
        self._serial = count()
        self._stop = threading.Event()
        self._errors = []
        self._threads = [threading.Thread(target=self._ring, args=[n]) for n in range(lines)]

    def __enter__(self):
        for thread in self._threads:
            thread.start()
        return self

    def __exit__(self, *_):
        self._stop.set()
        for thread in self._threads:
            thread.join()
        assert not self._errors, self._errors

    def move_to(self, port):
        with self.moved:
            self.port = port
            self.moved.notify_all()

    def check(self, folder: Path) -> Counter:
        """The book must hold everything acknowledged, once, and nothing else."""
        with closing(open_book(folder)) as book, book.read() as uow:
            assert uow.tx.rows("PRAGMA integrity_check") == [("ok",)]
            rows = uow.tx.rows("SELECT code, status, time FROM bookings WHERE code IS NOT NULL")
            found = {code: (status, at, []) for code, status, at in rows}
            for code, what in uow.tx.rows(
                "SELECT code, what FROM history JOIN bookings b ON b.id = booking_id"
                " ORDER BY history.id"
            ):
                found[code][2].append(what)
            messages = uow.tx.rows("SELECT body FROM inbox WHERE kind = 'message'")
        assert found == self.bookings
        assert sorted(body for (body,) in messages) == sorted(self.messages)
        deeds = Counter(what for _, _, history in found.values() for what in history)
        return deeds + Counter(messages=len(messages))

    def _ring(self, seed):
        rng, url = random.Random(seed), f"http://127.0.0.1:{self.port}/penny"
        login = USER, PASSWORD, SIGNING_KEY
        try:
            with Platform(url, *login, public_url=PUBLIC_URL, transport=Redial(self)) as platform:
                while not self._stop.wait(self.pause):
                    self._one_call(platform, rng, next(self._serial))
                    self.calls += 1
        except Exception as error:
            self._errors.append(error)

    def _one_call(self, platform, rng, serial):
        call = platform.dial(f"+1202{2_000_000 + serial}")
        day = str(date.today() + timedelta(rng.randrange(2, 58)))
        said = {"party_size": rng.choice([2, 4]), "date": day, "name": f"Guest{serial} Rivera"}
        held = call.use("start_booking", **said, time=f"{rng.randrange(17, 22)}:00").event
        if held and "revision" in held:
            booked = call.use("confirm_booking", revision=held["revision"]).event
            code = booked["code"]
            self.bookings[code] = ("booked", booked["time"], ["booked"])
            self._manage(call, rng, code)
        if rng.random() < 0.3:
            body = f"Message {serial}"
            assert call.force("save_message", name="Rivera", body=body).event
            self.messages.append(body)
        call.hang_up("A summary.")

    def _manage(self, call, rng, code):
        proof = {"confirmation_code": code, "last_name": "Rivera"}
        _, at, history = self.bookings[code]
        assert call.force("verify_reservation", **proof).event
        if rng.random() < 0.5 and call.use("change_reservation", time="12:30 PM").event["options"]:
            if held := call.use("hold_table", option=1).event:
                at = call.use("confirm_booking", revision=held["revision"]).event["time"]
                self.bookings[code] = ("booked", at, history := [*history, "changed"])
            assert call.force("verify_reservation", **proof).event
        if rng.random() < 0.8:
            revision = call.use("request_cancel").event["revision"]
            assert call.use("confirm_cancel", revision=revision).event
            self.bookings[code] = ("cancelled", at, [*history, "cancelled"])


def open_book(folder: Path, **settings: str) -> Book:
    return Book(load_settings({"PENNY_DB_PATH": str(folder / BOOK), **settings}))
