"""The book's rules for a call: every decision to allow or refuse a table.

Booking, changing and cancelling are one mechanism. Stage a proposal, read it back, and commit it
by its revision. Each function here checks the real state first, because any of them may be called
at any time, any number of times. The jobs that they lean on are in `book/`.
"""

from dataclasses import dataclass, field, replace
from datetime import date, time
from itertools import islice
from typing import Any

from book import answers, drafts, entries, placing, proof, withheld
from book.calls import Call, Draft, Kind, Proof, Proposal
from book.drafts import Wish, Words
from book.refusals import OFFER_A_PERSON, NoYesError, PolicyError
from book.terms import Terms
from house.floor import Plan
from house.values import Window
from ledger import bookings, calls
from ledger.bookings import Booking

MOST_OPTIONS = 3
MOST_OTHER_DAYS = 2
WHAT_TO_CHANGE = "detail to change"


@dataclass(frozen=True, slots=True)
class Offer:
    """Free times on the asked day, nearest first. None of them is held."""

    day: date
    window: Window
    party_size: int
    times: list[time]
    as_asked: bool  # the first time is within the window
    other_days: list[date] = field(default_factory=list)
    full: bool = False  # the window has seatings and all are taken, so a wait could pay


@dataclass(frozen=True, slots=True)
class Incomplete:
    """Details still to ask for, with what is free if only the name is missing."""

    missing: list[str]
    offer: Offer | None = None


Found = Incomplete | Offer | Proposal


# Searching


def start_booking(call: Call, words: Words) -> Found | None:
    """Begin afresh from what the caller has said. None means that they have said nothing yet."""
    state = call.state
    state.takes_gathered = False
    draft = drafts.corrected(call, Draft(), words)
    held = state.proposal
    if held and held.kind == "booking" and _asks_for(draft, held.terms) and _live_hold(call):
        state.proof = None
        return held
    call.start_over()
    if not any(words):
        state.takes_gathered = True
        return None
    state.draft = draft
    if not drafts.missing(draft):
        _check_cap(call)  # before the search, whose options the caller would never hear
    found = _search(call, draft)
    if isinstance(found, Offer) and found.as_asked and found.window.exact:
        state.options = state.options[:1]  # the others are never spoken
        return hold_table(call, 1)
    return found


def manage_booking(call: Call) -> None:
    call.start_over()
    proof.check_unlocked(call)


def find_tables(call: Call, words: Words) -> Found:
    """Correct the draft, and search. Only a corrected name leaves the table held."""
    before, held = call.state.draft or Draft(), call.state.proposal
    if held and call.state.draft and words.party_size and not (words.date or words.time):
        # The time that they chose from the options replaces the one that they first asked for.
        before.window = Window.at(held.terms.time)
    draft = drafts.corrected(call, before, words)
    if renamed := _rename(call, before, draft, words):
        return renamed
    call.withdraw()
    call.state.draft = draft
    return _search(call, draft)


def change_reservation(call: Call, words: Words) -> Found:
    """Search on behalf of the verified booking. Nothing else makes a draft a change."""
    state = call.state
    if not (state.draft and state.draft.changes):
        call.withdraw()
    terms = Terms.of(proof.upcoming(call, proof.proven(call)))
    if not (state.draft and state.draft.changes == terms):
        call.drop_draft()
        window = Window.at(terms.time)
        state.draft = Draft(terms.party_size, terms.day, window, terms.name, changes=terms)
    return find_tables(call, words)


def _rename(call: Call, before: Draft, draft: Draft, words: Words) -> Proposal | None:
    held = call.state.proposal
    if not (words.name and held and not draft.doubts and _live_hold(call)):
        return None
    same_time = draft.window in (before.window, Window.at(held.terms.time))
    if not (same_time and (draft.day, draft.party_size) == (before.day, before.party_size)):
        return None
    _being_changed(call)
    if words.name == held.terms.name:
        # A repeat of the correction, unless this is the whole search over again.
        return held if held.renamed or words == Words(name=words.name) else None
    before.name = words.name
    return call.propose(held.kind, replace(held.terms, name=words.name), renamed=True)


def _search(call: Call, draft: Draft) -> Incomplete | Offer:
    booking = _being_changed(call)
    if draft.changes and _asks_for(draft, draft.changes):
        return Incomplete([WHAT_TO_CHANGE])
    wish = drafts.wish(call, draft)
    offer = _offer(call, wish, booking) if wish else None
    if not (offer and draft.name):
        return Incomplete(drafts.missing(draft), offer)
    call.state.options = offer.times
    return offer


def _offer(call: Call, wish: Wish, booking: Booking | None) -> Offer:
    night, window, size = wish.night, wish.window, wish.party_size
    asked = (night.day, window, size)
    if booking and asked == (booking.day, Window.at(booking.time), booking.party_size):
        # Only the name is changing, which needs no table and no notice.
        return Offer(night.day, window, size, [booking.time], as_asked=True)
    owner = booking.id if booking else None
    ranked = night.nearest(window, own=booking)
    free = list(islice((p for p in ranked if night.fit(p[1], size, owner)), MOST_OPTIONS))
    times = [seating.time for _, seating in free]
    if free and not free[0][0]:
        return Offer(night.day, window, size, times, as_asked=True)
    if ranked and not ranked[0][0]:
        calls.add_turnaway(call.desk.tx, call.id, night.day, ranked[0][1].time, size)
    other_days = sorted(islice(night.nearby_days(window, size, owner), MOST_OTHER_DAYS))
    return Offer(night.day, window, size, times, False, other_days, bool(night.within(window)))


def _asks_for(draft: Draft, terms: Terms) -> bool:
    asked = (draft.day, draft.window, draft.party_size, draft.name)
    return asked == (terms.day, Window.at(terms.time), terms.party_size, terms.name)


# Proposing


def hold_table(call: Call, option: int) -> Proposal:
    """Propose one of the offered times, and keep other callers off its table."""
    desk, state, draft = call.desk, call.state, call.state.draft
    booking = _being_changed(call)
    if not (draft and draft.day and draft.party_size and draft.name) or not (
        1 <= option <= len(state.options)
    ):
        call.void_proposal()
        raise PolicyError(
            "Nothing is held: there is no such option.",
            "Ask which of the offered times they want." if state.options else "Search first.",
            call.stage,
        )
    terms = Terms(draft.day, state.options[option - 1], draft.party_size, draft.name)
    if state.proposal and state.proposal.terms == terms and _live_hold(call):
        return state.proposal
    call.void_proposal()
    plan = _seat(call, terms, booking, held=False)
    proposal = call.propose("change" if booking else "booking", terms)
    placing.place(
        desk,
        terms,
        plan,
        status="held",
        expires=desk.instant + desk.house.booking.hold_minutes * 60,
        replaces=booking.id if booking else None,
        **_from_call(call, proposal),
    )
    return proposal


def request_cancel(call: Call) -> Proposal:
    booking = proof.proven(call)
    terms, staged = Terms.of(booking), call.state.proposal
    if not (staged and staged.kind == "cancellation" and staged.terms == terms):
        call.drop_draft()
    proof.upcoming(call, booking, grace=False)
    return call.state.proposal or call.propose("cancellation", terms)


def keep_reservation(call: Call) -> Booking | None:
    """Back out of whatever is pending. Return the verified booking, if there is one."""
    call.drop_draft()
    return proof.proven(call) if call.state.proof else None


# Committing


def confirm_booking(call: Call, revision: int) -> tuple[Kind, Booking]:
    """Commit a booking or a change, once."""
    desk, state = call.desk, call.state
    if done := _already(call, revision, ("booking", "change")):
        return done
    proposal = _standing(call, revision, ("booking", "change"))
    old, held = _being_changed(call), _live_hold(call)
    _check_yes(call)
    # The hold is let go and the party seated afresh, so one check covers a lapsed hold too.
    call.void_proposal()
    plan = _seat(call, proposal.terms, old, held=held)
    if old:
        booking = entries.change(desk, old, proposal.terms, plan)
        state.proof = Proof.of(booking)
    else:
        notes, state.notes = state.notes, ""
        if notes:
            call.did("added a note")
        booking = entries.enter(
            desk, proposal.terms, plan, notes=notes, **_from_call(call, proposal)
        )
        state.proof, state.just_booked = None, Proof.of(booking)
    return _committed(call, proposal, booking, "changed" if old else "booked")


def confirm_cancel(call: Call, revision: int) -> Booking:
    if done := _already(call, revision, ("cancellation",)):
        return done[1]
    proposal = _standing(call, revision, ("cancellation",))
    booking = proof.upcoming(call, _unchanged(call, proposal.terms), grace=False)
    _check_yes(call)
    return _committed(call, proposal, entries.cancel(call.desk, booking), "cancelled")[1]


def _standing(call: Call, revision: int, kinds: tuple[Kind, ...]) -> Proposal:
    proposal = call.state.proposal
    if not proposal or proposal.kind not in kinds:
        raise PolicyError(
            "Nothing was done: there is no such proposal waiting to be confirmed.",
            "Do not say that anything was confirmed. Ask the caller how they want to go on.",
            call.stage,
        )
    if proposal.revision != revision:
        raise PolicyError(
            "Nothing was done: that is not the revision that was last read to the caller.",
            "If the caller said yes to the last read-back, confirm with that one's revision.",
        )
    return proposal


def _check_yes(call: Call) -> None:
    if not answers.said_yes(call):
        raise NoYesError


def _committed(call: Call, proposal: Proposal, booking: Booking, deed: str) -> tuple[Kind, Booking]:
    call.drop_draft()
    committed, call.state.question = call.state.committed, None
    committed[proposal.revision] = (proposal.kind, Proof.of(booking))
    for revision, (kind, known) in committed.items():
        if known.booking_id == booking.id:  # a new name that this call gave does not shut it out
            committed[revision] = (kind, Proof.of(booking))
    call.did(deed)
    return proposal.kind, booking


def _already(call: Call, revision: int, kinds: tuple[Kind, ...]) -> tuple[Kind, Booking] | None:
    """A revision that this call has committed before, with its booking as it now stands."""
    kind, known = call.state.committed.get(revision, (None, None))
    if kind is None or kind not in kinds:
        return None
    if not (booking := call.opens(known)):
        since = "been changed elsewhere"
    elif booking.status in (("cancelled",) if kind == "cancellation" else ("booked", "seated")):
        return kind, proof.still_open(call, booking) if booking.status == "booked" else booking
    elif kind == "cancellation":
        since = "been put back by staff"
    else:
        since = "been cancelled" if booking.status == "cancelled" else "passed"
    raise PolicyError(f"That reservation has since {since}.", OFFER_A_PERSON)


# The checks that those share


def _seat(call: Call, terms: Terms, old: Booking | None, *, held: bool) -> Plan:
    """Tables for these terms, or a refusal."""
    drafts.check_party(call, terms.party_size)
    if old and terms.same_table(Terms.of(old)):
        return Plan(proof.still_open(call, old).tables, {})
    if not old:
        _check_cap(call)
    if isinstance(found := placing.plan_for(call.desk, terms, old, held=held), Plan):
        withheld.check_share(call, terms.day, len(found.tables), old)
        return found
    unharmed = "The reservation stands as it was." if old else "Nothing is held or booked."
    raise PolicyError(f"{found} {unharmed}", "Apologise, and offer another time.", call.stage)


def _check_cap(call: Call) -> None:
    if placing.at_cap(call.desk, call.caller, call.id):
        fact = "Nothing is booked: a person must finish this one."
        raise PolicyError(fact, OFFER_A_PERSON, call.stage)


def _being_changed(call: Call) -> Booking | None:
    """The verified booking, if the draft is a change to it and it can still be changed."""
    draft = call.state.draft
    if not (draft and draft.changes):
        return None
    return proof.upcoming(call, _unchanged(call, draft.changes))


def _unchanged(call: Call, terms: Terms) -> Booking:
    booking = proof.proven(call)
    if Terms.of(booking) != terms:
        call.withdraw()
        raise PolicyError(
            "Nothing was done: the reservation was changed elsewhere meanwhile. "
            f"It is now {Terms.of(booking).table(call.desk.house)}.",
            "Tell the caller, and ask what they would like to do.",
            call.stage,
        )
    return booking


def _live_hold(call: Call) -> bool:
    return bookings.has_hold(call.desk.tx, call.id, call.desk.instant)


def _from_call(call: Call, proposal: Proposal) -> dict[str, Any]:
    return {
        "source": "phone",
        "phone": call.caller,
        "phone_called": bool(call.caller),
        "call_id": call.id,
        "revision": proposal.revision,
    }
