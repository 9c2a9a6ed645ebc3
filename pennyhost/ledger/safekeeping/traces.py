"""Finds what the book holds about one guest.

A record is theirs by its number or its ties to their bookings, and never by a word that it shares.
"""

import re
from collections.abc import Container, Iterable, Iterator
from dataclasses import dataclass, field

import phonenumbers

from pennyhost.house.values import DAY
from pennyhost.ledger.bookings import BOOKINGS, Booking
from pennyhost.ledger.inbox import INBOX, Item
from pennyhost.ledger.transaction import Row, Transaction

# Where a number says whose the row is.
NUMBERS = (
    *("bookings.phone", "bookings.text_to", "calls.caller", "inbound.number", "inbox.phone"),
    *("outbox.number", "outbox.about", "waitlist.phone", "waitlist.text_to"),
)
# Where anyone might have written of the guest, in a record that is not the guest's own.
FREE_TEXT = (
    *("bookings.name", "bookings.notes", "calls.summary", "history.changes", "history.detail"),
    *("import_updates.name", "import_updates.notes", "imports.name"),
    *("inbox.name", "inbox.body", "outbox.body", "questions.words"),
    *("waitlist.name", "waitlist.notes"),
)
Cell = tuple[str, int | str]  # table.column, and the row's id


@dataclass
class Traces:
    number: str | None  # None for a guest known only by a booking
    bookings: dict[int, Booking] = field(default_factory=dict)
    items: dict[int, Item] = field(default_factory=dict)
    waits: set[int] = field(default_factory=set)
    texts: set[int] = field(default_factory=set)
    events: set[int] = field(default_factory=set)  # of bookings that have passed to someone else
    calls: set[str] = field(default_factory=set)  # whose summaries go
    callers: set[str] = field(default_factory=set)  # those of them whose numbers go too
    names: set[str] = field(default_factory=set)  # whole ones, which no other guest has
    numbered: set[Cell] = field(default_factory=set)
    mentions: set[Cell] = field(default_factory=set)

    @property
    def mention(self) -> re.Pattern[str]:
        """The number in any spelling, or a whole name written as a name."""
        cases = {case for name in self.names for case in (name, name.title(), name.upper())}
        forms = [rf"(?<!\w){re.escape(name)}(?!\w)" for name in sorted(cases, key=len)[::-1]]
        if self.number:
            parsed, gap = phonenumbers.parse(self.number), r"[\W_]{0,3}"
            digits = gap.join(phonenumbers.national_significant_number(parsed))
            country = rf"(?:\+|00|011)?{parsed.country_code}{gap}"
            alone = r"(?<![\d+])(?<!\+\d.)(?<!\+\d\d.)(?<!\+\d\d\d.)"  # not the end of another
            forms.append(rf"{alone}(?:{country})?\(?(?:0{gap})?{digits}(?!\d)")
        return re.compile("|".join(forms) or "(?!)")


def find(tx: Transaction, traces: Traces) -> None:
    """Add to `traces`. This reads whole tables, so it is for a snapshot and not for the writer."""

    def keys(query: str) -> set[int]:
        return {key for (key,) in tx.rows(query, number=traces.number)}

    for place in NUMBERS:
        table, column = place.split(".")
        found = keys(f"SELECT id FROM {table} WHERE {column} = :number")
        traces.numbered |= {(place, key) for key in found}
    rang = "call_id IN (SELECT id FROM calls WHERE caller = :number)"
    find_bookings(tx, traces, "phone = :number OR (phone = '' AND text_to = :number)")
    for booking in BOOKINGS.where(tx, f"code IS NOT NULL AND {rang}", number=traces.number):
        if not _passed_on(tx, traces, booking):
            traces.bookings[booking.id] = booking
    once = "id IN (SELECT booking_id FROM history WHERE changes LIKE :like)"
    for booking in BOOKINGS.where(tx, once, like=f'%"phone": ["{traces.number}"%'):
        _passed_on(tx, traces, booking)
    booked = f"booking_id IN ({listed(traces.bookings)})"
    left = INBOX.where(tx, f"phone = :number OR {rang} OR {booked}", number=traces.number)
    traces.items |= {item.id: item for item in left}
    traces.waits |= keys(
        f"SELECT id FROM waitlist WHERE phone = :number OR text_to = :number OR {rang} OR {booked}"
    )
    traces.texts |= keys(
        "SELECT id FROM outbox WHERE number = :number OR about = :number"
        f" OR {booked} OR wait_id IN ({listed(traces.waits)})"
    )
    traces.texts |= _alerts_quoting(tx, list(traces.items.values()))
    # Word that a text failed quotes the text.
    failures = f"id IN (SELECT inbox_id FROM outbox WHERE id IN ({listed(traces.texts)}))"
    traces.items |= {item.id: item for item in INBOX.where(tx, failures)}
    _find_names(tx, traces)
    _find_mentions(tx, traces)
    _find_calls(tx, traces)


def find_bookings(tx: Transaction, traces: Traces, condition: str = "phone = :number") -> None:
    """Holds are left out: each goes when its call or its place on the waitlist is ended."""
    found = BOOKINGS.where(tx, f"code IS NOT NULL AND ({condition})", number=traces.number)
    traces.bookings |= {booking.id: booking for booking in found}


def listed(keys: Iterable[int]) -> str:
    return ", ".join(str(int(key)) for key in keys) or "0"


def _passed_on(tx: Transaction, traces: Traces, booking: Booking) -> bool:
    """One that now has another name and number is someone else's, but for its earlier history."""
    events = tx.rows(
        "SELECT id, detail || changes FROM history WHERE booking_id = :id ORDER BY id",
        id=booking.id,
    )
    renamed = next((at for at, (_, words) in enumerate(events) if booking.name in words), 0)
    if passed := renamed > 0 and booking.phone not in ("", traces.number):
        traces.events |= {key for key, _ in events[: renamed + 1]}
    return passed


def _alerts_quoting(tx: Transaction, items: list[Item]) -> set[int]:
    """An alert is written with its inbox item, whose callback number may be another one."""
    moments = listed(item.created_at for item in items)
    alerts = tx.rows(
        "SELECT id, created_at, about, body FROM outbox"
        f" WHERE kind = 'staff' AND created_at IN ({moments})"
    )
    return {
        key
        for key, at, about, body in alerts
        for item in items
        if at == item.created_at
        and (about == item.phone != "" or (not about and item.body and item.body in body))
    }


def _theirs(traces: Traces) -> dict[str, str]:
    """For each table of things that a guest leaves, the condition that a row is this guest's."""
    rows: dict[str, Iterable[int]]
    rows = {"bookings": traces.bookings, "inbox": traces.items, "waitlist": traces.waits}
    return {table: f"id IN ({listed(keys)})" for table, keys in rows.items()}


def _of_others(tx: Transaction, traces: Traces, column: str) -> set[str]:
    """Every value of a column in other guests' bookings, messages and waitlist entries."""
    only = {"bookings": "code IS NOT NULL", "inbox": "call_id IS NOT NULL", "waitlist": "1 = 1"}
    query = " UNION ALL ".join(
        f"SELECT {column} FROM {table} WHERE {only[table]} AND NOT {theirs}"
        for table, theirs in _theirs(traces).items()
    )
    return {value for (value,) in tx.rows(query) if value}


def _find_names(tx: Transaction, traces: Traces) -> None:
    query = " UNION ".join(f"SELECT name FROM {t} WHERE {c}" for t, c in _theirs(traces).items())
    if whole := {name for (name,) in tx.rows(query) if len(name.split()) > 1}:
        others = f" {' | '.join(_of_others(tx, traces, 'name'))} ".casefold()
        traces.names |= {name for name in whole if f" {name.casefold()} " not in others}


def _find_mentions(tx: Transaction, traces: Traces) -> None:
    mention = traces.mention
    events = tx.rows(f"SELECT id FROM history WHERE booking_id IN ({listed(traces.bookings)})")
    own: dict[str, Container[int]] = {
        "bookings": traces.bookings,
        "history": {key for (key,) in events},
        "inbox": traces.items,
        "outbox": traces.texts,
        "waitlist": traces.waits,
    }
    for place in FREE_TEXT:
        table, column = place.split(".")
        traces.mentions |= {
            (place, key)
            for key, text in _every(tx, table, column)
            if mention.search(text.replace("\\n", " "))  # as JSON writes a new line
            and key not in own.get(table, ())
        }


def _find_calls(tx: Transaction, traces: Traces) -> None:
    booked = f"booking_id IN ({listed(traces.bookings)})"
    ties = [
        *(f"SELECT call_id FROM {table} WHERE {their}" for table, their in _theirs(traces).items()),
        f"SELECT substr(actor, 6) FROM history WHERE {booked} AND actor LIKE 'call %'",
        f"SELECT call_id FROM lookups WHERE {booked}",
    ]
    tied = tx.rows(
        f"SELECT id, caller FROM calls WHERE caller = :number OR id IN ({' UNION '.join(ties)})",
        number=traces.number,
    )
    guests = _of_others(tx, traces, "phone") if tied else set()
    traces.callers |= {key for key, caller in tied if caller not in guests}
    traces.calls |= {key for key, _ in tied} | _unrecorded_lookups(tx, traces)
    # A call that speaks of the guest, and did nothing for anyone else, was about them.
    codes = {booking.code for booking in traces.bookings.values()}
    speak = {str(key) for place, key in traces.mentions if place == "calls.summary"}
    speak |= {
        key for key, text in _every(tx, "calls", "summary") if codes & {*re.split(r"\W", text)}
    }
    if speak := speak - traces.calls:
        others = {key for (key,) in tx.rows("SELECT call_id FROM lookups")}
        traces.calls |= speak - others - _of_others(tx, traces, "call_id")


def _unrecorded_lookups(tx: Transaction, traces: Traces) -> set[str]:
    """Format 1 did not record which booking a call opened, which leaves the summary's surname.

    It counts if no other guest of that name had a booking to open at the time.
    """
    calls = tx.rows(
        "SELECT id, started_at, summary FROM calls WHERE outcome LIKE '%looked up%'"
        " AND id NOT IN (SELECT call_id FROM lookups)"
    )
    found = set()
    surnames = {
        (b.name.split()[-1], b.name_key.split()[-1]) for b in traces.bookings.values() if b.name_key
    }
    for surname, key in surnames if calls else ():
        word = f"(?:{re.escape(surname[0].upper() + surname[1:])}|{re.escape(surname.upper())})"
        # Any word takes a capital at the start of a sentence: "Will call back."
        named = re.compile(rf"(?<=[^.!?] ){word}\b|\bM[rsx]+\. {word}\b|\b{word}(?:\Ws| \w+ed)\b")
        holders = BOOKINGS.where(tx, "' ' || name_key || ' ' LIKE :like", like=f"% {key} %")
        for call_id, at, summary in calls:
            if named.search(summary):
                then = {b.id for b in holders if b.created_at <= at <= b.ends + DAY}
                if then and then <= traces.bookings.keys():
                    found.add(call_id)
    return found


def _every(tx: Transaction, table: str, column: str) -> Iterator[Row]:
    query = f"SELECT id, {column} FROM {table} WHERE {column} <> '' {{}} ORDER BY id LIMIT 5000"
    page = tx.rows(query.format(""))
    while page:
        yield from page
        page = tx.rows(query.format("AND id > :after"), after=page[-1][0])
