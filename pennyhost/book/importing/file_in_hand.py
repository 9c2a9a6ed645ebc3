"""The file in hand at the host stand, which is kept in the book until it is imported or dropped."""

from functools import partial

from pennyhost.book.short_writes import ACTOR, work_through
from pennyhost.book.staff.overrides import StaleError
from pennyhost.book.unit_of_work import Book, UnitOfWork
from pennyhost.house.values import DAY
from pennyhost.ledger import uploads
from pennyhost.ledger.uploads import UPLOADS, Upload

PART_BYTES = 200_000
KEPT_SECONDS = DAY
SILENT_SECONDS = 150  # a reading that is this long without a word has lost its server


def is_underway(uow: UnitOfWork, upload: Upload) -> bool:
    return not upload.outcome and uow.instant - upload.at < SILENT_SECONDS


def receive(book: Book, name: str, data: bytes, *, importing: bool) -> Upload:
    """Put a file in hand, in place of any other."""
    upload = book.write(ACTOR, lambda uow: UPLOADS.add(uow.tx, Upload(name, uow.instant)))
    parts = (data[at : at + PART_BYTES] for at in range(0, len(data), PART_BYTES))

    def add_a_part(uow: UnitOfWork) -> bool:
        if part := next(parts, b""):
            uploads.add_part(uow.tx, upload.id, part)
        return bool(part)

    def begin(uow: UnitOfWork) -> Upload:
        if earlier := uploads.current(uow.tx):
            drop(uow, earlier.id, earlier.run)
        return again(uow, upload.id, 0, "{}", importing=importing)

    try:
        work_through(book, add_a_part)
        return book.write(ACTOR, begin)
    except StaleError:
        book.write(ACTOR, partial(drop, key=upload.id, run=0))
        raise
    finally:
        clear_away(book)


def again(uow: UnitOfWork, key: int, run: int, answers: str, *, importing: bool) -> Upload:
    """Begin another reading of the file, which overtakes any check that is underway."""
    if (was := UPLOADS.get(uow.tx, key)) and was.stage == uploads.IMPORTED:
        raise StaleError(f"Nothing more was done: {was.name} has been imported.")
    name = _as_shown(uow, key, run).name
    upload = Upload(name, uow.instant, run + 1, answers, importing, "Reading", id=key)
    UPLOADS.update(uow.tx, key, **{k: v for k, v in upload._asdict().items() if k != "id"})
    return upload


def drop(uow: UnitOfWork, key: int, run: int) -> None:
    _as_shown(uow, key, run)
    UPLOADS.update(uow.tx, key, run=-1, at=0, outcome="")


def report(book: Book, upload: Upload, **changes: object) -> bool:
    """Say how a reading is going. False if it has been overtaken."""

    def write(uow: UnitOfWork) -> bool:
        now = UPLOADS.get(uow.tx, upload.id)
        if not now or now.run != upload.run:
            return False
        UPLOADS.update(uow.tx, upload.id, at=uow.instant, **changes)
        return True

    return book.write(ACTOR, write)


def clear_away(book: Book) -> None:
    work_through(book, lambda uow: uploads.discard_a_piece(uow.tx, uow.instant - KEPT_SECONDS))


def _as_shown(uow: UnitOfWork, key: int, run: int) -> Upload:
    upload = UPLOADS.get(uow.tx, key)
    if upload and upload.importing and is_underway(uow, upload):
        raise StaleError(f"Nothing more was done: {upload.name} is being imported.")
    if not upload or upload.run != run:
        raise StaleError("Nothing was done: that page was out of date. This is how things stand.")
    return upload
