"""Search the bookings, the inbox and the waitlist by name, number or code."""

import re

from fastapi import APIRouter
from starlette.responses import Response

from book.desk import Desk
from hoststand.fields import Asked
from hoststand.inbox_rows import last_digits, listed, shown
from hoststand.stand import Stand
from house.phones import e164
from ledger import bookings, search
from ledger.bookings import Booking
from speech.names import name_key

router = APIRouter(prefix="/stand")
MOST_SHOWN = 50
MOST_FROM_INBOX = 10


@router.get("/search")
def results(stand: Stand, q: Asked = "") -> Response:
    with stand.book.read() as desk:
        found = _find(desk, q)
        left = [*listed(desk, q), *listed(desk, q, done=True)] if q else []
        values = {
            "q": q,
            "number": e164(q, desk.house.country),
            "found": found[:MOST_SHOWN],
            "more": len(found) > MOST_SHOWN,
            "rows": shown(desk, left[:MOST_FROM_INBOX]),
            "more_rows": len(left) > MOST_FROM_INBOX,
        }
    return stand.live("search.html", values, lambda: values, every=10)


def _find(desk: Desk, asked: str) -> list[Booking]:
    """What is still to come, the soonest first, and then the past, the latest first."""
    found, tonight, most = [], desk.tonight, MOST_SHOWN + 1
    if digits := last_digits(asked, desk.house):
        found += search.by_number(desk.tx, digits, most)
    if words := name_key(asked).split():
        initials = re.sub(r"\b(\w) (?=\w\b)", r"\1", " ".join(words)).split()  # A.J. finds AJ
        for reading in {tuple(words), tuple(initials)}:
            found += search.by_name(desk.tx, list(reading), tonight, most)
        if max(map(len, initials)) > 1:
            found += search.by_part_of_name(desk.tx, initials, most)
    found.sort(key=lambda b: (0, b.starts, b.id) if b.day >= tonight else (1, -b.starts, b.id))
    codes = (asked, re.sub(r"[\s-]", "", asked).upper())
    coded = [booking for code in codes if (booking := bookings.with_code(desk.tx, code))]
    return list(dict.fromkeys(coded + found))
