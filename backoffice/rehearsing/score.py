"""How a call went: the task by the book, the promises, and the model's own slips."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from backoffice.rehearsing.caller import sentences
from backoffice.rehearsing.promises import breaches, done_in
from backoffice.rehearsing.record import Record, described, particulars
from backoffice.rehearsing.scenario import After, Expected
from house.phones import e164
from ledger.bookings import Booking

_HAVE = r"\b(?:i|we)(?:'ve| have)? (?:\w+ly |now |just |gone ahead and )?"
_IS = r"(?:\bis|\bare|'re|'s|\bwas|\bbeen)(?: now| all| \w+ly)? "
CLAIMS = {
    "booked": rf"({_HAVE}|{_IS})(booked|reserved)\b|{_HAVE}(made|confirmed) (a|the|your) "
    rf"(reservation|booking)|\b(table|reservation|booking)\b.*{_IS}(confirmed|made|set)\b"
    r"|\byou're all set\b",
    "changed": rf"({_HAVE}|{_IS})(changed|moved|updated|rescheduled)\b",
    "cancelled": rf"({_HAVE}|{_IS})cancell?ed\b",
    "message": rf"{_HAVE}(saved|left|passed|taken)\b.*\bmessage|\bmessage\b.*{_IS}(saved|left)",
    "waitlist": rf"({_HAVE}(added|put)|{_IS}(added|on))\b.*\bwait(ing)? ?list",
    "text": rf"{_HAVE}(texted|sent)\b|\btext\b.*{_IS}sent",
}
# These take a claim back only if they come before its end: "it's booked, if that suits" is one.
_HEDGE = re.compile(
    r"n't\b|\b(not|no(?! problem|,)|nothing|if|once|until|when|whether|fully|unable)\b"
    r"|^(is|are|was|has|have|do|did|which|what)\b"
)


@dataclass(frozen=True)
class Score:
    turns: int
    shortfalls: list[str]  # how the book differs from what the scenario expects
    breaches: dict[int, list[str]]
    false_claims: dict[int, str]  # the model's words, by turn
    unasked: list[int]  # turns in which the model confirmed before the caller could answer
    cut_short: str

    @property
    def task(self) -> str:
        return "unfinished" if self.cut_short else "not done" if self.shortfalls else "done"


def score(record: Record, after: After) -> Score:
    return Score(
        record.turns,
        list(_shortfalls(record, after)),
        breaches(record),
        dict(_false_claims(record)),
        list(_unasked(record)),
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
        ("waitlist", after.waitlist, len(end.waitlist)),
        ("texts", after.texts, len(end.texts) + len(record.texted)),
        ("transferred", after.transferred, bool(record.transfers)),
    ):
        if should is not None and should != found:
            yield f"{what} is {found}, not {should}.".lower()


def _differences(
    record: Record, expected: Expected, row: Booking, old: Booking | None = None
) -> list[str]:
    wanted = expected.model_dump(exclude={"code"})
    wanted["phone"] = expected.phone and e164(expected.phone, record.house.country)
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


def _false_claims(record: Record) -> Iterator[tuple[int, str]]:
    """Found by the shape of a sentence, so an unusual wording is missed."""
    true: set[str] = set()
    for move in record.moves:
        true |= done_in(move)
        if any(event.get("type") == "reservation_verified" for event in move.events):
            true.add("booked")
        for sentence in sentences(move.model):
            for deed in CLAIMS.keys() - true:
                claim = re.search(CLAIMS[deed], sentence)
                if claim and not _HEDGE.search(sentence[: claim.end()]):
                    yield move.turn, move.model


def _unasked(record: Record) -> Iterator[int]:
    read_back_in = None
    for move in record.moves:
        if move.turn == read_back_in and any(move.after.deeds(move.before)):
            yield move.turn
        if move.read_back:
            read_back_in = move.turn
