"""The file in hand at the host stand, which is kept in the book until it is imported or dropped."""

from functools import partial

from book.desk import Book, Desk
from book.staff_rules import StaleError
from book.turns import ACTOR, work_through
from house.values import DAY
from ledger import uploads
from ledger.uploads import UPLOADS, Upload

PART_BYTES = 200_000
KEPT_SECONDS = DAY
SILENT_SECONDS = 150  # a reading that is this long without a word has lost its server


def is_underway(desk: Desk, upload: Upload) -> bool:
    return not upload.outcome and desk.instant - upload.at < SILENT_SECONDS


def receive(book: Book, name: str, data: bytes, *, importing: bool) -> Upload:
    """Put a file in hand, in place of any other."""
    upload = book.write(ACTOR, lambda desk: UPLOADS.add(desk.tx, Upload(name, desk.instant)))
    parts = (data[at : at + PART_BYTES] for at in range(0, len(data), PART_BYTES))

    def add_a_part(desk: Desk) -> bool:
        if part := next(parts, b""):
            uploads.add_part(desk.tx, upload.id, part)
        return bool(part)

    def begin(desk: Desk) -> Upload:
        if earlier := uploads.current(desk.tx):
            drop(desk, earlier.id, earlier.run)
        return again(desk, upload.id, 0, "{}", importing=importing)

    try:
        work_through(book, add_a_part)
        return book.write(ACTOR, begin)
    except StaleError:
        book.write(ACTOR, partial(drop, key=upload.id, run=0))
        raise
    finally:
        clear_away(book)


def again(desk: Desk, key: int, run: int, answers: str, *, importing: bool) -> Upload:
    """Begin another reading of the file, which overtakes any check that is underway."""
    upload = _as_shown(desk, key, run)
    changes = {"run": run + 1, "answers": answers, "importing": importing, "at": desk.instant}
    UPLOADS.update(desk.tx, key, **changes, stage="Reading", percent=0, outcome="")
    return upload._replace(run=run + 1, answers=answers, importing=importing)


def drop(desk: Desk, key: int, run: int) -> None:
    _as_shown(desk, key, run)
    UPLOADS.update(desk.tx, key, run=-1, at=0, outcome="")


def report(book: Book, upload: Upload, **changes: object) -> bool:
    """Say how a reading is going. False if it has been overtaken."""

    def write(desk: Desk) -> bool:
        now = UPLOADS.get(desk.tx, upload.id)
        if not now or now.run != upload.run:
            return False
        UPLOADS.update(desk.tx, upload.id, at=desk.instant, **changes)
        return True

    return book.write(ACTOR, write)


def erase_file(book: Book, key: int) -> None:
    work_through(book, lambda desk: uploads.drop_part(desk.tx, key))


def clear_away(book: Book) -> None:
    with book.read() as desk:
        stale = uploads.idle_since(desk.tx, desk.instant - KEPT_SECONDS)
    for upload in stale:
        erase_file(book, upload.id)
        book.write(ACTOR, partial(_remove, key=upload.id))


def _remove(desk: Desk, key: int) -> None:
    UPLOADS.remove(desk.tx, key)


def _as_shown(desk: Desk, key: int, run: int) -> Upload:
    upload = UPLOADS.get(desk.tx, key)
    if upload and upload.importing and is_underway(desk, upload):
        raise StaleError(f"Nothing more was done: {upload.name} is being imported.")
    if not upload or upload.run != run:
        raise StaleError("Nothing was done: that page was out of date. This is how things stand.")
    return upload
