"""What the book knows of itself: where it is kept, and how its backups are going."""

from pennyhost.ledger.transaction import Transaction

IN_A_BACKUP = "backup"


def take_place(tx: Transaction, place: str) -> None:
    tx.run("UPDATE upkeep SET place = :place", place=place)


def place(tx: Transaction) -> str:
    """Where the book was last in use, or nothing if it is new or has just been migrated."""
    return str(tx.rows("SELECT place FROM upkeep")[0][0])


def last_backup(tx: Transaction) -> tuple[str, str]:
    """The day of the last daily backup, and why the latest try failed. Either may be empty."""
    return tx.rows("SELECT backup_day, backup_failure FROM upkeep")[0]


def note_backup(tx: Transaction, day: str) -> None:
    tx.run("UPDATE upkeep SET backup_day = :day, backup_failure = ''", day=day)


def note_failure(tx: Transaction, why: str) -> None:
    tx.run("UPDATE upkeep SET backup_failure = :why", why=why)


def begun_before(tx: Transaction, instant: int) -> bool:
    first = tx.rows("SELECT created_at FROM bookings ORDER BY id LIMIT 1")
    return any(made < instant for (made,) in first)
