"""A refusal gives its reason, and leaves the task where the guest can go on from."""

from dataclasses import replace
from datetime import time

from pennyhost.book.refusals import Reason
from pennyhost.book.staff import actions
from pennyhost.book.terms import Terms
from pennyhost.phoneline.refusals import WORDINGS
from pennyhost.phoneline.steps import Step, next_step
from tests.book.caller import Caller, fill, refused, verified
from tests.restaurant import FRIDAY, OKAFOR

PACED = ("# guests_per_seating = 16", "guests_per_seating = 6")


def step_after(reason, caller, attempt, *arguments, **values):
    with refused(reason, **values):
        attempt(*arguments)
    return caller.do(next_step)


def at_the_stand(book, action, booking, *arguments, **keys):
    return book.write("stand", lambda uow: action(uow, booking.id, *arguments, **keys))


def edit(book, booking, **terms):
    terms = replace(Terms.of(booking), **terms)
    at_the_stand(book, actions.edit, booking, booking.version, terms, phone=booking.phone, notes="")


def test_the_phone_has_words_for_every_reason():
    online = {Reason.TOO_OFTEN, Reason.BOOKED_ALREADY, Reason.CODE_SENT, Reason.WRONG_CODE}
    assert set(WORDINGS) == set(Reason) - {Reason.ENDED} - online


def test_a_confirm_of_nothing_goes_back_and_one_of_the_wrong_revision_stays(book):
    caller = Caller(book)
    caller.find(**OKAFOR)
    assert step_after("NO_PROPOSAL", caller, caller.confirm, 1) is Step.CHOOSING
    wrong = caller.hold().revision + 1
    assert step_after("OLD_REVISION", caller, caller.confirm, wrong) is Step.READ_BACK


def test_an_option_that_was_not_offered(book):
    caller = Caller(book)
    assert step_after("NO_SUCH_OPTION", caller, caller.hold, 1) is Step.TRIAGE
    caller.find(**OKAFOR)
    for option in (0, 4):
        assert step_after("NO_SUCH_OPTION", caller, caller.hold, option) is Step.CHOOSING
    assert f"{caller.hold(3).terms.time:%H:%M}" == "20:00"


def test_a_table_that_was_just_taken_leaves_what_the_caller_had(book):
    new, changing = Caller(book), verified(book, Caller(book).reserve(date="Sunday", party_size=6))
    new.find(**OKAFOR | {"party_size": 6})
    changing.change(date="Friday")
    fill(book, 2, party_size=6)
    assert step_after("TAKEN", new, new.hold) is Step.CHOOSING
    assert step_after("TAKEN", changing, changing.hold) is Step.CHANGING


def test_pacing_refuses_a_new_hold_but_not_the_confirm_of_a_live_one(open_book, house_file):
    paced = open_book(**house_file(PACED))
    holding, late = Caller(paced), Caller(paced)
    late.find(**OKAFOR)
    revision = holding.find_and_hold()
    terms = Terms(FRIDAY, time(19, 30), 4, "Insisted")
    paced.write("stand", lambda uow: actions.add(uow, terms, overrides=["Pacing"]))
    with refused("TAKEN"):
        late.hold()
    assert holding.confirm(revision).status == "booked"


def test_a_change_that_staff_overtook_goes_back_to_the_reservation(book):
    booking = Caller(book).reserve()
    caller = verified(book, booking)
    caller.change(time="6 PM")
    edit(book, booking, party_size=3)
    now = replace(Terms.of(booking), party_size=3)
    assert step_after("CHANGED_ELSEWHERE", caller, caller.hold, terms=now) is Step.RESERVATION


def test_an_old_confirm_follows_its_booking_through_the_evening(book, clock):
    caller = Caller(book)
    booking = caller.reserve(date="today", time="5 PM")
    clock.advance(minutes=45)
    at_the_stand(book, actions.seat, booking)
    assert caller.confirm(1).status == "seated"
    at_the_stand(book, actions.finish, booking)
    with refused("OVERTAKEN", status="finished"):
        caller.confirm(1)


def test_an_old_confirm_says_what_staff_have_done_since(book):
    caller = Caller(book)
    renamed, other = caller.reserve(), caller.reserve(date="Sunday")
    assert [caller.confirm(revision).id for revision in (1, 2)] == [renamed.id, other.id]
    edit(book, renamed, name="Ben Bell")
    with refused("OVERTAKEN", status=None):
        caller.confirm(1)

    caller = verified(book, other)
    cancelled = caller.confirm_cancel(caller.request_cancel())
    at_the_stand(book, actions.undo, cancelled, cancelled.version)
    with refused("OVERTAKEN", status="booked"):
        caller.confirm_cancel(1)
