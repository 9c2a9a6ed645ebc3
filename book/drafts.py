"""Turns the caller's words into a draft, and says what the house will not take."""

from dataclasses import dataclass, replace
from datetime import date, time
from typing import NamedTuple

from book.calls import Call, Draft
from book.night import Night, last_day
from book.refusals import OFFER_A_PERSON, MisheardError, PolicyError
from house.calendar import daybreak, minutes_into_day, seatings, usual_times
from house.rules import House
from house.values import Window
from speech.hearing import Unclear, hear_party, hear_when
from speech.saying import say_day, say_list


class Words(NamedTuple):
    """Details as the caller said them; None where they said nothing."""

    party_size: str | None = None
    date: str | None = None
    time: str | None = None
    name: str | None = None


@dataclass(frozen=True, slots=True)
class Wish:
    """A draft with enough in it to search on."""

    night: Night
    window: Window
    party_size: int


def corrected(call: Call, draft: Draft, words: Words) -> Draft:
    """Arguments beat the draft, which beats gathered answers."""
    if call.gathered and call.state.takes_gathered:
        # Gathered answers come again with every request, so they fill only what is empty.
        held = (draft.party_size, draft.day, draft.window, draft.name)
        gaps = {
            detail: call.gathered.get(detail)
            for detail, value, said in zip(Words._fields, held, words, strict=True)
            if value is None and said is None and detail not in draft.doubts
        }
        if words.date and draft.window is None and gaps.get("time"):
            # A bare hour is read by the day's services, so the day has to be known first.
            draft = _heard(call, draft, Words(date=words.date))
        draft = _heard(call, draft, Words(**gaps))
    return _heard(call, draft, words)


def _heard(call: Call, draft: Draft, words: Words) -> Draft:
    draft = replace(draft, doubts=dict(draft.doubts), name=words.name or draft.name)

    def doubt(detail: str, question: str | None) -> None:
        draft.doubts.pop(detail, None)
        if question:
            draft.doubts[detail] = question

    if words.party_size:
        try:
            draft.party_size, question = hear_party(words.party_size), None
        except Unclear as unclear:
            draft.party_size, question = None, unclear.question
        doubt("party_size", question)
    if words.date or words.time:
        desk, house = call.desk, call.desk.house

        def times(day: date | None) -> tuple[time, ...]:
            return tuple(s.time for s in seatings(house, day)) if day else usual_times(house)

        when = hear_when(
            words.date,
            words.time,
            desk.now,
            seatings=times,
            day=draft.day,
            tonight=desk.tonight,
            daybreak=daybreak(house) or 0,
            day_first=house.day_first,
        )
        if when.day or when.day_doubt:
            draft.day = None if when.day_doubt else when.day
            doubt("date", when.day_doubt)
        # "Make it Saturday night" changes the day, and says nothing against the time they chose.
        kept = not words.time and _within(house, draft.window, when.window)
        if (when.window and not kept) or when.time_doubt:
            draft.window = None if when.time_doubt else when.window
            doubt("time", when.time_doubt)
    return draft


def _within(house: House, inner: Window | None, outer: Window | None) -> bool:
    if not (inner and outer):
        return False
    edges = (outer.earliest, inner.earliest, inner.latest, outer.latest)
    minutes = [minutes_into_day(house, edge) for edge in edges]
    return minutes == sorted(minutes)


def wish(call: Call, draft: Draft) -> Wish | None:
    """Refuse whatever is already known not to work. None means that a detail is still missing."""
    check_party(call, draft.party_size or 0)
    night = open_night(call, draft.day, draft) if draft.day else None
    if draft.doubts:
        what = say_list(detail.replace("_", " ") for detail in draft.doubts)
        raise MisheardError.asking(what, " ".join(draft.doubts.values()), call.stage)
    if night and draft.window and draft.party_size:
        return Wish(night, draft.window, draft.party_size)
    return None


def missing(draft: Draft) -> list[str]:
    details = {
        "party size": draft.party_size,
        "date": draft.day,
        "time": draft.window,
        "name": draft.name,
    }
    return [detail for detail, value in details.items() if value is None]


def check_party(call: Call, party_size: int) -> None:
    if party_size > call.desk.house.booking.largest_party:
        raise PolicyError(
            "A party that large is arranged with a person, and can't be booked on this line.",
            OFFER_A_PERSON,
            call.stage,
        )


def open_night(call: Call, day: date, draft: Draft) -> Night:
    desk, ask = call.desk, "Tell the caller, and ask for another day."
    if day < desk.tonight:
        fact = "That date has passed."
    elif day > last_day(desk):
        fact = f"That is too far ahead. Bookings are open through {say_day(last_day(desk))}."
    elif (night := Night(desk, day)).closed:
        fact = f"The restaurant is closed on {say_day(day)}."
    elif night.open_seatings() or (draft.changes and draft.changes.day == day):
        return night
    else:
        fact = f"No more tables can be booked by phone for {say_day(day)}."
        ask = "Tell the caller, and offer another day or a person."
    raise PolicyError(fact, ask, call.stage)
