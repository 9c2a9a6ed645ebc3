"""What each form does, and the address that it leads to. The rules are the book's.

Any form may be sent at any time, any number of times.
"""

from contextlib import suppress
from dataclasses import replace
from functools import partial

import reservations
from pennyhost.book import inbox, proof
from pennyhost.book.notices import on_record
from pennyhost.book.refusals import PolicyError, Reason
from pennyhost.book.tasks import Proposal, Wish
from pennyhost.book.terms import Terms
from pennyhost.book.texts import outgoing
from pennyhost.book.web import links, texted_codes
from pennyhost.book.web.visitor import UNNAMED, Visitor
from pennyhost.bookingpage import language
from pennyhost.bookingpage.form import Form, link
from pennyhost.house.calendar import is_small_hours, minutes_into_day
from pennyhost.house.values import Window
from pennyhost.ledger import web
from pennyhost.ledger.bookings import Booking


def seen(guest: Visitor, terms: Terms, was: Booking | None = None) -> str:
    """Stands for a read-back. If it would now read otherwise, the guest is shown it again."""
    late = is_small_hours(guest.uow.house, terms.time)
    old = was and Terms.of(was)
    return links.signed(guest.uow, replace(terms, name=""), late, on_record(guest.uow, terms), old)


def hold(guest: Visitor, form: Form) -> str:
    terms, held = form.terms(UNNAMED), guest.hold
    again = held and guest.has_hold and Terms.of(held) == terms  # which buys no more time
    if not (again or web.made_by(guest.uow.tx, guest.id)):
        guest.check("hold")
        guest.check_tables(terms)
        guest.count("hold")
        guest.resume()
        _proposed(reservations.start_booking(guest, Wish.of(terms)))
        guest.let_older_holds_go()
    return form.url("/details", at=form.at)


def book(guest: Visitor, form: Form) -> str:
    terms, number = form.terms(form.name), form.number(guest.uow.house)
    if booking := made_here(guest, form):
        same = (Terms.of(booking), booking.phone, booking.notes) == (terms, number, form.notes)
        return page_of(guest, booking, "booked" if same else "already")
    if form.seen != seen(guest, terms):
        raise PolicyError(Reason.NEW_NOTICE)
    texted_codes.prove(guest, number, form.code, again=form.again)
    guest.resume()
    try:
        guest.check_tables(terms, number)
        # A hold that has lapsed, or that another tab has moved, is taken afresh if it can be.
        proposal = _proposed(reservations.find_tables(guest, Wish.of(terms), hold=True))
        guest.state.notes, guest.contact = form.notes, number
        booking = reservations.confirm_booking(guest, proposal.revision).booking
    except PolicyError:
        guest.start_over()
        raise
    guest.count("booking", guest.mark(form.name, number))
    with suppress(PolicyError):  # with texts off, say. The page gives the code all the same
        outgoing.send_confirmation(guest)
    return page_of(guest, booking, "booked")


def made_here(guest: Visitor, form: Form) -> Booking | None:
    """The visit's one booking. Its address may have been passed on, so that alone opens nothing."""
    if not (booking := web.made_by(guest.uow.tx, guest.id)):
        return None
    typed = guest.mark(form.name, form.number(guest.uow.house))
    for act in guest.acts("booking"):
        theirs = act.address == guest.address or act.mark == typed
        if theirs and act.mark == guest.mark(booking.name, booking.phone):
            return booking
    raise PolicyError(Reason.BOOKED_ALREADY)


def wait(guest: Visitor, form: Form) -> str:
    assert form.at is not None and form.until is not None
    house = guest.uow.house
    first, last = sorted((form.at, form.until), key=partial(minutes_into_day, house))
    wish = Wish(form.party, form.day, Window(first, last, first), form.name, form.area)
    number = form.number(house)
    if _is_new(guest, "wait", mark := guest.mark(wish, number, form.notes)):
        texted_codes.prove(guest, number, form.code, again=form.again)
        guest.state.notes = form.notes
        reservations.join_waitlist(guest, wish, number, by_text=True)
        guest.count("wait", mark)
    return form.url("/sent")


def lead(guest: Visitor, form: Form) -> str:
    about = {"party_size": form.party, "day": form.day, "time": form.at, "name": form.name}
    number = form.number(guest.uow.house)
    if _is_new(guest, "lead", mark := guest.mark(about, number, form.notes)):
        body = f"From the booking page. {form.notes}".strip()
        about |= {"phone": number, "call_id": guest.id, "language": guest.language}
        inbox.post(guest.uow, "lead", body=body, **about)
        guest.count("lead", mark)
    return form.url("/sent")


def find(guest: Visitor, form: Form) -> str:
    uow = guest.uow
    guest.check("miss")
    with suppress(PolicyError):
        booking = proof.verify(guest, form.code, form.name)
        # An old system's numbers may run in order, which is too easy to guess here.
        if booking.code == form.code and links.opened_by(uow, links.key_to(uow, booking)):
            return page_of(guest, booking)
    guest.count("miss")
    raise PolicyError(Reason.NO_MATCH)


def change(guest: Visitor, form: Form) -> str:
    booking = guest.open(form.key)
    if (terms := form.terms(booking.name)) != Terms.of(booking):
        if form.seen != seen(guest, terms, booking):
            raise PolicyError(Reason.NEW_NOTICE)
        guest.check("change")
        guest.count("change")
        proposal = _proposed(reservations.change_reservation(guest, Wish.of(terms), hold=True))
        try:
            reservations.confirm_booking(guest, proposal.revision)
        except PolicyError:
            guest.start_over()
            raise
    return page_of(guest, booking, "changed")


def cancel(guest: Visitor, form: Form) -> str:
    booking = guest.open(form.key)
    if booking.status != "cancelled":
        proposal = reservations.request_cancel(guest)
        if form.seen != seen(guest, proposal.terms, booking):
            raise PolicyError(Reason.NEW_NOTICE)
        reservations.confirm_cancel(guest, proposal.revision)
    return page_of(guest, booking)


def page_of(guest: Visitor, booking: Booking, after: str = "") -> str:
    lang = language.in_address(guest.uow.house, guest.language)
    return link("/my", key=links.key_to(guest.uow, booking), after=after, lang=lang)


def _proposed(found: reservations.Found) -> Proposal:
    if isinstance(found, Proposal):
        return found
    raise getattr(found, "why", None) or PolicyError(Reason.TAKEN)


def _is_new(guest: Visitor, kind: str, mark: str) -> bool:
    if any(act.mark == mark for act in guest.acts(kind)[-1:]):
        return False
    guest.check(kind)
    return True
