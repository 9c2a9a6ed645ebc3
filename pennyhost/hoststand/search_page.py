"""Search the bookings, the inbox and the waitlist by name, number or code."""

import re

from fastapi import APIRouter
from starlette.responses import Response

from pennyhost.book.unit_of_work import UnitOfWork
from pennyhost.hoststand.fields import Asked
from pennyhost.hoststand.inbox_rows import last_digits, listed, shown
from pennyhost.hoststand.visit import Stand
from pennyhost.house.phones import e164
from pennyhost.ledger import bookings, search
from pennyhost.ledger.bookings import Booking
from pennyhost.speech.names import name_key

router = APIRouter(prefix="/stand")
MOST_SHOWN = 50
MOST_FROM_INBOX = 10


@router.get("/search")
def results(stand: Stand, q: Asked = "") -> Response:
    with stand.book.read() as uow:
        found = _find(uow, q)
        left = [*listed(uow, q), *listed(uow, q, done=True)] if q else []
        values = {
            "q": q,
            "number": e164(q, uow.house.country),
            "found": found[:MOST_SHOWN],
            "more": len(found) > MOST_SHOWN,
            "rows": shown(uow, left[:MOST_FROM_INBOX]),
            "more_rows": len(left) > MOST_FROM_INBOX,
        }
    return stand.live("search.html", values, lambda: values, every=10)


def _find(uow: UnitOfWork, asked: str) -> list[Booking]:
    """What is still to come, the soonest first, and then the past, the latest first."""
    found, tonight, most = [], uow.tonight, MOST_SHOWN + 1
    if digits := last_digits(asked, uow.house):
        found += search.by_number(uow.tx, digits, most)
    if words := name_key(asked).split():
        initials = re.sub(r"\b(\w) (?=\w\b)", r"\1", " ".join(words)).split()  # A.J. finds AJ
        for reading in {tuple(words), tuple(initials)}:
            found += search.by_name(uow.tx, list(reading), tonight, most)
        if max(map(len, initials)) > 1:
            found += search.by_part_of_name(uow.tx, initials, most)
    found.sort(key=lambda b: (0, b.starts, b.id) if b.day >= tonight else (1, -b.starts, b.id))
    codes = (asked, re.sub(r"[\s-]", "", asked).upper())
    coded = [booking for code in codes if (booking := bookings.with_code(uow.tx, code))]
    return list(dict.fromkeys(coded + found))
