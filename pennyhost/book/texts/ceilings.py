"""Which numbers may be texted, and how often. A reply is a text too, and a day is any 24 hours."""

from pennyhost.book.unit_of_work import UnitOfWork
from pennyhost.house.phones import is_ordinary
from pennyhost.house.values import DAY, HOUR
from pennyhost.ledger import outbox
from pennyhost.speech.catalogue import say
from pennyhost.speech.text_wording import in_gsm

PER_GUEST = 10
KEPT_FOR_NEWS = 2  # so that reminders and small talk can't crowd out word of a change
ALERT_GAP_SECONDS = 10 * 60
ALERTS_BEFORE_HOURLY = 10
# Servers' clocks differ a little. A text stamped further ahead was stamped by a wrong one.
CLOCKS_DIFFER = HOUR


def reaches(uow: UnitOfWork, number: str) -> bool:
    return is_ordinary(number, uow.house.texts.countries | {uow.house.country})


def sent(uow: UnitOfWork, number: str | None = None) -> int:
    """Texts in the last day, to one number or from the whole house."""
    return outbox.count_sent(uow.tx, uow.instant - DAY, uow.instant + CLOCKS_DIFFER, number)


def house_is_at_limit(uow: UnitOfWork) -> bool:
    return sent(uow) >= uow.house.texts.per_day


def refusal(uow: UnitOfWork, number: str, *, is_news: bool = False) -> str:
    """Why this guest can't be texted now, in words for staff, or nothing."""
    if sent(uow, number) >= PER_GUEST - (0 if is_news else KEPT_FOR_NEWS):
        return "this number has had all its texts for the day"
    return refusal_to_all(uow, number)


def refusal_to_all(uow: UnitOfWork, number: str) -> str:
    """The reasons that give away nothing of the number's own history."""
    if not reaches(uow, number):
        return "the house does not text such numbers"
    return "the house has reached its daily limit" if house_is_at_limit(uow) else ""


def with_warning(uow: UnitOfWork, number: str, body: str, language: str) -> str:
    """A guest's last text of the day says so, or they would take silence for no change."""
    is_last = sent(uow, number) == PER_GUEST - 1
    return f"{body} {in_gsm(say('text.last_today', language))}" if is_last else body


def next_alert_at(uow: UnitOfWork, number: str) -> int:
    """Staff get an alert at once after a lull, and further ones ever more slowly."""
    alerts = outbox.to_number(uow.tx, "staff", number, uow.instant - DAY)
    tried = [t.tried_at for t in alerts if t.tried_at and t.tried_at <= uow.instant + CLOCKS_DIFFER]
    gap = ALERT_GAP_SECONDS if len(tried) < ALERTS_BEFORE_HOURLY else HOUR
    return max([uow.instant, *(at + gap for at in tried)])
