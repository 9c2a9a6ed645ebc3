"""Turns a caller's words into a wish. A detail that is unclear is left empty, and in doubt."""

from dataclasses import replace
from datetime import date, time
from typing import Any, NamedTuple

from pennyhost.book.call.state import Call
from pennyhost.book.tasks import Wish
from pennyhost.house.calendar import daybreak, minutes_into_day, seatings, usual_times
from pennyhost.house.rules import House
from pennyhost.house.values import Window
from pennyhost.speech.hearing import Unclear, hear_party, hear_when
from pennyhost.speech.numbers import hear_number

FIELDS = {"party_size": "party_size", "date": "day", "time": "window", "name": "name"}


class Unusable(str):
    """Stands for an argument that held no words at all, and says what was wrong with it."""


class Said(NamedTuple):
    """Details as the caller said them; None where they said nothing."""

    party_size: str | None = None
    date: str | None = None
    time: str | None = None
    name: str | None = None


def corrected(call: Call, wish: Wish, said: Said) -> Wish:
    """Arguments beat gathered answers. Those come again with every request, so each counts once."""
    state = call.state
    gathered = {d: call.gathered[d] for d in state.gathering if d in call.gathered}
    spoken = {detail: words for detail, words in said._asdict().items() if words}
    wish = heard(call, wish, Said(**gathered | spoken))
    used = spoken.keys() | (gathered.keys() - call.doubts.keys())
    state.gathering = tuple(detail for detail in state.gathering if detail not in used)
    return wish


def heard(call: Call, wish: Wish, said: Said) -> Wish:
    doubts: dict[str, str] = {d: w for d, w in said._asdict().items() if isinstance(w, Unusable)}
    said, wish = said._replace(**dict.fromkeys(doubts)), replace(wish, name=said.name or wish.name)
    if said.party_size:
        try:
            wish = replace(wish, party_size=hear_party(said.party_size))
        except Unclear as unclear:
            doubts["party_size"] = unclear.question
    if said.date or said.time:
        uow, house = call.uow, call.uow.house

        def times(day: date | None) -> tuple[time, ...]:
            return tuple(s.time for s in seatings(house, day)) if day else usual_times(house)

        when = hear_when(
            said.date,
            said.time,
            uow.now,
            seatings=times,
            day=wish.day,
            tonight=uow.tonight,
            daybreak=daybreak(house) or 0,
            day_first=house.day_first,
        )
        # "Make it Saturday night" changes the day, and says nothing against the time they chose.
        kept = not said.time and _within(house, wish.window, when.window)
        window = wish.window if kept else when.window or wish.window
        wish = replace(wish, day=when.day or wish.day, window=window)
        doubts |= {d: q for d, q in (("date", when.day_doubt), ("time", when.time_doubt)) if q}
    call.doubts |= doubts
    blanks: dict[str, Any] = {FIELDS[detail]: None for detail in doubts}
    return replace(wish, **blanks)


def number(call: Call, words: str | None) -> str:
    """The number that they gave, or else the one that is calling. Empty if it is in doubt."""
    if isinstance(words, Unusable):
        call.doubts["phone_number"] = words
        return ""
    try:
        return (
            hear_number(words, call.uow.house.country, call.number or None)
            if words
            else call.number
        )
    except Unclear as unclear:
        call.doubts["phone_number"] = unclear.question
        return ""


def _within(house: House, inner: Window | None, outer: Window | None) -> bool:
    if not (inner and outer):
        return False
    edges = (outer.earliest, inner.earliest, inner.latest, outer.latest)
    minutes = [minutes_into_day(house, edge) for edge in edges]
    return minutes == sorted(minutes)
