"""Penny's tools. Each asks the book, then says what is true, what to do next and where to go.

A signature is the tool's schema, and a docstring is what the model reads about it.
"""

from contextlib import suppress

from signalwire import FunctionResult

import reservations
from book import endings, proof, requests, texts
from book.calls import Call
from book.desk import Book
from book.drafts import Words
from book.refusals import Stage
from book.waitlist import window_of
from house.calendar import locate
from ledger.transaction import LedgerError
from phoneline import arguments as arg
from phoneline import reports, transfers
from phoneline.replies import reply
from phoneline.reports import ANYTHING_ELSE, SPOKEN
from phoneline.tools import Toolbox
from speech.codes import say_code
from speech.numbers import say_number
from speech.saying import say_day, say_time, say_window

TOOLS = Toolbox()
tool = TOOLS.tool
CARRY_ON = "Carry on from where you were."

# Booking


@tool(routes=True, corrects=Call.start_over)
def start_booking(
    call: Call,
    party_size: arg.PartySize = None,
    date: arg.Date = None,
    time: arg.Time = None,
    name: arg.Name = None,
) -> FunctionResult:
    """Begin a new booking with whatever the caller has said; leave out the rest. It books nothing,
    and is not for changing a reservation."""
    if found := reservations.start_booking(call, Words(party_size, date, time, name)):
        return reports.found(call, found)
    return reply("Nothing is booked yet.", "Ask each question in turn.", then=Stage.BOOKING)


@tool(corrects=Call.withdraw)
def find_tables(
    call: Call,
    party_size: arg.PartySize = None,
    date: arg.Date = None,
    time: arg.Time = None,
    name: arg.Name = None,
) -> FunctionResult:
    """Find free times, or correct a detail. Pass only what is new or changed. It does not hold or
    book a table."""
    return reports.found(call, reservations.find_tables(call, Words(party_size, date, time, name)))


@tool(corrects=Call.void_proposal)
def hold_table(call: Call, option: arg.Option) -> FunctionResult:
    """Hold one of the offered times, and have it read back to the caller. It does not book."""
    return reports.proposal(call, reservations.hold_table(call, option))


@tool()
def confirm_booking(call: Call, revision: arg.Revision) -> FunctionResult:
    """Make the booking or change that was read back, once the caller has said yes to it. It can't
    alter any detail."""
    return reports.confirmed(call, revision, *reservations.confirm_booking(call, revision))


@tool(corrects=Call.void_proposal)
def join_waitlist(
    call: Call,
    party_size: arg.PartySize = None,
    date: arg.Date = None,
    time: arg.Time = None,
    name: arg.Name = None,
    callback: arg.Callback = None,
    text_me: arg.TextMe = False,
) -> FunctionResult:
    """Put the caller on the waitlist for their search. Ask what range of times would suit, and pass
    only what is new. It does not book or promise a table."""
    wait = requests.join_waitlist(call, Words(party_size, date, time, name), callback, text_me)
    asked = f"a table for {wait.party_size} on {say_day(wait.day)} {say_window(window_of(wait))}"
    how = "text you" if wait.text_to else "ring you"
    return reply(
        f"On the waitlist for {asked}. This is not a booking.",
        SPOKEN,
        say=f"You're on the waitlist for {asked}. That's not a booking, "
        f"but we'll {how} if a table comes free. {ANYTHING_ELSE}",
        then=Stage.TRIAGE,
    )


# A reservation that already exists


@tool(routes=True)
def manage_booking(call: Call) -> FunctionResult:
    """Begin on a reservation that the caller already has: to check, change or cancel it, add a
    request, or say that they are late. It finds, changes and cancels nothing."""
    reservations.manage_booking(call)
    ask = "Get the confirmation code and the last name, then call verify_reservation."
    return reply("No reservation is verified yet.", ask, then=Stage.MANAGING)


@tool()
def verify_reservation(
    call: Call, confirmation_code: arg.Code, last_name: arg.LastName
) -> FunctionResult:
    """Open a reservation with its code and last name. It can't search by name or number."""
    reservation = reports.standing(call, proof.verify(call, confirmation_code, last_name))
    return reply(
        f"Verified: {reservation}.",
        f"{SPOKEN} Wait to hear what they would like to do.",
        show={"reservation": reservation},
        event={"type": "reservation_verified"},
        say=f"I found it: {reservation}. What would you like to do?",
        then=Stage.VERIFIED,
    )


@tool(corrects=Call.withdraw)
def change_reservation(
    call: Call,
    party_size: arg.PartySize = None,
    date: arg.Date = None,
    time: arg.Time = None,
    name: arg.Name = None,
) -> FunctionResult:
    """Look for a new day, time, size or name for the verified reservation. Pass only what should
    change. It changes nothing yet."""
    words = Words(party_size, date, time, name)
    return reports.found(call, reservations.change_reservation(call, words))


@tool()
def request_cancel(call: Call) -> FunctionResult:
    """Have the caller asked whether to cancel the verified reservation. It does not cancel it."""
    return reports.proposal(call, reservations.request_cancel(call))


@tool()
def confirm_cancel(call: Call, revision: arg.Revision) -> FunctionResult:
    """Cancel the reservation that was read back, once the caller has said yes. It can't be undone
    on this call."""
    booking = reservations.confirm_cancel(call, revision)
    return reports.confirmed(call, revision, "cancellation", booking)


@tool()
def keep_reservation(call: Call) -> FunctionResult:
    """Drop the booking, change or cancellation in progress, because the caller no longer wants it.
    It does not touch anything already booked."""
    fact, then = "Dropped. Nothing was booked, changed or cancelled.", Stage.TRIAGE
    if booking := reservations.keep_reservation(call):
        fact += f" The reservation is {reports.standing(call, booking)}."
        then = Stage.RESERVATION
    return reply(fact, "Tell the caller, and ask what they would like to do.", then=then)


@tool()
def add_note(call: Call, note: arg.Note) -> FunctionResult:
    """Pass a request to the staff with this booking, such as an allergy, a wheelchair, a high chair
    or a birthday. It does not promise that the request will be met."""
    on_booking = requests.add_note(call, note)
    return reply(
        "Noted as a request, not a promise." + ("" if on_booking else " Nothing is booked yet."),
        f"{SPOKEN} {CARRY_ON}",
        say=f"I've noted your request: {note}. I can't promise it, so do mention it when you come. "
        + reports.question(call),
    )


@tool()
def save_contact(call: Call, number: arg.Number) -> FunctionResult:
    """Save a number on which staff can ring the guest about this booking. It is never texted."""
    spoken = say_number(requests.save_contact(call, number), call.desk.house.country)
    return reply(
        "The contact number is saved.",
        f"{SPOKEN} If they correct it, call save_contact again.",
        say=f"I have your number as {spoken}. {ANYTHING_ELSE}",
    )


@tool()
def running_late(call: Call, minutes: arg.Minutes = None) -> FunctionResult:
    """Tell the staff that the party is running late today. It does not move the booking."""
    until, in_time = requests.running_late(call, minutes)
    waits = say_time(locate(call.desk.house, until)[1])
    ask, further = SPOKEN, ANYTHING_ELSE
    if not in_time:
        ask += " For a later time, call change_reservation."
        further = "Would you like a later time instead?"
    return reply(
        f"The staff are told. The table waits until {waits}.",
        ask,
        say=f"I've let the staff know. Your table will wait until {waits}. {further}",
    )


@tool()
def say_again(call: Call) -> FunctionResult:
    """Have the read-back said again, or else the confirmation code. It changes nothing."""
    if proposed := call.state.proposal:
        return reply("It was read back again.", SPOKEN, say=reports.read_back(call, proposed))
    booking = proof.latest(call)
    code = say_code(booking.code or "")
    words = f"{reports.standing(call, booking)}. The confirmation code is {code}"
    return reply(f"Said again: {words}.", SPOKEN, say=f"That's {words}. {reports.question(call)}")


# Texts. These take no number, so no words can send a text anywhere but to the caller.


@tool()
def send_confirmation_text(call: Call) -> FunctionResult:
    """Text this booking's details to the number that is calling. It can't text any other."""
    booking = proof.upcoming(call, proof.in_hand(call))
    texts.send_confirmation(call, proof.still_open(call, booking))
    call.did("asked for a text")
    return reply(
        "A text to the calling number has been requested.",
        f"{SPOKEN} Promise no more than that.",
        say=f"I've asked for a text to go to the number you're calling from. {ANYTHING_ELSE}",
    )


@tool()
def text_my_code(call: Call) -> FunctionResult:
    """Text the calling number the codes of any bookings made from it. It does not tell you whether
    there are any."""
    texts.send_codes(call)
    call.did("asked for a text")
    return reply(
        "If this number has an upcoming booking, a text with its code has been requested.",
        f"{SPOKEN} Wait for the code, or offer a person.",
        say="If there's a booking from this number, I've asked for its code to be texted to it. "
        "Read it to me when it comes.",
    )


# At hand in every step. These three answer even when the book is down.


def _facts(fact: str) -> FunctionResult:
    return reply(fact, f"Answer from this alone. {CARRY_ON}")


@tool(
    choices=lambda house: {"topic": requests.topics(house)},
    offline=lambda book, topic: _facts(requests.house_fact(book.settings.house, book.now(), topic)),
)
def house_info(call: Call, topic: arg.Topic) -> FunctionResult:
    """Get a fact about the restaurant. It knows nothing of free tables or reservations."""
    return _facts(requests.house_fact(call.desk.house, call.desk.now, topic, call.desk))


def _hand_over(host_number: str | None, then: Stage | None, otherwise: str) -> FunctionResult:
    if not host_number:
        return reply("Nobody can take a call just now.", f"Tell the caller. {otherwise}", then=then)
    return reply(
        "The host stand is being rung. Nobody has answered yet.",
        f"Say nothing unless the call comes back to you. If it does: {otherwise}",
        say="One moment while I try the host stand.",
        then=then,
        wait=False,
    ).execute_swml(transfers.ring(host_number, f"Nobody answered. {otherwise}"))


def _staffed_number(book: Book) -> str | None:
    answers = requests.person_answers(book.settings, book.now(), None)
    with suppress(LedgerError), book.read() as desk:
        answers = requests.person_answers(book.settings, desk.now, desk)
    return book.settings.host_number if answers else None


def _request_human_offline(book: Book) -> FunctionResult:
    otherwise = "Apologise, and ask them to ring again in a little while."
    return _hand_over(_staffed_number(book), None, otherwise)


@tool(offline=_request_human_offline)
def request_human(call: Call) -> FunctionResult:
    """Put the caller through to the restaurant's staff, or else move on to taking a message. It
    can't ring any other number."""
    number = call.desk.settings.host_number if requests.request_human(call) else None
    return _hand_over(number, Stage.MESSAGE, "Offer to take a message.")


def _goodbye() -> FunctionResult:
    goodbye = "Thanks for calling. Goodbye!"
    return reply("The call is ending.", "Say nothing.", say=goodbye, wait=False).hangup()


@tool(offline=lambda book: _goodbye())
def finish(call: Call) -> FunctionResult:
    """Say goodbye and hang up, when the caller needs nothing more. It confirms nothing pending."""
    if call.untrue:  # which the guard has the platform put right first
        proposed = call.state.proposal
        say = reports.read_back(call, proposed) if proposed else "What would you like to do?"
        return reply("The call has not ended.", f"{SPOKEN} Wait for their answer.", say=say)
    call.void_proposal()
    return _goodbye()


# Messages, and the end of the call


@tool()
def save_message(
    call: Call, name: arg.Name = None, callback: arg.Callback = None, body: arg.Body = None
) -> FunctionResult:
    """Leave a message for the staff, with whatever the caller has given. Without a callback number
    it uses the calling one. It does not book, change or cancel anything."""
    message = requests.save_message(call, name, callback, body)
    number = say_number(message.callback or "", call.desk.house.country)
    return reply(
        "The message is saved for the staff.",
        f"{SPOKEN} If they correct the number, call save_message with it.",
        event={"type": "message_taken"},
        say=f"I've saved your message for the staff, with your number as {number}. "
        + ANYTHING_ELSE,
        then=Stage.TRIAGE,
    )


def _rescue(book: Book) -> FunctionResult:
    swml = transfers.without_the_model(_staffed_number(book))
    return reply("The model has failed.", "Do nothing more.").execute_swml(swml, transfer=True)


@tool(rescue=_rescue)
def hangup_hook(call: Call) -> FunctionResult:
    """The platform calls this when the call ends. No step offers it."""
    endings.end(call)
    return reply("The call has ended.", "Do nothing more.")
