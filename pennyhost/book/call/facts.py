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
from pennyhost.speech.errands import speaks_of_texts
from pennyhost.speech.hours import say_hours, say_services
from pennyhost.speech.links import say_link
from pennyhost.speech.saying import say_day

HOURS, WAIT, OTHER = "hours", "walk-in wait", "other"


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
    """Without plurals, or marks: the model is shown a topic without its braces."""
    words = (word.removesuffix("s") for word in re.findall(r"\w+", text.casefold()))
    return f" {' '.join(words) or text} "


def link_topic(house: House, words: str) -> str:
    if (topic := topic_of(house, words, None)) not in house.links:
        raise PolicyError(Reason.NO_SUCH_TOPIC, topics=list(house.links) or ["none"], kept=True)
    return topic


def written(house: House, today: date, topic: str) -> str:
    """From the house file alone, which answers even when the book can't be read."""
    facts = {name.casefold(): fact for name, fact in house.facts.items()}
    return say_hours(house, today) if topic == HOURS else facts.get(topic.casefold(), "")


def answer(call: Call, topic: str, day_words: str | None, question: str | None) -> str:
    """In words that a guest could hear as they are."""
    uow, house = call.uow, call.uow.house
    day, area = wishes.day(call, day_words), house.area_named(topic)
    if call.doubts and (topic == HOURS or area):
        raise PolicyError(Reason.UNCLEAR)
    night = Night(uow, day or uow.tonight)
    known = [written(house, uow.now.date(), topic)]
    if topic == HOURS and day:
        known = _hours_on(call, night)
    elif topic == HOURS and (closed := closures.closed_days(uow.tx, uow.tonight)):
        known.append(call.say("fact.also_closed", days="; ".join(map(say_day, closed))))
    elif topic == WAIT:
        known += _hours_on(call, night) if night.closed else [_wait(call, night)]
    elif area and area in night.closed_areas:
        known.insert(0, call.say("why.area_closed", name=area, day=night.day))
    elif area:
        known += _hours_on(call, night)
        known += [] if night.closed else [call.say("fact.area_open", name=area)]
    if link := house.links.get(topic):
        known.append(call.say("fact.link", topic=topic, address=say_link(link)))
    if not any(known):
        if question:
            questions.keep(call, question)
        call.answer = call.say("fact.unknown")
        raise PolicyError(Reason.NO_SUCH_TOPIC, topics=topics(house)[:-1], kept=bool(question))
    if not link and speaks_of_texts(question or ""):
        known.append(call.say("fact.not_by_text"))
    if night.day == uow.tonight:
        known.append(bulletins.todays_notice(uow))
    call.answer = " ".join(filter(None, known))
    return call.answer


def _wait(call: Call, night: Night) -> str:
    minutes = bulletins.walk_in_wait(call.uow) if night.day == call.uow.tonight else None
    if minutes is None:
        return call.say("wait.unknown")
    return call.say("wait.some" if minutes else "wait.none", minutes=minutes)


def _hours_on(call: Call, night: Night) -> list[str]:
    day, services = night.day, services_on(night.house, night.day)
    if night.closed:
        return [call.say("fact.closed", day=day)]
    hours = [call.say("fact.hours", day=day, services=say_services(services))]
    for name in sorted({service.name for service in services} & night.closures):
        hours.append(call.say("why.service_stopped", name=name, day=day))
    if night.too_far:
        hours.append(call.say("why.too_far_ahead", last_day=last_day(night.uow)))
    return hours
