"""Callers who hide their number escape the cap on one phone, so they share a cap between them."""

from datetime import date

from pennyhost.book import inbox
from pennyhost.book.conversation import Conversation
from pennyhost.book.refusals import PolicyError, Reason
from pennyhost.house.calendar import dining_seconds, seatings
from pennyhost.house.rules import House
from pennyhost.ledger import calls
from pennyhost.ledger.bookings import Booking
from pennyhost.ledger.inbox import INBOX

SHARE = 0.25  # of a night's sittings


def check_share(guest: Conversation, day: date, tables: int, old: Booking | None) -> None:
    """A booking goes on counting, whoever changes it, or it could be moved in from another day."""
    uow = guest.uow
    if old:
        takes_more = old.day != day or tables > len(old.tables)
        if not (takes_more and calls.was_withheld(uow.tx, old.call_id)):
            return
    elif not guest.hidden:
        return
    taken = calls.withheld_tables(uow.tx, day, uow.instant, old.id if old else 0)
    if not taken or taken + tables <= SHARE * sittings(uow.house, day):
        return
    if not INBOX.first(uow.tx, "done_at IS NULL AND kind = 'withheld_cap' AND day = :d", d=day):
        body = (
            "Callers who withheld their number have a quarter of this night's tables, so Penny now "
            "takes a message from any more. Look over the night's bookings that have no number."
        )
        inbox.post(uow, "withheld_cap", day=day, body=body)
    raise PolicyError(Reason.SHARE_TAKEN)


def sittings(house: House, day: date) -> int:
    """How many times the phone's tables can be sold that day, each to a party that fills it."""
    count = 0
    for name, seats in house.tables.items():
        free_at = 0
        for seating in seatings(house, day) if name not in house.booking.walk_in_only else ():
            if seating.starts >= free_at:
                count += 1
                free_at = seating.starts + dining_seconds(house, day, seating.time, seats)
    return count
