"""The file in hand at the host stand."""

from base64 import b64decode, b64encode
from typing import NamedTuple

from pennyhost.ledger.table import Table
from pennyhost.ledger.transaction import Transaction

IMPORTED = "Imported"  # the stage at which only the report is kept


class Upload(NamedTuple):
    name: str
    at: int
    run: int = 0  # until all its parts are in
    answers: str = "{}"
    importing: bool = False
    stage: str = ""
    percent: int = 0
    outcome: str = ""
    id: int = 0


UPLOADS = Table("uploads", Upload)


def current(tx: Transaction) -> Upload | None:
    return UPLOADS.first(tx, "run > 0 ORDER BY id DESC")


def add_part(tx: Transaction, upload_id: int, part: bytes) -> None:
    insert = "INSERT INTO upload_parts (upload_id, bytes) VALUES (:id, :bytes)"
    tx.run(insert, id=upload_id, bytes=b64encode(part).decode())


def content(tx: Transaction, upload_id: int) -> bytes:
    parts = tx.rows(
        "SELECT bytes FROM upload_parts WHERE upload_id = :id ORDER BY id", id=upload_id
    )
    return b"".join(b64decode(part) for (part,) in parts)


def discard_a_piece(tx: Transaction, before: int) -> bool:
    """Of the files that are imported, or have lain untouched since then, if any piece is left."""
    spent = f"SELECT id FROM uploads WHERE at < :before OR stage = '{IMPORTED}'"
    piece = f"SELECT id FROM upload_parts WHERE upload_id IN ({spent}) LIMIT 1"
    parts = f"DELETE FROM upload_parts WHERE id = ({piece})"
    return any(tx.run(q, before=before) for q in (parts, "DELETE FROM uploads WHERE at < :before"))
