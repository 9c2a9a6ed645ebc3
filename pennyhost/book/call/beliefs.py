"""What a caller has been led to believe is done, and the book does not hold."""

from collections.abc import Iterator, Sequence
from itertools import pairwise

from pennyhost.book.call import answers
from pennyhost.book.call.state import Call
from pennyhost.book.call.transcript import Turn
from pennyhost.book.tasks import Kind
from pennyhost.speech.answers import is_yes
from pennyhost.speech.claims import Deed, claims_in, offered_in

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
    languages = call.uow.house.languages  # the model may speak any, whichever the call is in
    claims = {deed for each in languages for deed in claims_in(said[-MOST_CHARACTERS:], each)}
    if ending:  # until then, a yes to the model's own offer leads on to a real read-back
        claims |= set(_offers_taken(since, languages))
    deeds = _false(call, claims) if claims else set()
    question = call.question
    if question and answers.said_yes_since(state.checked, question, call.transcript, call.uow):
        deeds.add(DEEDS[question.kind])
    return sorted(deeds)


def _offers_taken(turns: list[Turn], languages: Sequence[str]) -> Iterator[Deed]:
    for offer, answer in pairwise(turns):
        if (offer.speaker, answer.speaker) != ("model", "caller"):
            continue
        for each in languages:
            if (deed := offered_in(offer.words, each)) and is_yes(answer.words, languages):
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
