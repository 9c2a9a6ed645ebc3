"""Granting an unproved request with one tap, and taking that back."""

from dataclasses import asdict
from typing import Annotated

from fastapi import APIRouter, Form
from starlette.responses import Response

from pennyhost.book.staff import granting
from pennyhost.book.staff.overrides import RulesError, StaffError
from pennyhost.hoststand.booking_pages import entry_form, summary
from pennyhost.hoststand.fields import Action, Asked, Entry, Key
from pennyhost.hoststand.visit import Stand, Undo, Visit
from pennyhost.ledger.waitlist import Wait

router = APIRouter(prefix="/stand/requests")


@router.post("/{key}/grant")
def grant(stand: Stand, key: Key, seal: Annotated[Asked, Form()]) -> Response:
    try:
        party = stand.write(lambda uow: granting.grant(uow, key, seal))
    except RulesError as refusal:
        return _form(stand, key, seal, refusal)
    back = f"/stand/requests/{key}/undo"
    if isinstance(party, Wait):
        return stand.done(
            f"{party.name} is off the waitlist.", undo=Undo(f"{back}?wait={party.id}")
        )
    deed = "Cancelled" if party.status == "cancelled" else "Saved"
    return stand.done(f"{deed} {summary(party)}.", undo=Undo(back, party.version))


@router.get("/{key}/edit")
def edit_form(stand: Stand, key: Key, seal: Asked) -> Response:
    return _form(stand, key, seal)


@router.post("/{key}/undo")
def undo(stand: Stand, key: Key, form: Annotated[Action, Form()], wait: Key = 0) -> Response:
    stand.write(lambda uow: granting.undo(uow, key, form.version, wait))
    return stand.done("Undone. The request is back in the inbox.")


def _form(stand: Visit, key: int, seal: str, refusal: RulesError | None = None) -> Response:
    """The booking's own form, holding what was asked. Saving it grants the request."""
    with stand.book.read() as uow:
        item, match = granting.chosen(uow, key, seal)
    values = match.party._asdict() | (asdict(match.terms) if match.terms else {})
    if isinstance(match.party, Wait):
        raise StaffError("That request is about the waitlist.")
    form = Entry.model_construct(request=key, seal=seal, **values)
    return entry_form(stand, form, refusal, match.party.id, asked=item.body)
