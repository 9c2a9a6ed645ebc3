"""Numbers that want no texts, whether they said so by text or to staff."""

from book import waitlist
from book.desk import Desk
from book.staff_rules import StaffError
from house.phones import e164
from ledger import inbound
from ledger.waitlist import offered_to


def stop(desk: Desk, number: str) -> None:
    number = _whole(desk, number)
    inbound.opt_out(desk.tx, number)
    for wait in offered_to(desk.tx, number):
        waitlist.leave_to_staff(desk, wait)


def resume(desk: Desk, number: str) -> None:
    """For staff, who can undo their own opt-out but not the guest's."""
    number = _whole(desk, number)
    if inbound.last_said_stop(desk.tx, number):
        raise StaffError("This guest stopped texts themselves. They can text START to undo it.")
    inbound.opt_in(desk.tx, number)


def is_stopped(desk: Desk, number: str) -> bool:
    return inbound.has_opted_out(desk.tx, e164(number, desk.house.country) or number)


def _whole(desk: Desk, number: str) -> str:
    if whole := e164(number, desk.house.country):
        return whole
    raise StaffError("Give the whole phone number with its area code.")
