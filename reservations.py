"""The rules of searching, proposing and committing, for any channel.

Booking, changing and cancelling are one mechanism. Make a proposal, put it to the guest, and commit
it by its revision. Each function here checks the real state first, because any of them may be
called at any time, any number of times. They take values, and refuse with a reason.
"""

from contextlib import suppress
from dataclasses import dataclass, replace
from datetime import time
from typing import NamedTuple

from pennyhost.book import entries, history, languages, openings, placing, proof, waitlist
from pennyhost.book.availability import Night, last_day
from pennyhost.book.conversation import Conversation, Proof
from pennyhost.book.notes import merged
from pennyhost.book.notices import on_record
from pennyhost.book.openings import Offer
from pennyhost.book.refusals import PolicyError, Reason
from pennyhost.book.tasks import NO_TASK, Kind, Phase, Proposal, Task, Wish
from pennyhost.book.terms import Terms
from pennyhost.book.why_not import why_not
from pennyhost.house.calendar import is_small_hours
from pennyhost.house.values import Window
from pennyhost.ledger.bookings import Booking
from pennyhost.ledger.waitlist import Wait


@dataclass(frozen=True, slots=True)
class Incomplete:
    """Details still needed, with what is free if only the name is.

    If none is missing, the wish is for the very booking that the guest already has.
    """

    missing: list[str]
    offer: Offer | None = None


class Commit(NamedTuple):
    kind: Kind
    booking: Booking
    current: bool = True  # false for an old commit, which must not pass for the task now in hand


Found = Incomplete | Offer | Proposal


# Searching


def start_booking(guest: Conversation, wish: Wish) -> Found:
    """Begin afresh. If the very time that they ask for is free, it is held at once."""
    held = guest.task.proposal
    if held and guest.task.kind == "booking" and wish == guest.task.search and guest.has_hold:
        guest.state.proof = None
        return held
    guest.start_over()
    guest.move(Task("booking", wish))
    if not wish.missing:
        placing.check_cap(guest)  # before the search, whose options the guest would never get
    found = _search(guest, hold=True)
    if guest.task.proposal:  # no other time was put to the guest
        guest.move(replace(guest.task, options=guest.task.options[:1]))
    return found


def find_tables(guest: Conversation, wish: Wish, *, hold: bool = False) -> Found:
    """Correct the wish, and search. Only a corrected name leaves the table held.

    With `hold`, the very time that they ask for is held at once if it is free.
    """
    task, held = guest.task, guest.task.proposal
    if task.kind not in ("booking", "change"):
        task, held = Task("booking"), None
    # A name may come with the whole first search again, rather than with the time that was chosen.
    same = [replace(asked, name=wish.name) for asked in (task.wish, task.search)]
    if held and wish.name and wish in same and guest.has_hold:
        _being_altered(guest)
        if wish.name != held.terms.name:
            terms = replace(held.terms, name=wish.name)
            return guest.propose(replace(task, wish=same[0]), terms, renamed=True)
        if held.renamed or (hold and wish == task.search):
            return held  # the same correction again
    guest.move(Task(task.kind, wish, task.was))
    return _search(guest, hold=hold)


def wish_to_change(guest: Conversation) -> Wish:
    """What a change starts from: the change in progress, or else the booking in hand."""
    if not (booking := guest.opens(guest.state.proof)):
        return Wish()
    return guest.task.search if _is_changing(guest, booking) else Wish.of(Terms.of(booking))


def change_reservation(guest: Conversation, wish: Wish, *, hold: bool = False) -> Found:
    """Search on behalf of the booking in hand. Nothing else makes a task a change."""
    booking = guest.opens(guest.state.proof)
    if not (booking and _is_changing(guest, booking)):
        guest.move(guest.task.back_to(Phase.COLLECTING))
        was = Terms.of(proof.upcoming(guest.uow, proof.proven(guest)))
        guest.move(Task("change", Wish.of(was), was))
    return find_tables(guest, wish, hold=hold)


def join_waitlist(
    guest: Conversation, wish: Wish, callback: str, *, by_text: bool, option: int | None = None
) -> Wait:
    """With `option`, that offered time is proposed as well, if it is still to be had."""
    task = guest.task
    if not (option and task.kind == "booking" and task.wish == wish):  # as on a retry
        guest.move(task.back_to(Phase.OFFERED))
        if task.kind == "change":
            raise PolicyError(Reason.WAIT_FOR_A_CHANGE)
        same = replace(wish, window=None, name=None) == replace(task.wish, window=None, name=None)
        guest.move(Task("booking", wish, options=task.options if same else ()))
    night = _night(guest)
    if not (night and wish.window and wish.party_size and wish.name and callback):
        raise PolicyError(Reason.WAIT_INCOMPLETE, details=wish.missing or ["callback"])
    text_to = guest.number if by_text else ""
    wait = waitlist.join(
        guest, night, wish.window, wish.party_size, wish.name, callback, text_to, wish.area
    )
    if option:
        with suppress(PolicyError):
            hold_table(guest, option)
    return wait


def _search(guest: Conversation, *, hold: bool) -> Found:
    booking, wish = _being_altered(guest), guest.task.wish
    if booking and wish == Wish.of(Terms.of(booking)):
        return Incomplete([])
    night, offer = _night(guest), None
    if night and wish.window and wish.party_size:
        offer = openings.offer(guest, night, wish, booking)
    if not (offer and wish.name):
        return Incomplete(wish.missing, offer)
    guest.move(replace(guest.task, options=tuple(offer.times)))
    return hold_table(guest, 1) if hold and offer.exact else offer


def _night(guest: Conversation) -> Night | None:
    """The night that is wished for. Whatever is already known not to work is refused."""
    uow, day, was = guest.uow, guest.task.wish.day, guest.task.was
    if size := guest.task.wish.party_size:
        placing.check_party(uow, size)
        if not (was and was.party_size == size):  # staff may have found that party a table
            placing.check_table_for(uow, size)
    if not day or guest.task.wish.step:
        return None
    if day < uow.tonight:
        raise PolicyError(Reason.DAY_PASSED)
    night, wish = placing.night_for(guest, day), guest.task.wish
    if night.too_far:
        raise PolicyError(Reason.TOO_FAR_AHEAD, last_day=last_day(uow))
    if night.closed or not (night.open_seatings() or (was and was.day == day)):
        times = [seating.time for seating in night.seatings] or [time(12)]
        why = why_not(
            night, wish.window or Window(times[0], times[-1], times[0]), wish.party_size or 1
        )
        if why and why.reason not in (Reason.TOO_SOON, Reason.NO_SERVICE_THEN):
            raise why
        raise PolicyError(Reason.NO_SEATING_LEFT, day=day)
    return night


# Proposing


def hold_table(guest: Conversation, option: int) -> Proposal:
    """Propose one of the offered times, and keep other guests off its table."""
    booking, task, wish = _being_altered(guest), guest.task, guest.task.wish
    terms = None
    if wish.day and wish.party_size and wish.name and 1 <= option <= len(task.options):
        terms = Terms(wish.day, task.options[option - 1], wish.party_size, wish.name, wish.area)
    if task.proposal and task.proposal.terms == terms and guest.has_hold:
        return task.proposal
    guest.move(task.back_to(Phase.OFFERED))
    if not terms:
        raise PolicyError(Reason.NO_SUCH_OPTION)
    plan = placing.seat(guest, terms, booking, held=False)
    proposal = guest.propose(task, terms)
    minutes, replaces = guest.uow.house.booking.hold_minutes, booking.id if booking else None
    placing.hold(guest, terms, plan, minutes, revision=proposal.revision, replaces=replaces)
    return proposal


def request_cancel(guest: Conversation) -> Proposal:
    booking, task = proof.proven(guest), guest.task
    guest.move(NO_TASK)
    terms = Terms.of(proof.upcoming(guest.uow, booking, grace=False))
    if task.proposal and (task.kind, task.was) == ("cancellation", terms):
        guest.move(task)
        return task.proposal
    return guest.propose(Task("cancellation", Wish.of(terms), terms), terms)


def keep_reservation(guest: Conversation) -> Booking | None:
    """Back out of whatever is pending. Return the booking in hand, if there is one."""
    guest.move(NO_TASK)
    return proof.proven(guest) if guest.state.proof else None


# Committing


def confirm_booking(guest: Conversation, revision: int) -> Commit:
    """Commit a booking or a change, once."""
    if done := _already(guest, revision, ("booking", "change")):
        return done
    terms, old = _agreed(guest, revision, ("booking", "change"))
    held, told = guest.has_hold, guest.task.proposal.notices if guest.task.proposal else ()
    terms = placing.as_held(guest, terms)
    # The hold is let go and the party seated afresh, so one check covers a lapsed hold too.
    guest.move(guest.task.back_to(Phase.OFFERED))
    plan = placing.seat(guest, terms, old, held=held)
    notes, guest.state.notes = guest.state.notes, ""
    if old:
        booking = entries.change(guest.uow, old, terms, plan, notes=merged(old.notes, notes))
        done = _committed(guest, "change", booking, "changed")
    else:
        columns, in_case = guest.origin(revision), guest.books_just_in_case()
        booking = entries.enter(
            guest.uow, terms, plan, just_in_case=in_case, notes=notes, **columns
        )
        done = _committed(guest, "booking", booking, "booked")
    history.agreed(guest.uow, done.booking, told)
    return done


def confirm_cancel(guest: Conversation, revision: int) -> Commit:
    if done := _already(guest, revision, ("cancellation",)):
        return done
    _, booking = _agreed(guest, revision, ("cancellation",))
    assert booking
    return _committed(guest, "cancellation", entries.cancel(guest.uow, booking), "cancelled")


def _agreed(
    guest: Conversation, revision: int, kinds: tuple[Kind, ...]
) -> tuple[Terms, Booking | None]:
    """The terms that the guest has said yes to, and the booking that they replace."""
    proposal = guest.task.proposal
    if not proposal or guest.task.kind not in kinds:
        raise PolicyError(Reason.NO_PROPOSAL)
    if proposal.revision != revision:
        retry = proposal.reread and revision == proposal.revision - 1
        raise PolicyError(Reason.NEW_NOTICE if retry else Reason.OLD_REVISION)
    booking = _being_altered(guest)
    if proposal.small_hours != is_small_hours(guest.uow.house, proposal.terms.time):
        # A house edit has moved the turn of the day, so these terms now mean another date.
        guest.move(guest.task.back_to(Phase.COLLECTING))
        raise PolicyError(Reason.NOT_OPEN)
    if not guest.agrees():
        raise PolicyError(Reason.NO_YES)
    if kinds != ("cancellation",) and {*on_record(guest.uow, proposal.terms)} - {*proposal.notices}:
        again = replace(guest.propose(guest.task, proposal.terms), reread=True)
        guest.move(replace(guest.task, proposal=again))
        raise PolicyError(Reason.NEW_NOTICE)
    return proposal.terms, booking


def _committed(guest: Conversation, kind: Kind, booking: Booking, deed: str) -> Commit:
    state = guest.state
    guest.move(NO_TASK)
    guest.did(deed)
    booking = languages.follow(guest, booking)
    if booking.id in state.by_number:
        history.proved_by_number(guest.uow, booking)
    state.proof = Proof.of(booking)
    state.committed[state.revision] = (kind, state.proof)
    for revision, (earlier, known) in state.committed.items():
        if known.booking_id == booking.id:  # a new name that the guest gave does not shut them out
            state.committed[revision] = (earlier, state.proof)
    return Commit(kind, booking)


def _already(guest: Conversation, revision: int, kinds: tuple[Kind, ...]) -> Commit | None:
    """A revision that was committed before, with its booking as it now stands."""
    state = guest.state
    kind, known = state.committed.get(revision, (None, None))
    if kind is None or kind not in kinds:
        return None
    booking = guest.opens(known)
    standing = ("cancelled",) if kind == "cancellation" else ("booked", "seated")
    if not (booking and booking.status in standing):
        raise PolicyError(Reason.OVERTAKEN, status=booking and booking.status)
    if booking.status == "booked":
        proof.still_open(guest.uow, booking)
    current = revision == state.revision and guest.task == NO_TASK and state.proof == known
    return Commit(kind, booking, current)


# The booking that a change or a cancellation is about


def _is_changing(guest: Conversation, booking: Booking) -> bool:
    return (guest.task.kind, guest.task.was) == ("change", Terms.of(booking))


def _being_altered(guest: Conversation) -> Booking | None:
    """If it has moved on since the task began, whatever was offered or proposed is withdrawn."""
    task = guest.task
    if not task.was:
        return None
    try:
        booking = proof.proven(guest)
        if Terms.of(booking) != task.was:
            raise PolicyError(Reason.CHANGED_ELSEWHERE, terms=Terms.of(booking))
        return proof.upcoming(guest.uow, booking, grace=task.kind == "change")
    except PolicyError:
        guest.move(task.back_to(Phase.COLLECTING))
        raise
