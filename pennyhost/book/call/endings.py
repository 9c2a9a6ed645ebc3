"""The end of a call. Whatever it leaves loose goes to the staff."""

from contextlib import suppress
from typing import Any

from pennyhost.book import inbox, waitlist
from pennyhost.book.call import beliefs, requests
from pennyhost.book.call.state import Call, on_call
from pennyhost.book.call.transcript import Transcript
from pennyhost.book.refusals import PolicyError
from pennyhost.book.unit_of_work import UnitOfWork
from pennyhost.ledger import calls
from pennyhost.speech.claims import Deed
from pennyhost.speech.saying import say_list

NO_MESSAGE = "They asked about this table, and the call ended with no message."
UNNOTED = "The caller spoke of an allergy or a wheelchair, and no note was taken. Do ask them."
BELIEFS: dict[Deed, str] = {
    "booked": "a table is booked",
    "changed": "their booking is changed",
    "cancelled": "their booking is cancelled",
    "message": "you have a message from them",
    "waitlist": "they are on the waitlist",
    "text": "a text is on its way",
    "note": "you know of a request of theirs",
}


def end(call: Call) -> None:
    state, uow = call.state, call.uow
    request = f" They asked: {state.notes}" if state.notes else ""
    party_size = call.task.wish.party_size or 0
    if call.untrue:
        believed = say_list(BELIEFS[deed] for deed in call.untrue)
        _post(
            call, "false_claim", f"The caller may think that {believed}. That is not so.{request}"
        )
        call.did("needs a call back")
    elif party_size > uow.house.booking.largest_party and _is_new_lead(call):
        _post(call, "lead", NO_MESSAGE + request)
        call.did("left a lead")
    elif state.notes and not waitlist.has_notes(call):
        _post(call, "request", f"The call ended with no booking to put this on: {state.notes}")
    elif needs := _unnoted_needs(call):
        _post(call, "request", f"{UNNOTED} {needs}")
    if (message := state.message) and message.body and not message.is_saved:
        unfinished = f"The call ended before this message was complete: {message.body}"
        _post(call, "message", unfinished, name=message.name or call.about["name"])
    call.end()


def hang_up(
    uow: UnitOfWork,
    call_id: str,
    caller_id: str = "",
    summary: str = "",
    transcript: Transcript | None = None,
) -> None:
    """Free the call's table and record what came of it. The summary is only a note."""
    # The hook and the report both end a call, and either may come twice.
    with suppress(PolicyError), on_call(uow, call_id, caller_id, transcript) as call:
        call.untrue = beliefs.untrue(call, ending=True)
        end(call)
    if summary:
        calls.keep_summary(uow.tx, call_id, summary)


def _unnoted_needs(call: Call) -> str:
    booking = call.opens(call.state.proof)
    if not booking or booking.status != "booked" or call.state.messages_left:
        return ""
    needs = requests.unnoted_needs(call, booking)
    return "" if needs in booking.notes else needs


def _is_new_lead(call: Call) -> bool:
    return bool(call.number_to_ring) and "left a lead" not in call.state.done


def _post(call: Call, kind: str, body: str, **more: Any) -> None:
    about = call.about | more
    inbox.post(call.uow, kind, phone=call.number_to_ring, body=body, **about)
