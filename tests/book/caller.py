"""Uses the book as a call does, with no SignalWire, no HTTP and no handlers."""

from contextlib import contextmanager
from uuid import uuid4

import pytest

import reservations
from pennyhost.book.call import errands, wishes
from pennyhost.book.call.endings import hang_up
from pennyhost.book.call.state import on_call
from pennyhost.book.refusals import PolicyError, Reason
from pennyhost.book.tasks import Wish
from tests.restaurant import OKAFOR, another_number


class Caller:
    def __init__(self, book, number=None, call_id=None):
        self.book = book
        self.number = another_number() if number is None else number
        self.id = call_id or str(uuid4())

    def do(self, operation, *arguments):
        def work(uow):
            with on_call(uow, self.id, self.number) as call:
                try:
                    return operation(call, *arguments)
                except PolicyError as refusal:
                    return refusal

        result = self.book.write(f"call {self.id}", work)
        if isinstance(result, PolicyError):
            raise result
        return result

    def wish(self, rule, base, said, *arguments, **more):
        """Apply a rule to what was said on top of `base`, and refuse whatever was unclear."""

        def apply(call):
            words = wishes.Said(**{detail: str(value) for detail, value in said.items()})
            found = rule(call, wishes.heard(call, base(call), words), *arguments, **more)
            if call.doubts:
                raise PolicyError(Reason.UNCLEAR, details=list(call.doubts))
            return found

        return self.do(apply)

    def start(self, **said):
        return self.wish(reservations.start_booking, lambda call: Wish(), said)

    def find(self, **said):
        return self.wish(reservations.find_tables, lambda call: call.task.search, said)

    def change(self, **said):
        return self.wish(reservations.change_reservation, reservations.wish_to_change, said)

    def join(self, callback=None, by_text=False, **said):
        rule, number = reservations.join_waitlist, callback or self.number
        return self.wish(rule, lambda call: call.task.search, said, number, by_text=by_text)

    @property
    def state(self):
        return self.do(lambda call: call.state)

    def hold(self, option=1):
        return self.do(reservations.hold_table, option)

    def confirm(self, revision):
        return self.do(reservations.confirm_booking, revision).booking

    def find_and_hold(self, **said):
        assert self.find(**OKAFOR | said).as_asked
        return self.hold().revision

    def reserve(self, **said):
        return self.confirm(self.find_and_hold(**said))

    def verify(self, code, last_name="Okafor"):
        return self.do(errands.verify, code, last_name, None)

    def request_cancel(self):
        return self.do(reservations.request_cancel).revision

    def confirm_cancel(self, revision):
        return self.do(reservations.confirm_cancel, revision).booking

    def hang_up(self):
        self.book.write(f"call {self.id}", lambda uow: hang_up(uow, self.id))


def verified(book, booking):
    caller = Caller(book)
    caller.verify(booking.code, booking.name.split()[-1])
    return caller


@contextmanager
def refused(reason, **values):
    with pytest.raises(PolicyError) as raised:
        yield
    assert raised.value.reason is Reason[reason]
    assert values.items() <= raised.value.values.items()


def times(offer):
    return [f"{moment:%H:%M}" for moment in offer.times]


def fill(book, count, **said):
    """Book `count` parties, each from its own phone and under its own name."""
    return [Caller(book).reserve(**{"name": f"Guest {n}x"} | said) for n in range(count)]
