"""The headers that booking systems, forms and people use, and what each one means."""

import re
from functools import lru_cache

from anyascii import anyascii

LONGEST_HEADER = 100
EXPORT_HEADER = "code,date,time,party_size,name,phone,status,tables,notes"  # later ones follow
# Before the bar are those that can mean nothing else; after it, those that may.
HEADERS = {
    "date": "visit date, reservation date, res date, arrival date, dining date, service date,"
    " shift date, meal date, event date, dinner date, visit date time, reservation date time,"
    " reservation day, preferred date, requested date, date, date time, starts at, start date,"
    " scheduled time, fecha, fecha reserva, fecha hora, datum, data"
    " | booking date, booking date time, when, day, night, dia, jour, tag, giorno",
    "time": "visit time, reservation time, res time, arrival time, time, start time, seating time,"
    " dining time, preferred time, requested time, time slot, hora, horario, heure, uhrzeit, zeit,"
    " ora, orario, tijd | booking time, slot, start, arrival, seating, sitting, hour, eta",
    "weekday": "weekday, day week, dow, wochentag | day, night, dia, jour, tag, giorno",
    "party_size": "party size, size, covers, cover, guests, guest count, pax, people, ppl, persons,"
    " diners, group size, headcount, how many, how many people,"
    " number in party, people in party, guests in party, personas,"
    " booked covers, comensales, couverts, personnes, personen, pers, gaste, persone, coperti,"
    " pessoas"
    " | party, seats, adults, #",
    "children": "children, kids |",
    "name": "guest name, name, full name, guest full name, customer name, client name, diner name,"
    " reservation name, booking name, party name, contact name, nombre, nombre completo, nom, nome,"
    " naam | guest, customer, client, diner, party, who, cliente, gast",
    "first_name": "first name, given name, forename, first, prenom, vorname, voornaam |",
    "last_name": "last name, surname, family name, last, apellido, apellidos, nachname, cognome,"
    " sobrenome, achternaam |",
    "phone": "phone number, phone, phone no, mobile, mobile number, mobile phone, cell, cell phone,"
    " telephone, telephone number, tel, contact number, home phone, work phone, telefono, telefon,"
    " telefonnummer, telefone, telefoon, movil, celular, portable, handy |",
    "status": "status, reservation status, booking status, visit status, estado, statut, stato |",
    "cancelled": "cancelled, canceled, is cancelled, is canceled, cancelled at, canceled at,"
    " cancelled on, canceled on, cancellation date, date cancelled, date canceled |",
    "tables": "tables, table, table s, table number, table numbers, table no, table name, tbl,"
    " mesa, tisch, tavolo, tafel |",
    "area": "seating preference, preferred seating, area preference, preferred area, area,"
    " seating area, dining area, dining room, room, section, zone, bereich, zona, salle |",
    "language": "language, lang, preferred language, language preference, spoken language, locale,"
    " idioma, idioma preferido, idioma cliente, lengua, langue, sprache, lingua, taal |",
    "code": "code, confirmation code, confirmation number, confirmation no, confirmation, conf,"
    " booking code, reservation code, booking reference, booking ref, reference, ref,"
    " reservation number, booking number, reservation id, booking id, res no, reservierungsnummer,"
    " buchungsnummer, localizador, id |",
}
_FILLERS = re.compile("of|the|in|and|your|what|how|many|total|de|du|la|di")
_WHOSE = re.compile("^(guest|customer|client|diner|contact) (s )?")
_OF_A_PERSON = ("name", "first_name", "last_name", "phone", "language")
_COUNTING = {"number", "no", "num", "nr", "count", "numero", "nombre", "anzahl", "aantal"}
_HINT = re.compile(r"\((?:local|optional|required|24h|[dmyh/:. -]+)\)")
# Notes that speak for themselves. Any other column's header goes into the notes with its value.
PLAIN_NOTES = re.compile(
    r"((guest|special|visit|reservation|booking) )?"
    r"(notes?|requests?|comments?|remarks|notas?|notizen|observaciones|remarques)"
)
_A_GUESTS_NEED = re.compile(
    r"allerg|alerg|diet|request|require|note|comment|prefer|access|occasion|birthday|anniv"
)
_BOOKKEEPING = re.compile(
    r"\b(e ?mail|address|zip|postcode|city|country|timestamp|created?|made|booked|taken|entered"
    r"|updated|modified|submitted|cancell?ed|source|channel|origin|server|waiter|shift|venue"
    r"|restaurant|duration|end|spend|revenue|subtotal|total|tax|tip|gratuity|check|pos|card|cvv"
    r"|payment|marketing|opt|consent|visits|url|link|id|birth|dob|last visit|time out)\b"
)


def words_of(header: str) -> str:
    """Lower-case words, less a hint in brackets such as "(local)"."""
    spaced = re.sub(r"(?<=[a-z])(?=[A-Z])", " ", anyascii(header[: LONGEST_HEADER + 1]))
    return " ".join(re.findall("[a-z0-9]+", _HINT.sub("", spaced.lower()))) or header.strip()[:1]


def _keys(header: str) -> list[str]:
    """As it is spelled, and as its telling words in any order."""
    words = words_of(header.replace("#", " number ") if header.strip() != "#" else "#").split()
    telling = sorted(word for word in words if not _FILLERS.fullmatch(word))
    counted = [word for word in telling if word not in _COUNTING]
    # A count is not a name: "Guest Count" is no "Guest", and "Number in Party" no "Party".
    return ["".join(words), " ".join(telling), " ".join(counted + ["#"] * (counted != telling))]


def _meanings() -> dict[str, dict[str, tuple[bool, int]]]:
    known: dict[str, dict[str, tuple[bool, int]]] = {}
    for field, listed in HEADERS.items():
        for doubtful, headers in enumerate(listed.split("|")):
            for rank, header in enumerate(filter(str.strip, headers.split(","))):
                counts = field in ("party_size", "children", "phone", "tables", "code")
                for key in _keys(header) + _keys(f"number {header}") * counts:
                    if key not in ("", "number", "number number") and (key != "#" or "#" in header):
                        known.setdefault(key, {}).setdefault(field, (bool(doubtful), rank))
    return known


_KNOWN = _meanings()


@lru_cache(maxsize=4096)
def _meaning(header: str) -> dict[str, tuple[bool, int]]:
    if known := next((_KNOWN[key] for key in _keys(header) if key in _KNOWN), None):
        return known
    rest, whose = _WHOSE.subn("", words_of(header))  # as in "Client Last Name"
    return {f: rank for f, rank in _meaning(rest).items() if f in _OF_A_PERSON} if whose else {}


def meaning(header: str) -> dict[str, tuple[bool, int]]:
    """The fields that a header may name, each with whether that is doubtful, and its rank."""
    return _meaning(header) if len(header) <= LONGEST_HEADER else {}


def is_about_the_guest(header: str) -> bool:
    return bool(_A_GUESTS_NEED.search(words_of(header)))


def is_bookkeeping(header: str) -> bool:
    """Whether a column is the old system's own business, and nothing that a guest asked for."""
    return bool(_BOOKKEEPING.search(words_of(header))) and not is_about_the_guest(header)
