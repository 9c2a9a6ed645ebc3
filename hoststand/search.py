"""Search by name, number or code."""

import re
from typing import Annotated

from fastapi import APIRouter, Query
from starlette.responses import Response

from book.desk import Desk
from hoststand.stand import Stand
from house.phones import e164
from ledger import bookings, search
from ledger.bookings import Booking
from phoneline.arguments import LONGEST_NAME, printable
from speech.names import name_key

router = APIRouter(prefix="/stand")
MOST_SHOWN = 50


@router.get("/search")
def results(stand: Stand, q: Annotated[str, Query(max_length=LONGEST_NAME)] = "") -> Response:
    with stand.book.read() as desk:
        found = _find(desk, asked := printable(q))
    values = {"q": asked, "found": found[:MOST_SHOWN], "more": len(found) > MOST_SHOWN}
    return stand.live("search.html", found, lambda: values | {"only_on_change": True})


def _find(desk: Desk, asked: str) -> list[Booking]:
    """What is still to come, the soonest first, and then the past, the latest first."""
    found = []
    if re.fullmatch(r"[-+().\s0-9]+", asked):
        digits = re.sub(r"\D", "", e164(asked, desk.house.country) or asked)
        if len(digits) >= 4:
            found += search.by_number(desk.tx, digits, MOST_SHOWN + 1)
    elif words := name_key(asked).split():
        found += search.by_name(desk.tx, words, desk.tonight, MOST_SHOWN + 1)
    tonight = desk.tonight
    found.sort(key=lambda b: (0, b.starts) if b.day >= tonight else (1, -b.starts))
    codes = (asked, re.sub(r"[\s-]", "", asked).upper())
    coded = [booking for code in codes if (booking := bookings.with_code(desk.tx, code))]
    return list(dict.fromkeys(coded + found))
