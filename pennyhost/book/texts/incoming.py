"""Texts from guests. One acts on a booking only with its code, and from its own number."""

from dataclasses import dataclass, replace
from typing import Any, NamedTuple

from pennyhost.book import entries, inbox, languages, offers, waitlist
from pennyhost.book.availability import Night
from pennyhost.book.proof import from_its_number, is_expected
from pennyhost.book.texts import ceilings, deliveries, news, opt_outs, outgoing
from pennyhost.book.unit_of_work import UnitOfWork
from pennyhost.house.phones import e164
from pennyhost.house.values import HOUR
from pennyhost.ledger import inbound
from pennyhost.ledger.bookings import BOOKINGS, Booking
from pennyhost.ledger.inbound import INBOUND, Received
from pennyhost.ledger.inbox import last_short_texts
from pennyhost.ledger.waitlist import Wait, with_offer
from pennyhost.speech.catalogue import say
from pennyhost.speech.keywords import Command, Verb, read_command, says_only_stop
from pennyhost.speech.language import language_of
from pennyhost.speech.text_wording import from_house, to_guest

MISSES_PER_HOUR = 5
TEXTS_PER_HOUR = 30
THANKS_PER_HOUR = 3  # or two machines could thank each other without end
# For staff, under the guest's own words.
BARE_CANCEL = "(With no code, this stopped their texts and cancelled nothing. Ring them to ask.)"
WORDED_STOP = "(Penny took this as a request for no more texts, and changed nothing else.)"


@dataclass(frozen=True)
class Texter:
    """A number that has sent a text, and what is known of its language."""

    uow: UnitOfWork
    number: str
    usual: str  # that of its booking, or of its last text
    wrote: str = ""  # that of this text's keyword, if only one language has it

    @property
    def language(self) -> str:
        return languages.spoken(self.uow.house, self.wrote, self.usual)

    @property
    def may_write(self) -> tuple[str, ...]:
        """The words that an earlier text gave are obeyed, even in a language now switched off."""
        return tuple(dict.fromkeys(filter(None, (*self.uow.house.languages, self.usual))))

    @property
    def bookings(self) -> list[Booking]:
        return inbound.bookings_of(self.uow.tx, self.number, self.uow.tonight)


class Answer(NamedTuple):
    kind: str  # what came of the text, for the limits
    reply: str = ""
    language: str = ""
    booking: Booking | None = None  # the one whose news the reply gives


def receive(uow: UnitOfWork, message_id: str, number: str, body: str) -> str:
    """Act on a text once, and give the reply if one may go. No reply quotes the guest."""
    # The reply is kept, since working out a repeated STOP afresh would undo a START sent between.
    if earlier := inbound.with_id(uow.tx, message_id):
        return earlier.reply
    usual = languages.of_texter(uow, number) or _language_of(uow, body)
    kind, reply, language, booking = _answer(Texter(uow, number, usual), body)
    # Penny must not talk to herself.
    is_own = number == uow.settings.sms_from
    if is_own or ceilings.refusal(uow, number, is_news=kind in ("stop", "code")):
        reply = ""
    elif kind == "code":
        reply = ceilings.with_warning(uow, number, reply, language)
    if booking and reply:
        deliveries.replied(uow, number, booking, reply)
    elif booking and number in news.followers(uow, booking):
        outgoing.queue_update(uow, number, booking)
    INBOUND.add(uow.tx, Received(message_id, number, uow.instant, kind, reply))
    deliveries.watch_limit(uow)
    return reply


def _language_of(uow: UnitOfWork, body: str) -> str:
    return (language_of(body, uow.house.languages) or "") if uow.house.languages[1:] else ""


def _answer(guest: Texter, body: str) -> Answer:
    uow, number, command = guest.uow, guest.number, read_command(body, guest.may_write)
    guest = replace(guest, wrote=command.language)
    recent = inbound.kinds_from(uow.tx, number, uow.instant - HOUR)
    flooding = sum(recent.values()) >= TEXTS_PER_HOUR
    if command.verb in ("stop", "cancel") and not command.code:
        if e164(number, uow.house.country):  # a short code or a name is never texted anyway
            opt_outs.stop(uow, number)
        if flooding and "stop" in recent:
            return Answer("stop")
        return _stopped(guest, body, may_mean_table=command.verb == "cancel")
    if flooding:
        return Answer("flood") if "flood" in recent else _say(guest, "flood", "text.too_many")
    if command.verb == "start":
        opt_outs.start(uow, number)
        return _say(guest, "start", "text.started")
    if command.verb == "help":
        return _say(guest, "help", "text.help")
    offered = [
        w for w in inbound.offers_to(uow.tx, number, uow.tonight) if waitlist.is_live(uow, w)
    ]
    if command.code and (command.verb or command.code in [wait.offer_code for wait in offered]):
        locked = recent.get("miss", 0) >= MISSES_PER_HOUR
        answer = None if locked else _by_code(guest, command)
        return answer or _say(guest, "miss", "text.missed")
    for wait in offered:
        if offers.is_held(uow, wait) or (command.verb and not offers.is_closed(uow, wait)):
            _to_staff(guest, body, name=wait.name, booking_id=None)
            waiting = replace(guest, usual=wait.language)
            return _say(waiting, "no code", "text.offer_needs_code", code=wait.offer_code)
    _to_staff(guest, body)
    if command.verb:
        return _say(guest, "no code", "text.needs_code")
    if recent.get("note", 0) >= THANKS_PER_HOUR or inbound.has_opted_out(uow.tx, number):
        return Answer("unanswered")
    return _say(guest, "note", "text.noted")


def _stopped(guest: Texter, body: str, *, may_mean_table: bool) -> Answer:
    """Staff read any stop that may have meant something more."""
    uow, reply = guest.uow, "text.stopped"
    if may_mean_table:
        closed = any(news.is_closed(uow, booking) for booking in guest.bookings)
        reply = "text.stopped_and_closed" if closed else "text.stopped_not_cancelled"
        _to_staff(guest, f"{body}\n{BARE_CANCEL}")
    elif not says_only_stop(body):
        _to_staff(guest, f"{body}\n{WORDED_STOP}")
    return Answer("stop", from_house(uow.house, guest.language, say(reply, guest.language)))


def _to_staff(guest: Texter, body: str, **known: Any) -> None:
    theirs = guest.bookings
    about = {"booking_id": theirs[0].id if theirs else None, "language": guest.usual or guest.wrote}
    inbox.post(guest.uow, "text", phone=guest.number, body=body, **about | known)


def _code_given(guest: Texter, verb: Verb, booking: Booking | None = None) -> None:
    """Staff need not ring about a bare keyword that the guest has since sent with its code."""
    for item in last_short_texts(guest.uow.tx, guest.number):
        bare = read_command(item.body.removesuffix(BARE_CANCEL), guest.may_write)
        if bare.verb == verb and item.booking_id == (booking and booking.id):
            inbox.mark_done(guest.uow, item.id)


def _by_code(guest: Texter, command: Command) -> Answer | None:
    uow = guest.uow
    if (wait := with_offer(uow.tx, command.code)) and wait.text_to == guest.number:
        return _answer_offer(replace(guest, usual=wait.language), wait, command.verb)
    if not (booking := from_its_number(uow, command.code, guest.number)):
        return None
    if command.verb == "yes" and is_expected(uow, booking) and news.of(uow, booking) != news.CLOSED:
        entries.record(uow, booking, "confirmed")
        _code_given(guest, "yes", booking)
    return _answer_booking(guest, booking, command.verb, "text.confirmed")


def _answer_booking(guest: Texter, booking: Booking, verb: Verb, if_yes: str) -> Answer:
    uow = guest.uow
    guest = replace(guest, usual=languages.of_number(uow, booking, guest.number))
    if verb not in ("yes", "cancel"):
        return _say(guest, "code", "text.help")
    if verb == "cancel" and booking.status == "booked" and uow.instant < booking.starts:
        booking = entries.cancel(uow, booking)
        _code_given(guest, "cancel", booking)
    if booking.status == "cancelled" or (verb == "yes" and is_expected(uow, booking)):
        reply = news.words(uow, if_yes, booking, guest.number, guest.language)
        return Answer("code", reply, guest.language, booking)
    return _say(guest, "code", "text.passed")


def _answer_offer(guest: Texter, wait: Wait, verb: Verb) -> Answer:
    uow = guest.uow
    if wait.booking_id:
        # An offer's code stands for the booking that it made, while that is still this number's.
        booking = BOOKINGS.get(uow.tx, wait.booking_id)
        if not (booking and booking.source == "waitlist" and booking.phone == wait.text_to):
            return _say(guest, "code", "text.offer_ended")
        return _answer_booking(guest, booking, verb or "yes", "text.booked")
    if verb in ("no", "cancel"):
        waitlist.close(uow, wait.id)
        _code_given(guest, verb)
        return _say(guest, "code", "text.offer_declined")
    if wait.area in Night(uow, wait.day).closed_areas:
        return _say(guest, "code", "text.offer_gone")
    if offers.is_closed(uow, wait):
        return _say(guest, "code", "text.closed_while_waiting", day=wait.day)
    booking = _accept(uow, wait)
    waitlist.review(uow, wait.day)
    if not booking:
        return _say(guest, "code", "text.offer_gone")
    _code_given(guest, "yes")
    return _answer_booking(guest, booking, "yes", "text.booked")


def _accept(uow: UnitOfWork, wait: Wait) -> Booking | None:
    if not (taken := offers.take_up(uow, wait)):
        return None
    detail = "" if wait.phone == wait.text_to else f"callback number {wait.phone}"
    # It counts as brought in by the call that joined the waitlist.
    columns = offers.conversation(uow, wait).origin()
    columns.update(call_id=wait.call_id, text_to=wait.text_to, notes=wait.notes)
    return waitlist.became(uow, wait, entries.enter(uow, *taken, detail=detail, **columns))


def _say(guest: Texter, kind: str, message: str, **values: Any) -> Answer:
    language = guest.language
    reply = to_guest(guest.uow.house, language, say(message, language, **values))
    return Answer(kind, reply, language)
