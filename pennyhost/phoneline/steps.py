"""The steps of a call, and which one its task has come to. A step is never stored or trusted."""

from enum import StrEnum

from pennyhost.book.call.state import Call
from pennyhost.book.proof import is_expected
from pennyhost.book.tasks import Phase
from pennyhost.book.terms import Terms
from pennyhost.ledger.bookings import Booking


class Step(StrEnum):
    TRIAGE = "default"  # the platform starts every call in the context of this name
    BOOKING = "booking"
    DETAILS = "details"
    REFERRED = "referred"
    CHOOSING = "choosing"
    READ_BACK = "read_back"
    CONTACT = "contact"
    BOOKED = "booked"
    MANAGING = "managing"
    VERIFIED = "verified"
    RESERVATION = "reservation"
    TODAY = "today"
    CHANGING = "changing"
    CANCELLING = "cancelling"
    MESSAGE = "message"


STEPS = {
    ("booking", Phase.COLLECTING): Step.DETAILS,
    ("booking", Phase.OFFERED): Step.CHOOSING,
    ("booking", Phase.HELD): Step.READ_BACK,
    ("change", Phase.COLLECTING): Step.CHANGING,
    ("change", Phase.OFFERED): Step.CHANGING,
    ("change", Phase.HELD): Step.READ_BACK,
    ("cancellation", Phase.HELD): Step.CANCELLING,
}


def with_booking(call: Call, booking: Booking) -> Step:
    return Step.TODAY if booking.day == call.uow.tonight else Step.RESERVATION


def next_step(call: Call) -> Step:
    task, state = call.task, call.state
    if task.kind == "booking":
        return STEPS[task.kind, task.phase]
    # A proof or a task that has been overtaken is kept, so that a retry is refused alike.
    if not (booking := call.opens(state.proof)):
        return Step.MANAGING if state.proof else Step.TRIAGE
    if task.kind and task.was == Terms.of(booking) and is_expected(call.uow, booking):
        return STEPS[task.kind, task.phase]
    kind, known = state.committed.get(state.revision, (None, None))
    if task.kind or known != state.proof:
        return with_booking(call, booking)
    if kind == "cancellation":
        return Step.TRIAGE
    return Step.CONTACT if kind == "booking" and not booking.phone else Step.BOOKED
