"""Texts from guests. One acts on a booking only with its code, and from its own number."""

from typing import NamedTuple

from book import ceilings, deliveries, entries, inbox, news, offers, opt_outs, texts, waitlist
from book.desk import Desk
from book.proof import from_its_number, is_expected
from house.phones import e164
from house.values import HOUR
from ledger import inbound
from ledger.bookings import BOOKINGS, Booking
from ledger.inbound import INBOUND, Received
from ledger.waitlist import Wait, offered_to, with_offer
from speech import texts as wording
from speech.keywords import Command, read_command
from speech.stopping import says_only_stop

MISSES_PER_HOUR = 5
TEXTS_PER_HOUR = 30


class Answer(NamedTuple):
    kind: str  # what came of the text, for the limits
    reply: str = ""
    booking: Booking | None = None  # the one whose news the reply gives


def receive(desk: Desk, message_id: str, number: str, body: str) -> str:
    """Act on a text once, and give the reply if one may go. No reply quotes the guest."""
    # The reply is kept, since working out a repeated STOP afresh would undo a START sent between.
    if earlier := inbound.with_id(desk.tx, message_id):
        return earlier.reply
    kind, reply, booking = _answer(desk, number, body)
    # Penny must not talk to herself.
    is_own = number == desk.settings.sms_from
    if is_own or ceilings.refusal(desk, number, is_news=kind in ("stop", "code")):
        reply = ""
    elif kind == "code":
        reply = ceilings.with_warning(desk, number, reply)
    if booking and reply:
        deliveries.replied(desk, number, booking, reply)
    elif booking and number in news.followers(desk, booking):
        texts.queue_update(desk, number, booking)
    INBOUND.add(desk.tx, Received(message_id, number, desk.instant, kind, reply))
    deliveries.watch_limit(desk)
    return reply


def _answer(desk: Desk, number: str, body: str) -> Answer:
    command, recent = read_command(body), inbound.kinds_from(desk.tx, number, desk.instant - HOUR)
    flooding = sum(recent.values()) >= TEXTS_PER_HOUR
    if command in (Command("stop"), Command("cancel")):
        if e164(number, desk.house.country):  # a short code or a name is never texted anyway
            opt_outs.stop(desk, number)
        if flooding and "stop" in recent:
            return Answer("stop")
        return _stopped(desk, number, body, may_mean_table=command.verb == "cancel")
    if flooding:
        return Answer("flood") if "flood" in recent else _say(desk, "flood", wording.TOO_MANY)
    if command.verb == "start":
        inbound.opt_in(desk.tx, number)
        return _say(desk, "start", wording.STARTED)
    if command.verb == "help":
        return _say(desk, "help", wording.HELP)
    offered = [wait for wait in offered_to(desk.tx, number) if offers.is_held(desk, wait)]
    if command.code and (command.verb or offered):
        locked = recent.get("miss", 0) >= MISSES_PER_HOUR
        answer = None if locked else _by_code(desk, number, command)
        return answer or _say(desk, "miss", wording.MISSED)
    inbox.post(desk, "text", phone=number, body=body)
    if offered:
        return _say(desk, "note", wording.offer_needs_code(offered[0].offer_code))
    # Thanks are given once an hour, or two machines could thank each other without end.
    quiet = "note" in recent or inbound.has_opted_out(desk.tx, number)
    return Answer("note") if quiet else _say(desk, "note", wording.NOTED)


def _stopped(desk: Desk, number: str, body: str, *, may_mean_table: bool) -> Answer:
    """Staff read any stop that may have meant something more."""
    reply = wording.STOPPED
    if may_mean_table:
        theirs = inbound.bookings_of(desk.tx, number, desk.tonight)
        closed = any(news.is_closed(desk, booking) for booking in theirs)
        reply = wording.STOPPED_AND_CLOSED if closed else wording.STOPPED_NOT_CANCELLED
        body, key = f"{body}\n{wording.BARE_CANCEL}", theirs[0].id if theirs else None
        inbox.post(desk, "text", phone=number, body=body, booking_id=key)
    elif not says_only_stop(body):
        inbox.post(desk, "text", phone=number, body=f"{body}\n{wording.WORDED_STOP}")
    return Answer("stop", wording.from_house(desk.house, reply))


def _by_code(desk: Desk, number: str, command: Command) -> Answer | None:
    if (wait := with_offer(desk.tx, command.code)) and wait.text_to == number:
        return _answer_offer(desk, wait, command)
    if not (booking := from_its_number(desk, command.code, number)):
        return None
    if command.verb == "cancel":
        return _cancel(desk, booking)
    return _confirm(desk, booking) if command.verb == "yes" else _say(desk, "code", wording.HELP)


def _cancel(desk: Desk, booking: Booking) -> Answer:
    if booking.status == "booked" and desk.instant < booking.starts:
        booking = entries.cancel(desk, booking)
    return _not_ahead(desk, booking)


def _confirm(desk: Desk, booking: Booking) -> Answer:
    if not is_expected(desk, booking):
        return _not_ahead(desk, booking)
    if not news.is_closed(desk, booking):
        entries.record(desk, booking, "confirmed", "by text")
    return _give_news(desk, "Confirmed", booking)


def _answer_offer(desk: Desk, wait: Wait, command: Command) -> Answer:
    if wait.booking_id:
        return _answer_again(desk, wait, command)
    if command.verb in ("no", "cancel"):
        waitlist.close(desk, wait.id)
        return _say(desk, "code", wording.DECLINED)
    if offers.is_closed(desk, wait):
        return _say(desk, "code", wording.closed_while_waiting(wait.day))
    booking = _accept(desk, wait)
    waitlist.review(desk, wait.day)
    return _give_news(desk, "Booked", booking) if booking else _say(desk, "code", wording.GONE)


def _answer_again(desk: Desk, wait: Wait, command: Command) -> Answer:
    """An offer's code stands for the booking that it made, while that is still this number's."""
    booking = BOOKINGS.get(desk.tx, wait.booking_id or 0)
    if not (booking and booking.source == "waitlist" and booking.phone == wait.text_to):
        return _say(desk, "code", wording.SETTLED)
    if command.verb == "cancel":
        return _cancel(desk, booking)
    if command.verb == "no":
        return _say(desk, "code", wording.HELP)
    if not is_expected(desk, booking):
        return _not_ahead(desk, booking)
    return _give_news(desk, "Booked", booking)


def _accept(desk: Desk, wait: Wait) -> Booking | None:
    if not (taken := offers.take_up(desk, wait)):
        return None
    detail = "" if wait.phone == wait.text_to else f"callback number {wait.phone}"
    # It counts as brought in by the call that joined the waitlist.
    columns = offers.conversation(desk, wait).origin()
    columns.update(call_id=wait.call_id, text_to=wait.text_to, notes=wait.notes)
    return waitlist.became(desk, wait, entries.enter(desk, *taken, detail=detail, **columns))


def _not_ahead(desk: Desk, booking: Booking) -> Answer:
    if booking.status == "cancelled":
        return _give_news(desk, "Cancelled", booking)
    return _say(desk, "code", wording.PASSED)


def _give_news(desk: Desk, heading: str, booking: Booking) -> Answer:
    return Answer("code", news.words(desk, heading, booking), booking)


def _say(desk: Desk, kind: str, words: str) -> Answer:
    return Answer(kind, wording.to_guest(desk.house, words))
