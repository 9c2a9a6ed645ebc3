"""Finding bookings by name or number, without reading the whole book."""

from datetime import date
from typing import Literal

from pennyhost.ledger.bookings import BOOKINGS, Booking
from pennyhost.ledger.transaction import Transaction

# Of a very common name, only this many past bookings are looked at for each place in the name.
CANDIDATES = 1000
# `name_key` has O'Brien as one word and A.J. as two, so such names are matched anywhere within.
_MARKED = "(name LIKE '%''%' OR name LIKE '%\u2019%' OR name LIKE '%.%' OR name_key LIKE '_ _ %')"


def _from_each_word() -> list[tuple[str, str]]:
    """The name from each word on, and the condition that lets its index be used."""
    rest, places = "name_key", [("name_key", "1 = 1")]
    for words in (2, 3, 4):
        rest = f"ltrim(ltrim({rest}, 'abcdefghijklmnopqrstuvwxyz0123456789'))"
        places.append((rest, f"name_key LIKE '{' '.join('%' * words)}'"))
    return places


def by_name(tx: Transaction, words: list[str], tonight: date, most: int) -> list[Booking]:
    """Bookings with a word that begins with each of these, which are spelled as in `name_key`."""
    patterns = {f"word{n}": f"% {word}%" for n, word in enumerate(words)}
    named = " AND ".join(f"' ' || name_key LIKE :{key}" for key in patterns)
    found = BOOKINGS.where(
        tx,
        f"day >= :day AND code IS NOT NULL AND {named} ORDER BY day, starts LIMIT :most",
        day=tonight,
        most=most,
        **patterns,
    )
    candidates = " UNION ALL ".join(
        f"""
        SELECT id FROM (
            SELECT id FROM bookings
            WHERE {rest} BETWEEN :first AND :last AND {indexed} AND code IS NOT NULL
                AND {named} LIMIT {CANDIDATES}
        ) AS place{n}
        """
        for n, (rest, indexed) in enumerate(_from_each_word())
    )
    longest = max(reversed(words), key=len)
    # Joining '' to the day keeps the planner off the index of days, which would read them all.
    return found + BOOKINGS.where(
        tx,
        f"id IN ({candidates}) AND day || '' < :day AND code IS NOT NULL"
        " ORDER BY starts DESC LIMIT :most",
        first=longest,
        last=longest + "z" * 8,
        day=tonight,
        most=most - len(found),
        **patterns,
    )


def by_part_of_name(tx: Transaction, words: list[str], most: int) -> list[Booking]:
    """Bookings with an apostrophe or initials whose name holds each of these, the latest first."""
    patterns = {f"word{n}": f"%{word}%" for n, word in enumerate(words)}
    named = " AND ".join(f"replace(name_key, ' ', '') LIKE :{key}" for key in patterns)
    return BOOKINGS.where(
        tx,
        f"code IS NOT NULL AND {_MARKED} AND {named} ORDER BY starts DESC LIMIT :most",
        most=most,
        **patterns,
    )


def by_number(tx: Transaction, digits: str, most: int) -> list[Booking]:
    """Bookings whose number ends with these four or more digits, the latest first."""
    return BOOKINGS.where(
        tx,
        "substr(phone, length(phone) - 3) = :four AND phone LIKE :ending AND code IS NOT NULL"
        " ORDER BY starts DESC LIMIT :most",
        four=digits[-4:],
        ending=f"%{digits}",
        most=most,
    )


def expected(
    tx: Transaction, tonight: date, by: Literal["day", "phone", "initial"], value: date | str
) -> list[Booking]:
    """Parties yet to come: on a day, with a number, or with a word that begins with a letter."""
    if by == "initial":
        condition, value = "' ' || name_key LIKE :value", f"% {value}%"
    else:
        condition = f"{by} = :value"
    ahead = f"{condition} AND status = 'booked' AND day >= :tonight"
    return BOOKINGS.where(tx, ahead, value=value, tonight=tonight)
