"""Turns a caller's words into a wish. A detail that is unclear is left empty, and in doubt."""

from dataclasses import replace
from datetime import date, time, timedelta
from functools import partial
from itertools import chain
from typing import Any

from pennyhost.book import openings
from pennyhost.book.call.state import Call, Said
from pennyhost.book.refusals import PolicyError, Reason
from pennyhost.book.tasks import Phase, Wish
from pennyhost.house.calendar import daybreak, minutes_into_day, seatings, usual_times
from pennyhost.house.rules import House
from pennyhost.house.values import Window
from pennyhost.speech.areas import hear_area
from pennyhost.speech.days import WHICH_DAY
from pennyhost.speech.errands import hear_pick, hear_which_day
from pennyhost.speech.hearing import Unclear, When, any_time, hear_party, hear_when, is_next_weekday
from pennyhost.speech.names import corrected_name, name_and_request
from pennyhost.speech.numbers import hear_number
from pennyhost.speech.parties import asks_for_a_seat, count_in_all, party_and_rest
from pennyhost.speech.words import widest

FIELDS = {"party_size": "party_size", "date": "day", "time": "window", "name": "name"}


class Unusable(str):
    """Stands for an argument that held no words at all, and says what was wrong with it."""


def corrected(call: Call, wish: Wish, said: Said) -> Wish:
    """The wish with these words applied, once: a retry of "two more" does not make it four."""
    state = call.state
    if not (state.heard and state.heard[0] == call.mark):
        wish = _with_gathered(call, wish, said)
        if wish.step:
            call.let_go()
            changing = call.task.kind == "change" or (state.proof and not call.task.kind)
            owner = state.proof.booking_id if state.proof and changing else None
            wish = openings.first_with_room(call.uow, wish, owner)
        state.heard = (call.mark, wish, {d: str(why) for d, why in call.doubts.items()})
    call.doubts |= state.heard[2] | _unusable(said)
    return state.heard[1]


def _with_gathered(call: Call, wish: Wish, said: Said) -> Wish:
    """Arguments beat gathered answers. Those come again with every request, so each counts once."""
    state = call.state
    gathered = {d: call.gathered[d] for d in state.gathering if d in call.gathered}
    spoken = {detail: words for detail, words in said._asdict().items() if words}
    if "party_size" in gathered:
        gathered["party_size"], more = party_and_rest(gathered["party_size"], call.language)
        if more and not {"date", "time"} & (gathered | spoken).keys():
            gathered["date"] = more
    wish = heard(call, wish, Said(**gathered | spoken))
    used = spoken.keys() | (gathered.keys() - call.doubts.keys())
    state.gathering = tuple(detail for detail in state.gathering if detail not in used)
    return wish


def heard(call: Call, wish: Wish, said: Said) -> Wish:
    doubts = _unusable(said)
    if "area" in doubts:  # left empty, it would pass for no wish
        call.move(call.task.back_to(Phase.COLLECTING))
        raise PolicyError(Reason.UNUSABLE, faults=[doubts["area"]])
    said = said._replace(**dict.fromkeys(doubts))
    if said.name:
        name, request = name_and_request(said.name, call.language)
        call.note(request)
        wish = replace(wish, name=corrected_name(wish.name, name, call.language))
    if said.party_size:
        try:
            wish = replace(wish, party_size=_party(call, said.party_size, wish.party_size))
        except Unclear as unclear:
            doubts["party_size"] = unclear.question
    if said.area:
        wish = replace(wish, area=_area(call, said.area, wish.area))
    if said.date or said.time:
        when = _when_in_hand(call, said, wish)
        call.state.either = [*when.either] if said.date else call.state.either
        # "Make it Saturday night" changes the day, and says nothing against the time they chose.
        kept = not (said.time or when.any_time) and _within(
            call.uow.house, wish.window, when.window
        )
        if when.window and not kept:
            wish = replace(wish, window=when.window, any_time=when.any_time)
        if when.day:
            wish = replace(wish, day=when.day, step=when.step)
        # Muddled words for the day are no reason to forget the time.
        time_doubt = when.time_doubt if said.time or not when.day_doubt else None
        doubts |= {d: q for d, q in (("date", when.day_doubt), ("time", time_doubt)) if q}
    call.doubts |= doubts
    blanks: dict[str, Any] = {FIELDS[detail]: None for detail in doubts}
    return replace(wish, **blanks)


def _unusable(said: Said) -> dict[str, str]:
    return {d: words for d, words in said._asdict().items() if isinstance(words, Unusable)}


def _party(call: Call, words: str, so_far: int | None) -> int:
    if call.shows(asks_for_a_seat, words):
        call.note(words)
    if call.state.muddles and not so_far:  # they were asked how many "in all"
        count, unsure = count_in_all(words, call.language)
        if unsure:
            call.note(call.say("note.party_size", words=words))
        words = count
    return call.hear(hear_party, words, current=so_far)


def _when_in_hand(call: Call, said: Said, wish: Wish) -> When:
    """Words about the time may lean on those that have just been offered."""
    house, offered = call.uow.house, call.state.offered if call.task.kind else []
    if not said.date and (pick := call.finds(hear_pick, said.time or "", offered)):
        return When(window=Window.at(pick))
    if said.date:
        picked = call.finds(hear_which_day, said.date, call.state.either)
        said = said._replace(date=str(picked or said.date))
    if said.date and not wish.day and (asked_about := call.state.asked_about):
        # "That day" points back at a question, but a search for the soonest day starts today.
        when = _when(call, said.date, None, replace(wish, day=asked_about))
        wish = replace(wish, day=asked_about if when.day and not when.step else None)
    whenever = any_time(call.language)
    if wish.any_time and not said.time and wish.window == _when(call, None, whenever, wish).window:
        return _when(call, said.date, whenever, wish)  # another day may have other services
    when = _when(call, said.date, said.time, wish)
    if (
        when.day_doubt
        and call.state.proof
        and wish.day
        and (wish.day - call.uow.tonight).days < 7
        and is_next_weekday(said.date or "", wish.day, call.language)
    ):
        # Of the two days that "next Saturday" may mean, they already have the first.
        when = _when(call, str(wish.day + timedelta(7)), said.time, wish)
    if said.time and when.window and not when.window.exact and offered and not call.task.proposal:
        # "Anything later?" means later than all that they have heard.
        first, *_, last = sorted(offered * 2, key=partial(minutes_into_day, house))
        beyond = replace(wish, window=Window(first, last, offered[0]))
        when = further if (further := _when(call, said.date, said.time, beyond)).window else when
    return when


def day(call: Call, words: str | None) -> date | None:
    if not words:
        return None
    when = _when(call, words, None, Wish(day=call.task.wish.day))
    if not when.day:
        call.doubts["date"] = when.day_doubt or call.say(WHICH_DAY)
    call.state.asked_about = when.day
    return when.day


def day_if_clear(call: Call, words: str | None) -> date | None:
    """For a day that is not worth asking about again."""
    return _when(call, words, None, Wish()).day if words else None


def _when(call: Call, date_words: str | None, time_words: str | None, wish: Wish) -> When:
    uow, house = call.uow, call.uow.house

    def times(day: date | None) -> tuple[time, ...]:
        return tuple(s.time for s in seatings(house, day)) if day else usual_times(house)

    def read(language: str) -> When:
        return hear_when(
            date_words,
            time_words,
            uow.now,
            seatings=times,
            day=wish.day,
            window=wish.window,
            tonight=uow.tonight,
            daybreak=daybreak(house) or 0,
            day_first=house.day_first,
            language=language,
        )

    readings = map(read, call.languages)
    own = next(readings)  # whose questions are the ones to ask
    clear = (when for when in chain([own], readings) if not (when.day_doubt or when.time_doubt))
    return next(clear, own)


def _area(call: Call, words: str, so_far: str) -> str:
    """A place that is no area of the house, such as a window, goes to the staff as a request."""
    # English alone would find the owner's word in "en la terraza no", and miss the refusal.
    wishes = [hear_area(call.uow.house, words, so_far, each) for each in widest(call.languages)]
    area, for_staff = next((wish for wish in wishes if not wish[1]), wishes[0])
    if for_staff:
        call.note(words)
    return area


def number(call: Call, words: str | None) -> str:
    """The number that they gave, or else the one that is calling. Empty if it is in doubt."""
    if isinstance(words, Unusable):
        call.doubts["phone_number"] = words
        return ""
    try:
        return (
            call.hear(hear_number, words, call.uow.house.country, call.number or None)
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
