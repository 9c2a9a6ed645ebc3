"""What a caller has been led to believe is done, and the book does not hold."""

from collections.abc import Iterator
from itertools import pairwise

from pennyhost.book.call import answers
from pennyhost.book.call.state import Call
from pennyhost.book.call.transcript import Turn
from pennyhost.book.tasks import Kind
from pennyhost.speech.claims import Deed, claims_in, offered_in
from pennyhost.speech.hearing import hear_answer

DEEDS: dict[Kind, Deed] = {"booking": "booked", "change": "changed", "cancellation": "cancelled"}
# What makes each claim true, in the words of a call's outcome.
OUTCOMES: dict[str, Deed] = {
    "booked": "booked",
    "changed": "changed",
    "cancelled": "cancelled",
    "left a message": "message",
    "left a lead": "message",
    "left a request": "message",
    "joined the waitlist": "waitlist",
    "asked for a text": "text",
    "added a note": "note",
}
MOST_CHARACTERS = 20_000  # of the model's, between two requests: about as much as 20 minutes hold


def untrue(call: Call, *, ending: bool) -> list[Deed]:
    """Judge what was said since the last request, so ask before this one changes anything."""
    if not call.transcript:
        return []
    state, since = call.state, call.transcript.after(call.state.checked)
    said = "\n".join(turn.words for turn in since if turn.speaker == "model")
    claims = claims_in(said[-MOST_CHARACTERS:])
    if ending:  # until then, a yes to the model's own offer leads on to a real read-back
        claims |= set(_offers_taken(since))
    deeds = _false(call, claims) if claims else set()
    question = call.question
    if question and answers.said_yes_since(state.checked, question, call.transcript, call.uow):
        deeds.add(DEEDS[question.kind])
    return sorted(deeds)


def _offers_taken(turns: list[Turn]) -> Iterator[Deed]:
    for offer, answer in pairwise(turns):
        deed = offered_in(offer.words) if offer.speaker == "model" else None
        if deed and answer.speaker == "caller" and hear_answer(answer.words):
            yield deed


def made_true(outcomes: list[str]) -> set[Deed]:
    return {OUTCOMES[outcome] for outcome in outcomes if outcome in OUTCOMES}


def _false(call: Call, claims: set[Deed]) -> set[Deed]:
    state, true = call.state, made_true(call.state.done)
    if booking := call.opens(state.proof):
        true.add("cancelled" if booking.status == "cancelled" else "booked")
    if kind := call.task.kind:
        # With a task in hand, "you're all set" and "I've changed that" are about the task.
        pending = DEEDS[kind]
        about_it = (
            {"changed", "booked"} if call.task.proposal or pending == "booked" else {"changed"}
        )
        claims = {pending if claim in about_it else claim for claim in claims}
        true.discard(pending)
    return claims - true
