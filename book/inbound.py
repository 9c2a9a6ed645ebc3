"""Texts from guests. One acts on a booking only with its code, and from its own number."""

from book import deliveries, entries, inbox, offers, texts, waitlist
from book.calls import is_expected
from book.desk import Desk
from house.values import HOUR
from ledger import bookings, inbound
from ledger.bookings import BOOKINGS, Booking
from ledger.inbound import INBOUND, Received
from ledger.waitlist import Wait, offered_to, with_offer
from speech import texts as wording
from speech.keywords import Command, read_command

MISSES_PER_HOUR = 5
TEXTS_PER_HOUR = 30

Answer = tuple[str, str]  # what came of the text, and the reply, which may be empty


def receive(desk: Desk, message_id: str, number: str, body: str) -> str:
    """Act on a text once, and give the reply. No reply quotes the guest."""
    # The reply is kept, since working out a repeated STOP afresh would undo a START sent between.
    if earlier := inbound.with_id(desk.tx, message_id):
        return earlier.reply
    kind, reply = _answer(desk, number, body)
    INBOUND.add(desk.tx, Received(message_id, number, desk.instant, kind, reply))
    return reply


def _answer(desk: Desk, number: str, body: str) -> Answer:
    command, recent = read_command(body), inbound.kinds_from(desk.tx, number, desk.instant - HOUR)
    flooding = sum(recent.values()) >= TEXTS_PER_HOUR
    if command in (Command("stop"), Command("cancel")):
        inbound.opt_out(desk.tx, number)
        for wait in offered_to(desk.tx, number):
            waitlist.leave_to_staff(desk, wait)
        news = wording.STOPPED if command.verb == "stop" else wording.STOPPED_NOT_CANCELLED
        return "stop", "" if flooding and "stop" in recent else wording.from_house(desk.house, news)
    if flooding:
        return "flood", "" if "flood" in recent else _say(desk, wording.TOO_MANY)
    if command.verb == "start":
        inbound.opt_in(desk.tx, number)
        return "start", _say(desk, wording.STARTED)
    if command.verb == "help":
        return "help", _say(desk, wording.HELP)
    offered = offered_to(desk.tx, number)
    if command.code and (command.verb or offered):
        locked = recent.get("miss", 0) >= MISSES_PER_HOUR
        reply = None if locked else _by_code(desk, number, command)
        return ("code", reply) if reply else ("miss", _say(desk, wording.MISSED))
    inbox.post(desk, "text", phone=number, body=body)
    if offered:
        return "note", _say(desk, wording.offer_needs_code(offered[0].offer_code))
    # Thanks are given once an hour, or two machines could thank each other without end.
    quiet = "note" in recent or inbound.has_opted_out(desk.tx, number)
    return "note", "" if quiet else _say(desk, wording.NOTED)


def _by_code(desk: Desk, number: str, command: Command) -> str | None:
    if (wait := with_offer(desk.tx, command.code)) and wait.text_to == number:
        return _answer_offer(desk, wait, command)
    booking = bookings.with_code(desk.tx, command.code)
    if not (booking and number in (booking.phone, booking.text_to)):
        return None
    if command.verb == "cancel":
        return _cancel(desk, number, booking)
    return _confirm(desk, booking) if command.verb == "yes" else _say(desk, wording.HELP)


def _cancel(desk: Desk, number: str, booking: Booking) -> str:
    if booking.status == "booked" and desk.instant < booking.starts:
        booking = entries.cancel(desk, booking)
        deliveries.already_told(desk, number, booking)
    return _not_ahead(desk, booking)


def _confirm(desk: Desk, booking: Booking) -> str:
    if not is_expected(desk, booking):
        return _not_ahead(desk, booking)
    entries.record(desk, booking, "confirmed", "by text")
    return texts.news_of(desk, "Confirmed", booking)


def _answer_offer(desk: Desk, wait: Wait, command: Command) -> str:
    if command.verb in ("no", "cancel"):
        if wait.booking_id and (booking := _accept(desk, wait)):
            if command.verb == "cancel":
                return _cancel(desk, wait.text_to, booking)
            return _say(desk, wording.HELP)
        waitlist.close(desk, wait.id)
        return _say(desk, wording.DECLINED)
    booking = _accept(desk, wait)
    waitlist.review(desk, wait.day)
    if not booking:
        return _say(desk, wording.GONE)
    if booking.status != "booked":
        return _not_ahead(desk, booking)
    return texts.news_of(desk, "Booked", booking)


def _accept(desk: Desk, wait: Wait) -> Booking | None:
    """Book the offered table, once."""
    if wait.booking_id:
        return BOOKINGS.get(desk.tx, wait.booking_id)
    if not (taken := offers.take_up(desk, wait)):
        return None
    detail = "" if wait.phone == wait.text_to else f"callback number {wait.phone}"
    booking = entries.enter(desk, *taken, detail=detail, **offers.from_list(wait))
    return waitlist.became(desk, wait, booking)


def _not_ahead(desk: Desk, booking: Booking) -> str:
    if booking.status == "cancelled":
        return texts.news_of(desk, "Cancelled", booking)
    return _say(desk, wording.PASSED)


def _say(desk: Desk, news: str) -> str:
    return wording.to_guest(desk.house, news)
