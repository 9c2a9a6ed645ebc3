"""Import and export, on a page."""

import json
from codecs import BOM_UTF8
from contextlib import ExitStack
from functools import partial
from tempfile import TemporaryFile
from typing import Annotated, Literal

from fastapi import APIRouter, Depends, Form, Request, UploadFile
from starlette.background import BackgroundTask
from starlette.datastructures import FormData
from starlette.responses import RedirectResponse, Response, StreamingResponse

from pennyhost.book.importing import file_in_hand
from pennyhost.book.importing.exporting import export_csv
from pennyhost.book.importing.taking_back import take_back
from pennyhost.book.staff.overrides import StaleError
from pennyhost.hoststand.fields import Key
from pennyhost.hoststand.import_reading import OUTCOME, Outcome, start_reading
from pennyhost.hoststand.visit import Stand, Visit
from pennyhost.imports import limits
from pennyhost.ledger import imports
from pennyhost.ledger.uploads import UPLOADS, Upload, current

router = APIRouter(prefix="/stand")
PAGE = "/stand/sheets"
IMPORTS_LISTED = 20
LONGEST_FILE_NAME = 100


async def _form(request: Request) -> FormData:
    return await request.form()


@router.get("/sheets")
def sheets(stand: Stand) -> Response:
    return _page(stand)


@router.post("/sheets")
def upload(
    stand: Stand, file: UploadFile, action: Annotated[Literal["check", "import"], Form()] = "check"
) -> Response:
    data = file.file.read(limits.MOST_BYTES + 1)
    if len(data) > limits.MOST_BYTES:
        return _page(stand, 422, limits.TOO_BIG)
    name = "".join(filter(str.isprintable, file.filename or ""))[:LONGEST_FILE_NAME]
    try:
        received = file_in_hand.receive(stand.book, name, data, importing=action == "import")
    except StaleError as refusal:
        return _page(stand, 409, str(refusal))
    start_reading(stand.book, received)
    return RedirectResponse(PAGE, 303)


@router.post("/sheets/file")
def go_on(
    stand: Stand,
    key: Annotated[Key, Form()],
    run: Annotated[Key, Form()],
    form: Annotated[FormData, Depends(_form)],
    action: Annotated[Literal["check", "import", "drop"], Form()] = "check",
) -> Response:
    """Check the file in hand again, with the form's choices, or import it, or drop it."""
    with stand.book.read() as uow:
        shown = UPLOADS.get(uow.tx, key) or Upload("", 0)
    changed = {
        choice.key: answer
        for choice in (_outcome(shown) or Outcome()).choices
        if isinstance(answer := form.get(choice.key), str)
        and answer != choice.value
        and (answer in choice.options or (choice.key == "date" and answer))
    }
    # A column that is given a new job loses its old one.
    moved = {answer for name, answer in changed.items() if name.startswith("column:") and answer}
    answers = {k: v for k, v in json.loads(shown.answers).items() if v not in moved} | changed
    importing = action == "import" and not changed  # only what has been seen goes in
    try:
        if action == "drop":
            stand.write(partial(file_in_hand.drop, key=key, run=run))
            file_in_hand.clear_away(stand.book)
            return RedirectResponse(PAGE, 303)
        reading = stand.write(
            lambda uow: file_in_hand.again(uow, key, run, json.dumps(answers), importing=importing)
        )
    except StaleError as refusal:
        return _page(stand, 409, str(refusal))
    start_reading(stand.book, reading)
    if changed and action == "import":
        return _page(stand, 409, "Nothing was imported, since a choice was changed. Look again.")
    return RedirectResponse(PAGE, 303)


@router.get("/sheets/{number}/take-back")
def before_taking_back(stand: Stand, number: Key) -> Response:
    taken = take_back(stand.book, number, dry_run=True)
    return stand.page("take_back.html", narrow=True, taken=taken)


@router.post("/sheets/{number}/take-back")
def taking_back(stand: Stand, number: Key) -> Response:
    return stand.page("take_back.html", narrow=True, taken=take_back(stand.book, number))


@router.get("/sheets/export")
def export(stand: Stand) -> Response:
    # Written out first: a failure can't pass for a short file, nor a slow download hold the book.
    with ExitStack() as stack:
        spool = stack.enter_context(TemporaryFile())
        spool.write(BOM_UTF8)  # without which Excel garbles accents
        spool.writelines(piece.encode() for piece in export_csv(stand.book))
        headers = {
            "Content-Disposition": f'attachment; filename="bookings-{stand.tonight}.csv"',
            "Content-Length": str(spool.tell()),
        }
        spool.seek(0)
        pieces = iter(partial(spool.read, 65536), b"")
        close = BackgroundTask(stack.pop_all().close)
    return StreamingResponse(pieces, media_type="text/csv", headers=headers, background=close)


def _outcome(upload: Upload | None) -> Outcome | None:
    return OUTCOME.validate_json(upload.outcome) if upload and upload.outcome else None


def _page(stand: Visit, status: int = 200, refusal: str = "") -> Response:
    with stand.book.read() as uow:
        upload, earlier = current(uow.tx), imports.recent(uow.tx, IMPORTS_LISTED)
        underway = upload and file_in_hand.is_underway(uow, upload)
    outcome = _outcome(upload)
    taken_back = {one.id for one in earlier if one.taken_back_at}
    if outcome and outcome.report and outcome.report.number in taken_back:
        upload = outcome = None  # its report has stopped being true
    shown = {"upload": upload, "outcome": outcome, "underway": underway, "earlier": earlier}
    return stand.page("sheets.html", status, limits=limits, refusal=refusal, **shown)
