"""What Penny may tell a caller of the house. What it does not say, she does not guess."""

import re
from datetime import date

from pennyhost.book import bulletins, questions
from pennyhost.book.availability import Night, last_day
from pennyhost.book.call import wishes
from pennyhost.book.call.state import Call
from pennyhost.book.refusals import PolicyError, Reason
from pennyhost.house.calendar import services_on
from pennyhost.house.rules import House
from pennyhost.ledger import closures
from pennyhost.speech.hours import say_hours, say_services
from pennyhost.speech.saying import say_day, say_list

HOURS, WAIT, OTHER = "hours", "walk-in wait", "other"
WORD = r"\w+"


def topics(house: House) -> list[str]:
    return list(
        dict.fromkeys(
            [HOURS, WAIT, *house.facts, *house.links, *(area.name for area in house.areas), OTHER]
        )
    )


def topic_of(house: House, topic: str | None, question: str | None) -> str:
    """The one that the model chose, or else one that the question names."""
    for known in topics(house):
        if _words(known) == _words(topic) if topic else _words(known) in _words(question or ""):
            return known
    return WAIT if re.search(r"\b(wait|walk.?ins?)\b", topic or question or "") else OTHER


def _words(text: str) -> str:
    """Without marks, since the model is shown a topic without its braces."""
    return f" {' '.join(re.findall(WORD, text.casefold())) or text} "


def link_topic(house: House, words: str) -> str:
    if (topic := topic_of(house, words, None)) not in house.links:
        raise PolicyError(Reason.NO_SUCH_TOPIC, topics=list(house.links) or ["none"], kept=True)
    return topic


def written(house: House, today: date, topic: str) -> str:
    """From the house file alone, which answers even when the book can't be read."""
    facts = {name.casefold(): fact for name, fact in house.facts.items()}
    return say_hours(house, today) if topic == HOURS else facts.get(topic.casefold(), "")


def answer(call: Call, topic: str, day_words: str | None, question: str | None) -> str:
    uow, house = call.uow, call.uow.house
    day = wishes.day(call, day_words)
    if call.doubts and (topic == HOURS or house.area_named(topic)):
        raise PolicyError(Reason.UNCLEAR)
    night = Night(uow, day or uow.tonight)
    known = [written(house, uow.now.date(), topic)]
    if topic == HOURS and day:
        known = [_hours_on(night)]
    elif topic == HOURS and (closed := closures.closed_days(uow.tx, uow.tonight)):
        known.append(f"Also closed on {'; '.join(map(say_day, closed))}.")
    elif topic == WAIT:
        known.append(wait(night))
    if area := house.area_named(topic):
        state = "closed" if night.closed or area in night.closed_areas else "open"
        known.insert(0, f"The {area} seating is {state} on {say_day(night.day)}.")
    if not (any(known) or topic in house.links):
        if question:
            questions.keep(call, question)
        raise PolicyError(Reason.NO_SUCH_TOPIC, topics=topics(house)[:-1], kept=bool(question))
    if night.day == uow.tonight and (notice := bulletins.todays_notice(uow)):
        known.append(f"Today's notice from the staff: {notice}")
    return " ".join(filter(None, known))


def wait(night: Night) -> str:
    if night.closed:
        return f"The restaurant is closed on {say_day(night.day)}."
    minutes = bulletins.walk_in_wait(night.uow) if night.day == night.uow.tonight else None
    if minutes is None:
        return "The staff have not said how long the wait is for walk-ins."
    how_long = f"about {minutes} minutes" if minutes else "none"
    return f"The wait for walk-ins, as the staff last gave it, is {how_long}."


def _hours_on(night: Night) -> str:
    day = say_day(night.day)
    if night.closed:
        return f"We're closed on {day}."
    services = services_on(night.house, night.day)
    hours = f"On {day}, we seat {say_services(services)}."
    if stopped := sorted({service.name for service in services} & night.closures):
        hours += f" No more bookings are being taken for {say_list(stopped)} that day."
    if night.too_far:
        hours += f" Bookings are open through {say_day(last_day(night.uow))}."
    return hours
