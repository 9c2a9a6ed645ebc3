"""Callers who hide their number escape the cap on one phone, so they share a cap between them."""

from datetime import date

from book import inbox
from book.conversation import Conversation
from book.refusals import PolicyError, Reason
from house.calendar import dining_seconds, seatings
from house.rules import House
from ledger import calls
from ledger.bookings import Booking
from ledger.inbox import INBOX

SHARE = 0.25  # of a night's sittings


def check_share(guest: Conversation, day: date, tables: int, old: Booking | None) -> None:
    """A booking goes on counting, whoever changes it, or it could be moved in from another day."""
    desk = guest.desk
    if old:
        takes_more = old.day != day or tables > len(old.tables)
        if not (takes_more and calls.was_withheld(desk.tx, old.call_id)):
            return
    elif not guest.hidden:
        return
    taken = calls.withheld_tables(desk.tx, day, desk.instant, old.id if old else 0)
    if not taken or taken + tables <= SHARE * sittings(desk.house, day):
        return
    if not INBOX.first(desk.tx, "done_at IS NULL AND kind = 'withheld_cap' AND day = :d", d=day):
        body = (
            "Callers who withheld their number have a quarter of this night's tables, so Penny now "
            "takes a message from any more. Look over the night's bookings that have no number."
        )
        inbox.post(desk, "withheld_cap", day=day, body=body)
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
