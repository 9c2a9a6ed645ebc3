"""The evening on which the tests take place, and short ways to act in it."""

from datetime import date, datetime, timedelta
from itertools import count
from zoneinfo import ZoneInfo

from pennyhost.ledger.bookings import BOOKINGS

NOW = datetime(2027, 3, 3, 16, 15, tzinfo=ZoneInfo("America/New_York"))  # a Wednesday
FRIDAY = date(2027, 3, 5)
HOST_NUMBER = "+15555550100"
CALLER = "+15555550101"
OKAFOR = {"party_size": 4, "date": "Friday", "time": "7:30 PM", "name": "Ada Okafor"}
_numbers = count(1000)


class Clock:
    def __init__(self, now=NOW):
        self.now = now

    def __call__(self):
        return self.now

    def advance(self, **by):
        self.now = datetime.fromtimestamp(
            self.now.timestamp() + timedelta(**by).total_seconds(), self.now.tzinfo
        )


def another_number():
    return f"+1555556{next(_numbers)}"


def rows(book, table=BOOKINGS, where="1 = 1"):
    with book.read() as uow:
        return table.where(uow.tx, f"{where} ORDER BY id")


def booked(book):
    return rows(book, where="status = 'booked'")


def deeds(reply):
    """A reply's actions, without the pause that goes with every move."""
    return [action for action in reply.actions if "end_of_speech_timeout" not in action]


def book_by_phone(line, caller="", **details):
    """Ring and book, from a fresh number unless one is given. Return the call and the code."""
    call = line.platform.dial(another_number() if caller == "" else caller)
    held = call.use("start_booking", **OKAFOR | details).event
    return call, call.use("confirm_booking", revision=held["revision"]).event["code"]


def ring_and_verify(line, code, last_name="Okafor", caller=CALLER):
    call = line.platform.dial(caller)
    call.use("manage_booking")
    reply = call.use("verify_reservation", confirmation_code=code, last_name=last_name)
    assert reply.event == {"type": "reservation_verified"}
    return call
