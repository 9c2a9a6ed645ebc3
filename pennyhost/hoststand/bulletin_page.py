"""The wait for walk-ins and today's notice, which Penny tells callers."""

from typing import Annotated

from fastapi import APIRouter, Form
from starlette.responses import Response

from pennyhost.book import bulletins
from pennyhost.book.unit_of_work import UnitOfWork
from pennyhost.hoststand.fields import OneLine
from pennyhost.hoststand.visit import Stand

router = APIRouter(prefix="/stand/today")
WAITS = (0, 10, 15, 20, 30, 45, 60, 90)


@router.get("")
def form(stand: Stand) -> Response:
    with stand.book.read() as uow:
        bulletin = bulletins.current(uow, stand.tonight)
    return stand.panel(
        "today.html", bulletin=bulletin, waits=WAITS, lasts=bulletins.WAIT_LASTS_MINUTES
    )


@router.post("/wait")
def set_wait(
    stand: Stand,
    minutes: Annotated[int | None, Form(ge=0, le=600)] = None,
    notice: Annotated[OneLine, Form()] = "",
    was: Annotated[OneLine, Form()] = "",
) -> Response:
    """The tap closes the form, so a notice that was typed beside it is saved too."""

    def work(uow: UnitOfWork) -> None:
        bulletins.set_wait(uow, stand.tonight, minutes)
        if notice != was:
            bulletins.set_notice(uow, stand.tonight, notice)

    stand.write(work)
    wait = f"the wait is about {minutes} minutes" if minutes else "there is no wait"
    words = (
        "Penny no longer quotes a wait." if minutes is None else f"Penny tells callers that {wait}."
    )
    return stand.done(words if notice == was else f"{words} {_saved(notice)}", stand.tonight)


@router.post("/notice")
def set_notice(stand: Stand, notice: Annotated[OneLine, Form()] = "") -> Response:
    stand.write(lambda uow: bulletins.set_notice(uow, stand.tonight, notice))
    return stand.done(_saved(notice), stand.tonight)


def _saved(notice: str) -> str:
    return f"Today's notice is {'saved' if notice else 'taken down'}."
