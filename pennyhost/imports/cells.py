"""Party sizes, statuses, phones, tables and text, as files spell them."""

import re
from collections.abc import Mapping
from decimal import Decimal

import phonenumbers
from anyascii import anyascii

from pennyhost.house.booking_limits import EXTENSION, MOST_GUESTS
from pennyhost.house.phones import e164
from pennyhost.imports.remarks import CellError

STATUS_WORDS = {
    "booked": "booked, confirmed, conf, not confirmed, unconfirmed, reconfirmed, reserved,"
    " expected, pending, upcoming, accepted, active, new, late, running late, left message,"
    " confirmada, confirmado, confirme, confirmee, bestatigt, reserviert, confermata, bevestigd",
    "seated": "seated, partially seated, arrived, partially arrived, checked in, drinks, ordered,"
    " appetizer, starter, entree, main course, mains, dessert, cleared, check dropped, bill",
    "finished": "finished, done, completed, complete, assumed finished, departed, left, paid,"
    " closed, attended, showed, checked out, bus table, bussed",
    "no_show": "no show, no showed, did not show, nicht erschienen, no presentado",
    "cancelled": "cancelled, canceled, cancel, cancellation, late cancel, late cancellation,"
    " cxl, declined, deleted, cancelada, cancelado, anulada, annule, annulee, storniert,"
    " annullata, geannuleerd",
}
_STATUSES = {
    word.replace(" ", ""): status
    for status, words in STATUS_WORDS.items()
    for word in words.split(",")
}
NOTHING = {"", "-", "--", "\N{EM DASH}", "n/a", "#n/a", "na", "none", "null", "nan", "unknown"}
MOST_STRANGE_TABLES = 12

# An apostrophe of the text's own is guarded only where it could be taken for the guard.
_FORMULA = re.compile(r"'*(?:[\t\r\n]|\s*[-=+@\uff0d\uff1d\uff0b\uff20])")
_SIZE = re.compile(
    r"(?:party of )?(\d{1,4})(?:[.,]00?)?(?:e\+?0+)?"
    r"(?: ?(?:guests?|people|pers(?:\.|on\w*)?|pax|ppl|covers?|p))?"
)
_SCIENTIFIC = re.compile(r"\+?(\d[.,]\d+)e\+?(\d\d?)", re.IGNORECASE)
_NORTH_AMERICAN = re.compile(
    r"(?:\+?1[ .-]?)?\(?([2-9][0-9]{2})\)?[ .-]?([0-9]{3})[ .-]?([0-9]{4})"
)
_CANCELLED = re.compile(r"(?:guest|diner|user|late|auto)?cancell?ed(?:by.+|online|web|late)?")
_BETWEEN_TABLES = re.compile(r"[,;+&/|]| and ")


def folded(text: str) -> str:
    """For comparing, whatever the case and the spacing."""
    return " ".join(text.casefold().split())


def guarded(text: str) -> str:
    """Text that a spreadsheet would run gets an apostrophe in front."""
    return "'" + text if _FORMULA.match(text) else text


def unguarded(cell: str) -> str:
    return cell[1:] if cell.startswith("'") and _FORMULA.match(cell) else cell.strip()


def bare(cell: str) -> str:
    """Less the ways of making a spreadsheet keep digits as text, and the .0 that it adds if not."""
    if cell.startswith('="') and cell.endswith('"'):
        return cell[2:-1]
    cell = cell.removeprefix("'")
    return cell[:-2] if cell.endswith((".0", ",0")) and cell[:-2].isdigit() else cell


def party_size(cell: str) -> int:
    found = _SIZE.fullmatch(bare(cell).lower())
    if not found or not 1 <= int(found[1]) <= MOST_GUESTS:
        raise CellError(f"is not a party size. Give a whole number from 1 to {MOST_GUESTS:,}.")
    return int(found[1])


def status(cell: str) -> str | None:
    """One of Penny's five, or nothing for an empty cell, or None for a word that she lacks."""
    if cell.lower() in NOTHING:
        return ""
    word = re.sub("[^a-z0-9]", "", anyascii(cell).lower())
    return "cancelled" if _CANCELLED.fullmatch(word) else _STATUSES.get(word)


def phone(cell: str, country: str) -> tuple[str, bool]:
    """The number in E.164, or nothing, and whether that is all that the cell says."""
    text = bare(cell)
    # The library's own answer for the commonest spellings, at a thirtieth of its cost.
    if (plain := _NORTH_AMERICAN.fullmatch(text)) and (country in ("US", "CA") or text[0] == "+"):
        return f"+1{plain[1]}{plain[2]}{plain[3]}", True
    if text.lower() in NOTHING:
        return "", True
    if found := _SCIENTIFIC.fullmatch(text):
        if len(found[1]) - 2 < int(found[2]):
            raise CellError(
                "has lost digits in a spreadsheet. Use the original file, or format the column "
                "as text before saving."
            )
        text = f"{Decimal(text.replace(',', '.')).normalize():f}"
    text, extensions = EXTENSION.subn("", text)
    number = e164(text, country)
    # A spreadsheet takes +442079460958 for a number, and drops the plus.
    if (
        text.isdigit()
        and text[0] != "0"
        and number != f"+{text}"
        and not (number and len(text) <= 10)
    ):
        abroad = e164(f"+{text}", country)
        if abroad and (not _in_use(number) if _in_use(abroad) else not number and text[0] == "1"):
            number = abroad
    return number or "", bool(number) and not extensions


def _in_use(number: str | None) -> bool:
    return number is not None and phonenumbers.is_valid_number(phonenumbers.parse(number))


def table_names(cell: str, known: Mapping[str, str]) -> tuple[str, ...]:
    """`known` has the house's tables by their folded names. Others are kept as they are spelled."""
    if cell.casefold() in known:
        return (known[cell.casefold()],)
    if cell.lower() in NOTHING:
        return ()
    names: list[str] = []
    for part in cell.split("\n") if "\n" in cell else _BETWEEN_TABLES.split(bare(cell)):
        words = part.split()
        spaced = part.strip().casefold() not in known and all(w.casefold() in known for w in words)
        names += words if spaced else [part.strip()]
    if sum(name.casefold() not in known for name in names) > MOST_STRANGE_TABLES:
        raise CellError("names many tables that the house lacks. Is it the column of tables?")
    return tuple(dict.fromkeys(known.get(name.casefold(), name) for name in names))


def tables_cell(names: tuple[str, ...]) -> str:
    return ("\n" if any(map(_BETWEEN_TABLES.search, names)) else "+").join(names)
