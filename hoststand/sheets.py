"""Import and export, on a page."""

from codecs import BOM_UTF8
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from functools import partial
from tempfile import TemporaryFile
from typing import Annotated, Literal

from fastapi import APIRouter, Form, UploadFile
from starlette.background import BackgroundTask
from starlette.responses import Response, StreamingResponse

from book.desk import Book
from book.exporting import export_csv
from book.importing import import_file
from hoststand.stand import Stand, Visit
from sheets import limits
from sheets.reading import Progress
from sheets.remarks import SheetError

router = APIRouter(prefix="/stand")
DAY_FIRST = {"": None, "day": True, "month": False}
_underway: dict[Book, dict[str, object]] = {}


@router.get("/sheets")
def sheets(stand: Stand) -> Response:
    return _page(stand)


@router.post("/sheets")
def upload(
    stand: Stand,
    file: UploadFile,
    action: Annotated[Literal["check", "import"], Form()] = "check",
    order: Annotated[Literal["", "day", "month"], Form()] = "",
) -> Response:
    data = file.file.read(limits.MOST_BYTES + 1)
    try:
        with _one_at_a_time(stand) as progress:
            report = import_file(
                stand.book,
                data,
                dry_run=action == "check",
                day_first=DAY_FIRST[order],
                progress=progress,
            )
    except SheetError as error:
        return _page(stand, 422, error=error, filename=file.filename)
    return _page(stand, report=report, filename=file.filename)


@router.get("/sheets/progress")
def progress(stand: Stand) -> dict[str, object]:
    """How far this server has got with the file in hand."""
    return _underway.get(stand.book, {})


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


def _page(stand: Visit, status: int = 200, **values: object) -> Response:
    shown = {"report": None, "error": None, "limits": limits} | values
    return stand.page("sheets.html", status, **shown)


@contextmanager
def _one_at_a_time(stand: Visit) -> Iterator[Progress]:
    """Reading a file takes memory, and the processor that calls need."""
    state: dict[str, object] = {}
    if _underway.setdefault(stand.book, state) is not state:
        raise SheetError("Another file is being read. Try again when it is done.")
    try:
        yield lambda stage, done, total: state.update(stage=stage, done=done, total=total)
    finally:
        del _underway[stand.book]
