"""What Penny may tell a caller of the house. What it does not say, she does not guess."""

from datetime import date

from pennyhost.book import bulletins, questions
from pennyhost.book.availability import Night, last_day
from pennyhost.book.call import wishes
from pennyhost.book.call.state import Call
from pennyhost.book.refusals import PolicyError, Reason
from pennyhost.house.calendar import services_on
from pennyhost.house.languages import Text
from pennyhost.house.rules import House
from pennyhost.ledger import closures
from pennyhost.speech.errands import speaks_of_texts
from pennyhost.speech.hours import say_hours, say_services
from pennyhost.speech.house_names import with_article
from pennyhost.speech.links import say_link
from pennyhost.speech.saying import say_day
from pennyhost.speech.topics import topic_asked, topic_named

HOURS, WAIT, OTHER = "hours", "walk-in wait", "other"


def topics(house: House) -> list[str]:
    return list(
        dict.fromkeys(
            [HOURS, WAIT, *house.facts, *house.links, *(area.name for area in house.areas), OTHER]
        )
    )


def topic_of(house: House, topic: str | None, question: str | None, language: str) -> str:
    """The one that the model chose, or else one that the question names."""

    def topic_in(each: str) -> str | None:
        if not topic:
            return topic_asked(house, topics(house), question or "", each)
        named = topic_named(house, topics(house), topic, each)
        return named or topic_asked(house, [WAIT], topic, each)

    # A word or two in another of the house's languages is too little to have turned the call.
    return next(filter(None, map(topic_in, dict.fromkeys((language, *house.languages)))), OTHER)


def link_topic(house: House, words: str, language: str) -> str:
    if not (topic := topic_named(house, list(house.links), words, language)):
        raise PolicyError(Reason.NO_SUCH_TOPIC, topics=list(house.links) or ["none"], kept=True)
    return topic


def written(house: House, today: date, topic: str, language: str) -> str:
    """From the house file alone, which answers even when the book can't be read."""
    if topic == HOURS:
        return say_hours(house, today, language)
    return fact.say(language) if (fact := _fact(house, topic)) else ""


def _fact(house: House, topic: str) -> Text | None:
    return {name.casefold(): fact for name, fact in house.facts.items()}.get(topic.casefold())


def answer(call: Call, topic: str, day_words: str | None, question: str | None) -> str:
    """The words become `call.answer`, to be spoken as they are, if all are in its language."""
    uow, house, language = call.uow, call.uow.house, call.language
    day, area = wishes.day(call, day_words), house.area_named(topic)
    if call.doubts and (topic == HOURS or area):
        raise PolicyError(Reason.UNCLEAR)
    night, name = Night(uow, day or uow.tonight), call.called(area or topic)
    known = [written(house, uow.now.date(), topic, language)]
    if topic == HOURS and day:
        known = _hours_on(call, night)
    elif topic == HOURS and (closed := closures.closed_days(uow.tx, uow.tonight)):
        days = "; ".join(say_day(one, language) for one in closed)
        known.append(call.say("fact.also_closed", days=days))
    elif topic == WAIT:
        known += _hours_on(call, night) if night.closed else [_wait(call, night)]
    elif area and area in night.closed_areas:
        known.insert(0, call.say("why.area_closed", name=name, day=night.day))
    elif area and night.closed:
        known += _hours_on(call, night)
    elif area:
        known.append(call.say("fact.area_open", name=name, day=night.day))
        known += _hours_on(call, night) if day else []
    if link := house.links.get(topic):
        page = with_article(house, topic, language)
        address = say_link(link.say(language), language)
        known.append(call.say("fact.link", topic=page, address=address))
    if not any(known):
        if question:
            questions.keep(call, question)
        call.answer = call.say("fact.unknown")
        raise PolicyError(Reason.NO_SUCH_TOPIC, topics=topics(house)[:-1], kept=bool(question))
    if not link and call.shows(speaks_of_texts, question or ""):
        known.append(call.say("fact.not_by_text"))
    if notice := bulletins.todays_notice(uow) if night.day == uow.tonight else None:
        known.append(notice.say(language))
    words, given = " ".join(filter(None, known)), filter(None, (_fact(house, topic), notice))
    call.answer = words if all(language in house.wordings(text) for text in given) else ""
    return words


def _wait(call: Call, night: Night) -> str:
    minutes = bulletins.walk_in_wait(call.uow) if night.day == call.uow.tonight else None
    if minutes is None:
        return call.say("wait.unknown")
    return call.say("wait.some" if minutes else "wait.none", minutes=minutes)


def _hours_on(call: Call, night: Night) -> list[str]:
    day, services = night.day, services_on(night.house, night.day)
    if night.closed:
        return [call.say("fact.closed", day=day)]
    served = say_services(night.house, services, call.language)
    hours = [call.say("fact.hours", day=day, services=served)]
    for stopped in sorted({service.name for service in services} & night.closures):
        name = call.called(stopped)
        hours.append(call.say("why.service_stopped", name=name, day=day))
    if night.too_far:
        hours.append(call.say("why.too_far_ahead", last_day=last_day(night.uow)))
    return hours
