"""Penny's tools. Each asks the book, then says what is true, what to do next and where to go.

A signature is the tool's schema, and a docstring is what the model reads about it.
"""

from contextlib import suppress

from signalwire import FunctionResult

import reservations
from pennyhost.book.call import endings, errands, facts, messages, requests, switching, wishes
from pennyhost.book.call.state import DETAILS, Call, Purpose, Said
from pennyhost.book.call.transcript import START
from pennyhost.book.tasks import Wish
from pennyhost.book.texts import outgoing
from pennyhost.book.unit_of_work import Book
from pennyhost.ledger.transaction import LedgerError
from pennyhost.phoneline import arguments as arg
from pennyhost.phoneline import asides, managing, reports, transfers
from pennyhost.phoneline.replies import SPOKEN, reply
from pennyhost.phoneline.steps import Step, next_step
from pennyhost.phoneline.tools import Toolbox
from pennyhost.speech.catalogue import say
from pennyhost.speech.codes import say_code
from pennyhost.speech.errands import hear_errand, is_a_need, speaks_of_texts
from pennyhost.speech.links import say_link
from pennyhost.speech.numbers import say_number

TOOLS = Toolbox()
tool = TOOLS.tool
CARRY_ON = "Carry on from where you were."
NOBODY_THERE = "Nobody can take a call just now."

# Booking


@tool(routes=True)
def start_booking(
    call: Call,
    party_size: arg.PartySize = None,
    date: arg.Date = None,
    time: arg.Time = None,
    name: arg.Name = None,
    area: arg.Area = None,
    note: arg.AnyNote = None,
    language: arg.Language = None,
) -> FunctionResult:
    """Begin a new booking. It books nothing."""
    switching.choose(call, language)
    said = Said(party_size, date, time, name, area)
    so_far = call.task.search if call.only_waits and any(said) else Wish()
    call.state.gathering, call.state.purpose, call.state.offered = (), None, []
    call.note(note)
    found = reservations.start_booking(call, wishes.corrected(call, so_far, said))
    if any(said):
        return reports.found(call, found)
    call.state.gathering = DETAILS
    question = call.say("ask.party_size")
    return reply("Nothing is booked yet.", SPOKEN, say=question, then=Step.BOOKING)


@tool()
def find_tables(
    call: Call,
    party_size: arg.PartySize = None,
    date: arg.Date = None,
    time: arg.Time = None,
    name: arg.Name = None,
    area: arg.Area = None,
    note: arg.AnyNote = None,
) -> FunctionResult:
    """Search, with only what is new or changed. It does not book."""
    call.note(note)
    wish = wishes.corrected(call, call.task.search, Said(party_size, date, time, name, area))
    return reports.searched(call, reservations.find_tables(call, wish, hold=call.live))


@tool()
def hold_table(call: Call, option: arg.Option) -> FunctionResult:
    """Hold an offered time, by its number. It does not book."""
    return reports.proposal(call, reservations.hold_table(call, option))


@tool()
def confirm_booking(call: Call, revision: arg.Revision, note: arg.AnyNote = None) -> FunctionResult:
    """Make the booking or change that was read back, once the caller has said yes."""
    if call.task.proposal:  # so that it is not lost if the yes is asked for again
        call.note(note)
    commit = reservations.confirm_booking(call, revision)
    noted = commit.current and requests.keep_needs(call, commit.booking, note)
    texted = commit.current and requests.text_if_asked(call)
    return reports.confirmed(call, commit, noted=noted, texted=texted)


@tool()
def join_waitlist(
    call: Call,
    party_size: arg.PartySize = None,
    date: arg.Date = None,
    time: arg.Time = None,
    name: arg.Name = None,
    area: arg.Area = None,
    callback: arg.Callback = None,
    text_me: arg.TextMe = False,
    option: arg.AlsoOption = None,
) -> FunctionResult:
    """Wait for a range of times, with only what is new. It does not book or promise a table."""
    wish = wishes.corrected(call, call.task.search, Said(party_size, date, time, name, area))
    number, by_text = wishes.number(call, callback), text_me and outgoing.can_text(call)
    wait = reservations.join_waitlist(call, wish, number, by_text=by_text, option=option)
    call.state.wait = (wait.id, bool(option))
    return reports.waiting(call, wait)


# A reservation that already exists


@tool(routes=True, choices=lambda house: {"wants": errands.WANTS})
def manage_booking(
    call: Call,
    wants: arg.Words = None,
    confirmation_code: arg.Words = None,
    last_name: arg.Words = None,
    party_size: arg.PartySize = None,
    date: arg.Date = None,
    time: arg.Time = None,
    name: arg.Name = None,
    area: arg.Area = None,
    minutes: arg.Minutes = None,
    language: arg.Language = None,
) -> FunctionResult:
    """For an existing reservation. In a change, give new values."""
    switching.choose(call, language)
    said = Said(party_size, date, time, name, area)
    errand = call.finds(hear_errand, wants or "")
    errands.begin(call, Purpose(errand, said, minutes, confirmation_code, last_name))
    return managing.begun(call)


@tool(choices=lambda house: {} if house.booking.proof == "number" else {"date": []})
def verify_reservation(
    call: Call,
    confirmation_code: arg.Words = None,
    last_name: arg.Words = None,
    date: arg.BookedDay = None,
) -> FunctionResult:
    """Open a reservation. It can't search by name."""
    return managing.opened(call, errands.verify(call, confirmation_code, last_name, date))


@tool()
def change_reservation(
    call: Call,
    party_size: arg.PartySize = None,
    date: arg.Date = None,
    time: arg.Time = None,
    name: arg.Name = None,
    area: arg.Area = None,
    note: arg.AnyNote = None,
) -> FunctionResult:
    """Search, with only what should change. It changes nothing yet."""
    call.note(note)
    return managing.change(call, Said(party_size, date, time, name, area), hold=call.live)


@tool()
def request_cancel(call: Call) -> FunctionResult:
    """Have the caller asked whether to cancel. It does not cancel."""
    return reports.proposal(call, reservations.request_cancel(call))


@tool()
def confirm_cancel(call: Call, revision: arg.Revision) -> FunctionResult:
    """Cancel what was read back, once the caller has said yes."""
    return reports.confirmed(call, reservations.confirm_cancel(call, revision))


@tool()
def keep_reservation(call: Call) -> FunctionResult:
    """Drop what is in progress. It cancels nothing."""
    fact, done = "Dropped. Nothing was booked, changed or cancelled.", call.say("done.dropped")
    call.state.purpose = None
    if booking := reservations.keep_reservation(call):
        standing = reports.standing(call, booking)
        fact += f" The reservation is {standing.fact}."
        done = call.say("done.kept", booking=standing.spoken)
    if asides.nothing_else_asked(call):
        return reply(fact, SPOKEN, say=f"{done} {reports.question(call)}", then=next_step(call))
    ask = "Do whatever else they asked. If nothing, tell them, and ask what they would like to do."
    return reply(fact, ask, then=next_step(call))


@tool()
def add_note(call: Call, note: arg.Note) -> FunctionResult:
    """Pass an allergy or request to staff. It promises nothing."""
    on_booking, need = requests.add_note(call, note), call.shows(is_a_need, note)
    fact = "Passed to the staff." if need else "Noted as a request, not a promise."
    done = call.say("done.need" if need else "done.note", note=note)
    return reply(
        fact + ("" if on_booking else " Nothing is booked yet."),
        f"{SPOKEN} {CARRY_ON}",
        say=f"{done} {reports.question(call)}",
    )


@tool()
def save_contact(call: Call, number: arg.NeededWords) -> FunctionResult:
    """Save a number for staff to ring, not text."""
    saved = requests.save_contact(call, number)
    done = call.say("done.contact", number=say_number(saved, call.uow.house.country, call.language))
    if call.uow.settings.texting and call.shows(speaks_of_texts, call.words_since(START)):
        done += f" {call.say('text_only_here')}"
    return reply(
        "The contact number is saved. It is never texted.",
        f"{SPOKEN} If they correct it, call save_contact again.",
        say=f"{done} {reports.question(call)}",
    )


@tool()
def running_late(
    call: Call, minutes: arg.Minutes = None, name: arg.Sender = None, date: arg.BookedDay = None
) -> FunctionResult:
    """Tell staff that they are late. It needs no code, and moves nothing."""
    return managing.late(call, minutes, name, date)


@tool()
def say_again(call: Call) -> FunctionResult:
    """Repeat the read-back or code."""
    if proposed := call.task.proposal:
        return reply("It was read back again.", SPOKEN, say=reports.read_back(call, proposed))
    booking = requests.latest(call)
    code = say_code(booking.code or "", call.language, with_words=True)
    words = call.say("again", booking=reports.standing(call, booking).spoken, code=code)
    return reply(f"Said again: {words}", SPOKEN, say=f"{words} {reports.question(call)}")


# Texts. These take no number, so no words can send a text anywhere but to the caller.


@tool()
def send_confirmation_text(call: Call, language: arg.Language = None) -> FunctionResult:
    """Text the booking to the calling number, and no other."""
    requests.text_details(call, switching.named(language, call.uow.house.languages))
    return reply(
        "A text to the calling number has been requested.",
        f"{SPOKEN} Promise no more than that.",
        say=f"{call.say('done.text')} {reports.question(call)}",
    )


@tool()
def text_my_code(call: Call) -> FunctionResult:
    """Text the calling number the codes of its bookings. You won't learn if it has any."""
    call.let_go()
    outgoing.send_codes(call)
    call.did("asked for a text")
    return reply(
        "If this number has an upcoming booking, a text with its code has been requested.",
        f"{SPOKEN} Wait for the code. If none comes, call save_message.",
        say=call.say("done.codes"),
    )


@tool(choices=lambda house: {"topic": list(house.links)})
def text_link(call: Call, topic: arg.NeededWords) -> FunctionResult:
    """Text a link to the calling number, and no other."""
    topic = facts.link_topic(call.uow.house, topic, call.language)
    if outgoing.can_text(call):
        outgoing.send_link(call, topic)
        call.did("asked for a text")
        done = call.say("done.link", topic=call.called(topic))
    else:
        address = call.uow.house.links[topic].say(call.language)
        done = call.say("link", address=say_link(address, call.language))
    return reply(f"Said: {done}", SPOKEN, say=f"{done} {reports.question(call)}")


# At hand in every step. These three answer even when the book is down.


def _house_info_offline(book: Book, language: str, **asked: str | None) -> FunctionResult:
    house = book.settings.house
    topic = facts.topic_of(house, asked["topic"], asked["question"], language)
    fact = facts.written(house, book.now().date(), topic, language)
    return reply(fact or "That can't be looked up just now.", f"Answer from this alone. {CARRY_ON}")


@tool(choices=lambda house: {"topic": facts.topics(house)}, offline=_house_info_offline)
def house_info(
    call: Call, topic: arg.Words = None, date: arg.AskedDay = None, question: arg.Question = None
) -> FunctionResult:
    """Facts about the restaurant, not free tables."""
    topic = facts.topic_of(call.uow.house, topic, question, call.language)
    fact = facts.answer(call, topic, date, question)
    ask = "If it does not answer them, call house_info with topic other and their question."
    at_rest = next_step(call) in (Step.TRIAGE, Step.BOOKED) and not call.state.purpose
    if topic in call.uow.house.links and at_rest and outgoing.can_text(call):
        ask += " Offer to text the link, rather than say it."
    elif (at_rest or call.task.kind) and (answer := asides.whole_reply(call)):
        return reply(fact, f"{SPOKEN} {ask}", say=f"{answer} {reports.question(call)}")
    # A yes counts only as the answer to a read-back, so that must come last.
    then = "Then call say_again." if call.task.proposal else CARRY_ON
    return reply(fact, f"Answer from this alone. {ask} {then}")


def _hand_over(number: str, language: str, then: Step | None, otherwise: str) -> FunctionResult:
    return reply(
        "The host stand is being rung. Nobody has answered yet.",
        f"Say nothing unless the call comes back to you. If it does: {otherwise}",
        say=say("transferring", language),
        then=then,
        wait=False,
    ).execute_swml(transfers.ring(number, f"Nobody answered. {otherwise}", language))


def _staffed_number(book: Book) -> str | None:
    answers = requests.person_answers(book.settings, book.now(), None)
    with suppress(LedgerError), book.read() as uow:
        answers = requests.person_answers(book.settings, uow.now, uow)
    return book.settings.host_number if answers else None


def _request_human_offline(book: Book, language: str) -> FunctionResult:
    otherwise = "Apologise, and ask them to ring again in a little while."
    if number := _staffed_number(book):
        return _hand_over(number, language, None, otherwise)
    return reply(NOBODY_THERE, f"Tell the caller. {otherwise}")


@tool(offline=_request_human_offline)
def request_human(call: Call, language: arg.Language = None) -> FunctionResult:
    """Ring the staff, or take a message."""
    switching.choose(call, language)
    if requests.request_human(call) and (number := call.uow.settings.host_number):
        return _hand_over(number, call.language, Step.MESSAGE, "Offer to take a message.")
    return reply(
        NOBODY_THERE,
        f"{SPOKEN} Pass their message to save_message.",
        say=f"{call.say('nobody_there')} {call.say('ask.message.message')}",
        then=Step.MESSAGE,
    )


def _goodbye(language: str) -> FunctionResult:
    words = say("goodbye", language)
    return reply("The call is ending.", "Say nothing.", say=words, wait=False).hangup()


@tool(offline=lambda book, language: _goodbye(language))
def finish(call: Call) -> FunctionResult:
    """End the call. It confirms nothing."""
    if call.untrue:  # which the guard has the platform put right first
        proposed = call.task.proposal
        again = reports.read_back(call, proposed) if proposed else call.say("what_next")
        return reply("The call has not ended.", f"{SPOKEN} Wait for their answer.", say=again)
    call.let_go()
    return _goodbye(call.language)


# Messages, and the end of the call


@tool()
def save_message(
    call: Call,
    name: arg.Sender = None,
    callback: arg.Callback = None,
    body: arg.Body = None,
    date: arg.BookedDay = None,
    language: arg.Language = None,
) -> FunctionResult:
    """Leave staff a message, or a request with no code."""
    switching.choose(call, language)
    message = messages.save(call, name, callback, body, date)
    if message.kind not in ("", "message"):
        return managing.passed_on(call, message)
    number = say_number(message.callback or "", call.uow.house.country, call.language)
    return reply(
        "The message is saved for the staff.",
        f"{SPOKEN} If they correct the number, call save_message with it.",
        event={"type": "message_taken"},
        say=f"{call.say('done.message', number=number)} {call.say('anything_else')}",
        then=Step.TRIAGE,
    )


def _rescue(book: Book, language: str) -> FunctionResult:
    swml = transfers.without_the_model(_staffed_number(book), language)
    return reply("The model has failed.", "Do nothing more.").execute_swml(swml, transfer=True)


@tool(rescue=_rescue)
def hangup_hook(call: Call) -> FunctionResult:
    """The platform calls this when the call ends. No step offers it."""
    endings.end(call)
    return reply("The call has ended.", "Do nothing more.")
