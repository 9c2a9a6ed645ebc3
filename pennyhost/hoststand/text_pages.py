"""What staff decide about texts: telling guests of a closed date, and opting a number out."""

from typing import Annotated

from fastapi import APIRouter, Form
from starlette.responses import Response

from pennyhost.book.texts import closings, opt_outs
from pennyhost.hoststand.fields import Asked, Day
from pennyhost.hoststand.visit import Stand
from pennyhost.house.phones import national
from pennyhost.house.spellings import counted

router = APIRouter(prefix="/stand")


@router.post("/closures/tell")
def tell(stand: Stand, day: Annotated[Day, Form()]) -> Response:
    told = stand.write(lambda uow: closings.tell(uow, day))
    words = f"Texting {counted(told, 'party', 'parties')}." if told else "Nobody is left to text."
    return stand.done(words, day)


@router.get("/texts")
def texts_form(stand: Stand, number: Asked) -> Response:
    with stand.book.read() as uow:
        stopped = opt_outs.is_stopped(uow, number)
    return stand.panel("texts.html", number=number, stopped=stopped)


@router.post("/texts")
def opt_out(
    stand: Stand, number: Annotated[Asked, Form()], stop: Annotated[bool, Form()]
) -> Response:
    stand.write(lambda uow: (opt_outs.stop if stop else opt_outs.resume)(uow, number))
    does = "will send no more texts to" if stop else "may again text"
    return stand.done(f"Penny {does} {national(number, stand.house.country)}.")
