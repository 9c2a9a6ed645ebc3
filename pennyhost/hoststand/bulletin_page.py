"""The wait for walk-ins and today's notice, which Penny tells callers."""

from typing import Annotated

from fastapi import APIRouter, Form
from starlette.responses import Response

from pennyhost.book import bulletins
from pennyhost.book.unit_of_work import UnitOfWork
from pennyhost.hoststand.visit import Stand, Visit
from pennyhost.house.languages import LANGUAGES
from pennyhost.server.form_values import OneLine

router = APIRouter(prefix="/stand/today")
WAITS = (0, 10, 15, 20, 30, 45, 60, 90)
Boxes = Annotated[list[OneLine], Form(default_factory=list)]  # one for each of Penny's languages


@router.get("")
def form(stand: Stand) -> Response:
    with stand.book.read() as uow:
        bulletin = bulletins.current(uow, stand.tonight)
    return stand.panel(
        "today.html",
        bulletin=bulletin,
        notice=bulletins.notice_of(bulletin) or {},
        languages=LANGUAGES,
        waits=WAITS,
        lasts=bulletins.WAIT_LASTS_MINUTES,
    )


@router.post("/wait")
def set_wait(
    stand: Stand,
    notice: Boxes,
    was: Boxes,
    minutes: Annotated[int | None, Form(ge=0, le=600)] = None,
) -> Response:
    """The tap closes the form, so a notice that was typed beside it is saved too."""

    def work(uow: UnitOfWork) -> None:
        bulletins.set_wait(uow, stand.tonight, minutes)
        if notice != was:
            bulletins.set_notice(uow, stand.tonight, *notice)

    stand.write(work)
    wait = f"the wait is about {minutes} minutes" if minutes else "there is no wait"
    words = (
        "Penny no longer quotes a wait." if minutes is None else f"Penny tells callers that {wait}."
    )
    return stand.done(words if notice == was else f"{words} {_saved(stand, notice)}", stand.tonight)


@router.post("/notice")
def set_notice(stand: Stand, notice: Boxes) -> Response:
    stand.write(lambda uow: bulletins.set_notice(uow, stand.tonight, *notice))
    return stand.done(_saved(stand, notice), stand.tonight)


def _saved(stand: Visit, notice: list[str]) -> str:
    if not any(notice):
        return "Today's notice is taken down."
    given = dict(zip(LANGUAGES, notice, strict=False))
    lacking = [LANGUAGES[code] for code in stand.house.languages if not given.get(code)]
    if lacking:
        return f"Today's notice is saved, with no {' or '.join(lacking)}."
    return "Today's notice is saved."
