"""Numbers that want no texts, whether they said so by text or to staff."""

from pennyhost.book import waitlist
from pennyhost.book.staff.overrides import StaffError
from pennyhost.book.texts import outgoing
from pennyhost.book.unit_of_work import UnitOfWork
from pennyhost.house.phones import e164
from pennyhost.ledger import inbound, outbox


def stop(uow: UnitOfWork, number: str) -> None:
    number = _whole(uow, number)
    inbound.opt_out(uow.tx, number)
    for wait in inbound.offers_to(uow.tx, number, uow.tonight):
        if wait.status == "offered":
            waitlist.leave_to_staff(uow, wait)


def resume(uow: UnitOfWork, number: str) -> None:
    """For staff, who can undo their own opt-out but not the guest's."""
    number = _whole(uow, number)
    if inbound.last_said_stop(uow.tx, number):
        raise StaffError("This guest stopped texts themselves. They can text START to undo it.")
    start(uow, number)


def start(uow: UnitOfWork, number: str) -> None:
    """The number is then told whatever it has missed about bookings that are still ahead."""
    inbound.opt_in(uow.tx, number)
    for booking in outbox.missed_by(uow.tx, number, uow.instant):
        outgoing.queue_update(uow, number, booking)


def is_stopped(uow: UnitOfWork, number: str) -> bool:
    return inbound.has_opted_out(uow.tx, e164(number, uow.house.country) or number)


def _whole(uow: UnitOfWork, number: str) -> str:
    if whole := e164(number, uow.house.country):
        return whole
    raise StaffError("Give the whole phone number with its area code.")
