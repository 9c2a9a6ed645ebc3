"""What a caller has been led to believe is done, and the book does not hold."""

from book import answers
from book.calls import Call, Kind
from speech.claims import Deed, claims_in

DEEDS: dict[Kind, Deed] = {"booking": "booked", "change": "changed", "cancellation": "cancelled"}
# What makes each claim true, in the words of a call's outcome.
OUTCOMES: dict[str, Deed] = {
    "booked": "booked",
    "changed": "changed",
    "cancelled": "cancelled",
    "left a message": "message",
    "left a lead": "message",
    "joined the waitlist": "waitlist",
    "asked for a text": "text",
    "added a note": "note",
}
MOST_CHARACTERS = 20_000  # of the model's, between two requests: about as much as 20 minutes hold


def untrue(call: Call) -> list[Deed]:
    """Judge what was said since the last request, so ask before this one changes anything."""
    if not call.transcript:
        return []
    state, since = call.state, call.transcript.after(call.state.checked)
    said = "\n".join(turn.words for turn in since if turn.speaker == "model")
    deeds = _false(call, claims) if (claims := claims_in(said[-MOST_CHARACTERS:])) else set()
    if state.question and answers.new_yes(call):
        deeds.add(DEEDS[state.question.kind])
    return sorted(deeds)


def made_true(outcomes: list[str]) -> set[Deed]:
    return {OUTCOMES[outcome] for outcome in outcomes if outcome in OUTCOMES}


def _false(call: Call, claims: set[Deed]) -> set[Deed]:
    state, true = call.state, made_true(call.state.done)
    if booking := call.opens(state.proof):
        true.add("cancelled" if booking.status == "cancelled" else "booked")
    if state.notes:
        true.add("note")
    kind = state.proposal.kind if state.proposal else None
    if kind or state.draft:
        # With a task in hand, "you're all set" and "I've changed that" are about the task.
        pending = DEEDS[kind or ("change" if state.draft and state.draft.changes else "booking")]
        about_it = {"changed", "booked"} if kind or pending == "booked" else {"changed"}
        claims = {pending if claim in about_it else claim for claim in claims}
        true.discard(pending)
    return claims - true
