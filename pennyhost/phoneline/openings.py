"""Puts what is free into words, once for the model and once for the caller."""

from collections.abc import Iterable
from dataclasses import replace
from datetime import date, time
from functools import partial
from typing import Any

from signalwire import FunctionResult

from pennyhost.book import bulletins
from pennyhost.book.call.state import Call
from pennyhost.book.openings import Offer
from pennyhost.book.refusals import Reason
from pennyhost.book.texts import outgoing
from pennyhost.house.calendar import minutes_into_day
from pennyhost.house.languages import STAFF_LANGUAGE
from pennyhost.phoneline.replies import SPOKEN, reply
from pennyhost.phoneline.steps import Step, next_step
from pennyhost.speech.saying import say_day, say_list, say_time, say_window


def options(call: Call, offer: Offer) -> FunctionResult:
    listed = [f"option {n}, {say_time(at)}" for n, at in enumerate(offer.times, start=1)]
    changing = call.task.kind == "change"
    search = "change_reservation" if changing else "find_tables"
    ask = f"{SPOKEN} When they pick one of those times, call hold_table with its number."
    if offer.stretches:
        ask = f"{SPOKEN} Pass the time that they pick to {search}."
    elif offer.exact:
        ask = "Call hold_table with option 1 now, without asking."
    elif (heard := _in_order(call, offer)) != offer.times:
        ask += f" They heard them in this order: {'; '.join(map(say_time, heard))}."
    if offer.other_areas:
        ask += f" If they take the other seating, call {search} with that area."
    if offer.full and not changing:
        ask += " If they want the waitlist, call join_waitlist"
        ask += ", once you have asked if they want a text." if outgoing.can_text(call) else "."
        ask += " If they want one of those times as well, give it that option."
    return reply(
        f"{fact(call, offer, listed)} Nothing is held.",
        ask,
        show={"options": "; ".join(listed) or "none"},
        event=event(offer.day, offer.times),
        say=None if offer.exact else spoken(call, offer),
        # With no time to offer, the choice is still between another day and the waitlist.
        then=next_step(call) if changing else Step.CHOOSING,
    )


def event(day: date, times: Iterable[time]) -> dict[str, Any]:
    numbered = [{"number": n, "time": f"{at:%H:%M}"} for n, at in enumerate(times, start=1)]
    return {"type": "options_offered", "day": day.isoformat(), "options": numbered}


def spoken(call: Call, offer: Offer) -> str:
    times = _in_order(call, offer)
    call.state.offered = [] if offer.exact or offer.stretches else times
    if offer.exact:
        free = call.say("offer.free", time=offer.times[0], day=offer.day)
        return f"{free} {call.say('ask.name')}"
    asked = {
        "size": offer.party_size,
        "day": offer.day,
        "window": offer.window,
        "seating": seating(call, offer.area),
    }
    if offer.stretches:
        return (
            f"{call.say('offer.stretches', spans=offer.stretches, **asked)} {call.say('ask.time')}"
        )
    choices = len(offer.times) + len(offer.other_days) + len(offer.other_areas)
    messages = {
        "offer.times": offer.as_asked,
        "offer.nothing": offer.full,
        "offer.no_seating": not (offer.as_asked or offer.why or offer.full),
        "offer.other_areas": offer.other_areas,
        "offer.nearest": not offer.as_asked and offer.times,
        "offer.other_days": offer.other_days,
        "offer.waitlist": offer.full and call.task.wish.name and call.task.kind == "booking",
        ("what_next", "offer.suits", "offer.which")[min(choices, 2)]: True,
    }
    areas = [call.called(area) for area in offer.other_areas]
    values = asked | {"times": times, "days": offer.other_days, "areas": areas}
    said = [call.say(message, **values) for message, applies in messages.items() if applies]
    return " ".join([*_why(call, offer), *said])


def seating(call: Call, area: str) -> str:
    return f" {call.say('offer.seating', area=call.called(area))}" if area else ""


def _in_order(call: Call, offer: Offer) -> list[time]:
    return sorted(offer.times, key=partial(minutes_into_day, call.uow.house))


def why(call: Call, reason: Reason, **values: Any) -> str:
    if "name" in values:  # of a service or an area
        values["name"] = call.called(values["name"])
    return call.say(f"why.{reason.name.lower()}", **values)


def _why(call: Call, offer: Offer) -> list[str]:
    """Why the time can't be booked, and for a party that could walk in now, the wait."""
    if not (refusal := offer.why):
        return []
    said = [why(call, refusal.reason, **{"day": offer.day} | refusal.values)]
    minutes = bulletins.walk_in_wait(call.uow) if refusal.reason is Reason.TOO_SOON else None
    if minutes is not None:
        said.append(call.say("wait.some" if minutes else "wait.none", minutes=minutes))
    return said


def fact(call: Call, offer: Offer, listed: list[str] | None = None) -> str:
    asked = f"for {offer.party_size} on {say_day(offer.day)}"
    asked += f" with {offer.area} seating" if offer.area else ""
    times = "; ".join(listed or map(say_time, offer.times))
    if offer.stretches:
        return f"Free {asked}: {say_list(map(say_window, offer.stretches))}. Among them: {times}."
    if offer.as_asked:
        return f"Free {asked}: {times}."
    why = "" if offer.full else ", as no seating can be booked then"
    facts = [f"There is no table {asked} {say_window(offer.window)}{why}."]
    facts += _why(replace(call, language=STAFF_LANGUAGE), offer)
    facts.append(f"Nearest that day: {times}." if times else "Nothing else is free that day.")
    if days := "; ".join(map(say_day, offer.other_days)):
        facts.append(f"That time is free on these days, each by a new search: {days}.")
    if areas := "; ".join(offer.other_areas):
        facts.append(f"That time is free in these areas: {areas}.")
    return " ".join(facts)
