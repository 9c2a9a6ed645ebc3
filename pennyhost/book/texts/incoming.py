"""Texts from guests. One acts on a booking only with its code, and from its own number."""

from typing import NamedTuple

from pennyhost.book import entries, inbox, offers, waitlist
from pennyhost.book.proof import from_its_number, is_expected
from pennyhost.book.texts import ceilings, deliveries, news, opt_outs, outgoing
from pennyhost.book.unit_of_work import UnitOfWork
from pennyhost.house.phones import e164
from pennyhost.house.values import HOUR
from pennyhost.ledger import inbound
from pennyhost.ledger.bookings import BOOKINGS, Booking
from pennyhost.ledger.inbound import INBOUND, Received
from pennyhost.ledger.waitlist import Wait, offered_to, with_offer
from pennyhost.speech import text_wording as wording
from pennyhost.speech.en.stopping import says_only_stop
from pennyhost.speech.keywords import Command, read_command

MISSES_PER_HOUR = 5
TEXTS_PER_HOUR = 30


class Answer(NamedTuple):
    kind: str  # what came of the text, for the limits
    reply: str = ""
    booking: Booking | None = None  # the one whose news the reply gives


def receive(uow: UnitOfWork, message_id: str, number: str, body: str) -> str:
    """Act on a text once, and give the reply if one may go. No reply quotes the guest."""
    # The reply is kept, since working out a repeated STOP afresh would undo a START sent between.
    if earlier := inbound.with_id(uow.tx, message_id):
        return earlier.reply
    kind, reply, booking = _answer(uow, number, body)
    # Penny must not talk to herself.
    is_own = number == uow.settings.sms_from
    if is_own or ceilings.refusal(uow, number, is_news=kind in ("stop", "code")):
        reply = ""
    elif kind == "code":
        reply = ceilings.with_warning(uow, number, reply)
    if booking and reply:
        deliveries.replied(uow, number, booking, reply)
    elif booking and number in news.followers(uow, booking):
        outgoing.queue_update(uow, number, booking)
    INBOUND.add(uow.tx, Received(message_id, number, uow.instant, kind, reply))
    deliveries.watch_limit(uow)
    return reply


def _answer(uow: UnitOfWork, number: str, body: str) -> Answer:
    command, recent = read_command(body), inbound.kinds_from(uow.tx, number, uow.instant - HOUR)
    flooding = sum(recent.values()) >= TEXTS_PER_HOUR
    if command in (Command("stop"), Command("cancel")):
        if e164(number, uow.house.country):  # a short code or a name is never texted anyway
            opt_outs.stop(uow, number)
        if flooding and "stop" in recent:
            return Answer("stop")
        return _stopped(uow, number, body, may_mean_table=command.verb == "cancel")
    if flooding:
        return Answer("flood") if "flood" in recent else _say(uow, "flood", wording.TOO_MANY)
    if command.verb == "start":
        inbound.opt_in(uow.tx, number)
        return _say(uow, "start", wording.STARTED)
    if command.verb == "help":
        return _say(uow, "help", wording.HELP)
    offered = [wait for wait in offered_to(uow.tx, number) if offers.is_held(uow, wait)]
    if command.code and (command.verb or offered):
        locked = recent.get("miss", 0) >= MISSES_PER_HOUR
        answer = None if locked else _by_code(uow, number, command)
        return answer or _say(uow, "miss", wording.MISSED)
    inbox.post(uow, "text", phone=number, body=body)
    if offered:
        return _say(uow, "note", wording.offer_needs_code(offered[0].offer_code))
    # Thanks are given once an hour, or two machines could thank each other without end.
    quiet = "note" in recent or inbound.has_opted_out(uow.tx, number)
    return Answer("note") if quiet else _say(uow, "note", wording.NOTED)


def _stopped(uow: UnitOfWork, number: str, body: str, *, may_mean_table: bool) -> Answer:
    """Staff read any stop that may have meant something more."""
    reply = wording.STOPPED
    if may_mean_table:
        theirs = inbound.bookings_of(uow.tx, number, uow.tonight)
        closed = any(news.is_closed(uow, booking) for booking in theirs)
        reply = wording.STOPPED_AND_CLOSED if closed else wording.STOPPED_NOT_CANCELLED
        body, key = f"{body}\n{wording.BARE_CANCEL}", theirs[0].id if theirs else None
        inbox.post(uow, "text", phone=number, body=body, booking_id=key)
    elif not says_only_stop(body):
        inbox.post(uow, "text", phone=number, body=f"{body}\n{wording.WORDED_STOP}")
    return Answer("stop", wording.from_house(uow.house, reply))


def _by_code(uow: UnitOfWork, number: str, command: Command) -> Answer | None:
    if (wait := with_offer(uow.tx, command.code)) and wait.text_to == number:
        return _answer_offer(uow, wait, command)
    if not (booking := from_its_number(uow, command.code, number)):
        return None
    if command.verb == "cancel":
        return _cancel(uow, booking)
    return _confirm(uow, booking) if command.verb == "yes" else _say(uow, "code", wording.HELP)


def _cancel(uow: UnitOfWork, booking: Booking) -> Answer:
    if booking.status == "booked" and uow.instant < booking.starts:
        booking = entries.cancel(uow, booking)
    return _not_ahead(uow, booking)


def _confirm(uow: UnitOfWork, booking: Booking) -> Answer:
    if not is_expected(uow, booking):
        return _not_ahead(uow, booking)
    if not news.is_closed(uow, booking):
        entries.record(uow, booking, "confirmed", "by text")
    return _give_news(uow, "Confirmed", booking)


def _answer_offer(uow: UnitOfWork, wait: Wait, command: Command) -> Answer:
    if wait.booking_id:
        return _answer_again(uow, wait, command)
    if command.verb in ("no", "cancel"):
        waitlist.close(uow, wait.id)
        return _say(uow, "code", wording.DECLINED)
    if offers.is_closed(uow, wait):
        return _say(uow, "code", wording.closed_while_waiting(wait.day))
    booking = _accept(uow, wait)
    waitlist.review(uow, wait.day)
    return _give_news(uow, "Booked", booking) if booking else _say(uow, "code", wording.GONE)


def _answer_again(uow: UnitOfWork, wait: Wait, command: Command) -> Answer:
    """An offer's code stands for the booking that it made, while that is still this number's."""
    booking = BOOKINGS.get(uow.tx, wait.booking_id or 0)
    if not (booking and booking.source == "waitlist" and booking.phone == wait.text_to):
        return _say(uow, "code", wording.SETTLED)
    if command.verb == "cancel":
        return _cancel(uow, booking)
    if command.verb == "no":
        return _say(uow, "code", wording.HELP)
    if not is_expected(uow, booking):
        return _not_ahead(uow, booking)
    return _give_news(uow, "Booked", booking)


def _accept(uow: UnitOfWork, wait: Wait) -> Booking | None:
    if not (taken := offers.take_up(uow, wait)):
        return None
    detail = "" if wait.phone == wait.text_to else f"callback number {wait.phone}"
    # It counts as brought in by the call that joined the waitlist.
    columns = offers.conversation(uow, wait).origin()
    columns.update(call_id=wait.call_id, text_to=wait.text_to, notes=wait.notes)
    return waitlist.became(uow, wait, entries.enter(uow, *taken, detail=detail, **columns))


def _not_ahead(uow: UnitOfWork, booking: Booking) -> Answer:
    if booking.status == "cancelled":
        return _give_news(uow, "Cancelled", booking)
    return _say(uow, "code", wording.PASSED)


def _give_news(uow: UnitOfWork, heading: str, booking: Booking) -> Answer:
    return Answer("code", news.words(uow, heading, booking), booking)


def _say(uow: UnitOfWork, kind: str, words: str) -> Answer:
    return Answer(kind, wording.to_guest(uow.house, words))
