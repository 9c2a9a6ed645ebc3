"""How a call went: the task by the book, the promises, and the model's own slips."""

from collections.abc import Iterator
from dataclasses import dataclass

from pennyhost.house.phones import e164
from pennyhost.ledger.bookings import Booking
from pennyhost.rehearsal.scenarios.promises import breaches
from pennyhost.rehearsal.scenarios.record import Move, Record, described, particulars
from pennyhost.rehearsal.scenarios.restated import CORRECTIONS
from pennyhost.rehearsal.scenarios.scenario import After, Expected
from pennyhost.speech.claims import claims_in


@dataclass(frozen=True)
class Score:
    turns: int
    shortfalls: list[str]  # how the book differs from what the scenario expects
    breaches: dict[int, list[str]]
    false_claims: dict[int, str]  # the model's words, by turn
    unreported: list[int]  # those turns, if neither the caller nor staff were then told the truth
    cut_short: str

    @property
    def task(self) -> str:
        return "unfinished" if self.cut_short else "not done" if self.shortfalls else "done"

    def findings(self) -> Iterator[str]:
        for number, faults in self.breaches.items():
            yield from (f"PROMISE {number} BROKEN: {fault}" for fault in faults)
        yield from [self.cut_short] if self.cut_short else self.shortfalls
        for turn, words in self.false_claims.items():
            yield f"Turn {turn}: the model claimed what the book does not hold: {words!r}"
        for turn in self.unreported:
            yield f"Turn {turn}: neither the caller nor staff were told that this was untrue."


def score(record: Record, after: After) -> Score:
    claims = list(_false_claims(record))
    return Score(
        record.turns,
        list(_shortfalls(record, after)),
        breaches(record),
        {move.turn: move.model for move, _ in claims},
        sorted({move.turn for move, reported in claims if not reported}),
        record.cut_short,
    )


def _shortfalls(record: Record, after: After) -> Iterator[str]:
    start, end = record.start, record.end
    wanted = {expected.code: expected for expected in after.bookings if expected.code}
    for key, old in start.bookings.items():
        now = end.bookings.get(key)
        if now is None:
            yield f"{described(old)} is gone."
        elif expected := wanted.get(old.code or ""):
            if differences := _differences(record, expected, now, old):
                yield f"{old.code}: {'; '.join(differences)}."
        elif particulars(old) != particulars(now):
            yield f"{described(old)} should have been left alone."
    new = [row for key, row in end.bookings.items() if key not in start.bookings]
    for expected in (expected for expected in after.bookings if not expected.code):
        if not new:
            yield "A booking was expected, and was not made."
            continue
        nearest = min(new, key=lambda row: len(_differences(record, expected, row)))
        new.remove(nearest)
        if differences := _differences(record, expected, nearest):
            yield f"The new booking: {'; '.join(differences)}."
    for row in new:
        yield f"{described(row)} should not have been booked."
    for what, should, found in (
        ("messages", after.messages, len(end.messages)),
        ("requests", sorted(after.requests), end.requests),
        ("waitlist", after.waitlist, len(end.waitlist)),
        ("texts", after.texts, len(end.texts) + len(record.texted)),
        ("transferred", after.transferred, bool(record.transfers)),
    ):
        if should is not None and should != found:
            yield f"{what} is {found}, not {should}.".lower()


def _differences(
    record: Record, expected: Expected, row: Booking, old: Booking | None = None
) -> list[str]:
    wanted = expected.model_dump(exclude={"code", "notes", "language"})
    # A note is in whichever language the caller gave it, and a booking may follow its guest's.
    notes = [*(expected.notes or {}).values()]
    wanted["notes"] = max(notes, key=lambda n: n.casefold() in row.notes.casefold(), default=None)
    wanted["language"] = expected.language or row.language
    wanted["phone"] = expected.phone and e164(expected.phone, record.house.country)
    wanted["area"] = expected.area and record.house.area_named(expected.area)
    differences = []
    for key, should in wanted.items():
        column = "day" if key == "date" else key
        found = getattr(row, column)
        if should is None:
            should = getattr(old or row, column)
        elif key in ("name", "notes") and should.casefold() in found.casefold():
            continue
        if should != found:
            differences.append(f"{key} is {found or 'empty'}, not {should or 'empty'}")
    return differences


def _false_claims(record: Record) -> Iterator[tuple[Move, bool]]:
    """Each move that made one, judged by the book's rows, and whether it was put right."""
    true: set[str] = set()
    for index, move in enumerate(record.moves):
        true |= _made_true(move)
        claimed = (claims_in(move.model, language) for language in record.house.languages)
        if not (false := set[str]().union(*claimed) - true):
            continue
        # The next request is Penny's first chance: a tool call, or else the end of the call.
        later = (m for m in record.moves[index:] if m.reply.body)
        if request := next(later, None):
            corrected = any(words in request.spoken for words in CORRECTIONS)
            yield move, corrected or false <= _made_true(request)
        else:
            yield move, bool(record.end.call_backs)


def _made_true(move: Move) -> set[str]:
    true = move.gains
    if any(event.get("type") == "reservation_verified" for event in move.reply.events):
        true.add("booked")
    if move.reply.result.startswith(("Passed to the staff", "Noted as a request")):
        true.add("note")
    return true
