"""Uses the book as a call does, with no SignalWire, no HTTP and no handlers."""

from uuid import uuid4

import pytest

import reservations
from book import proof
from book.calls import on_call
from book.drafts import Words
from book.endings import hang_up
from book.refusals import PolicyError
from tests.restaurant import OKAFOR, another_number


class Caller:
    def __init__(self, book, number=None, call_id=None):
        self.book = book
        self.number = another_number() if number is None else number
        self.id = call_id or str(uuid4())

    def do(self, operation, *arguments):
        def work(desk):
            with on_call(desk, self.id, self.number) as call:
                try:
                    return operation(call, *arguments)
                except PolicyError as refusal:
                    return refusal

        result = self.book.write(f"call {self.id}", work)
        if isinstance(result, PolicyError):
            raise result
        return result

    def find(self, **said):
        return self.do(reservations.find_tables, words(**said))

    def change(self, **said):
        return self.do(reservations.change_reservation, words(**said))

    def hold(self, option=1):
        return self.do(reservations.hold_table, option)

    def confirm(self, revision):
        return self.do(reservations.confirm_booking, revision)[1]

    def find_and_hold(self, **said):
        assert self.find(**OKAFOR | said).as_asked
        return self.hold().revision

    def reserve(self, **said):
        return self.confirm(self.find_and_hold(**said))

    def verify(self, code, last_name="Okafor"):
        return self.do(proof.verify, code, last_name)

    def request_cancel(self):
        return self.do(reservations.request_cancel).revision

    def confirm_cancel(self, revision):
        return self.do(reservations.confirm_cancel, revision)

    def hang_up(self):
        self.book.write(f"call {self.id}", lambda desk: hang_up(desk, self.id))


def words(**said):
    return Words(**{detail: str(value) for detail, value in said.items()})


def verified(book, booking):
    caller = Caller(book)
    caller.verify(booking.code, booking.name.split()[-1])
    return caller


def refused(why):
    return pytest.raises(PolicyError, match=why)


def times(offer):
    return [f"{moment:%H:%M}" for moment in offer.times]


def fill(book, count, **said):
    """Book `count` parties, each from its own phone and under its own name."""
    return [Caller(book).reserve(**{"name": f"Guest {n}x"} | said) for n in range(count)]
