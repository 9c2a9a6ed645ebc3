"""How Penny puts things to a guest, in either language, as far as the checks need to know."""

import re

from anyascii import anyascii

from pennyhost.rehearsal.scenarios import restated

LANGUAGES = ("en", "es")

# On a call.
ASKS_FOR_A_YES = re.compile("Shall I (book|make|cancel)|¿(Se la reservo|Hago el cambio|La cancelo)")
ASKS_AGAIN = re.compile(f"{ASKS_FOR_A_YES.pattern}|Say yes|Diga sí")
UNDER_THE_NAME = re.compile(r"(?:under the name|a nombre de) (.*?)\. ")
FOUND = re.compile("I found it|La encontré")
WILL_WAIT = re.compile("will wait|Le guardamos")
CLOSED = re.compile("closed|cerrad|cerramos|cierre")
CLOCK_TIME = re.compile(r"\d+(?::\d\d)? (?:[AP]M|de la \w+|del mediodía)")
AREAS = {"patio": "patio|terraza", "bar": "bar", "inside": "inside|adentro", "": ""}

# In a text.
A_TABLE = re.compile("a table for|una mesa para")
BOOKED = re.compile("Booked:|Le reservamos")
CONFIRMED = re.compile("Booked:|Le reservamos|Confirmed:|Reserva confirmada")
CANCELLED = re.compile("Cancelled:|Reserva cancelada")
TOO_MANY = re.compile("too many texts|demasiados mensajes")
OFFERS_CODE = re.compile(r"(?:YES|CONFIRMAR) (\w+)")

# On the page.
CALENDAR = re.compile("Add to calendar|Agregar al calendario")
TABLE_FOR = {"en": "Table for", "es": "Mesa para"}
_AFTERNOON = {"en": "PM", "es": "p.m."}

# What stays as it is in any language: the house's name, the staff's notices, and links.
_AS_WRITTEN = re.compile(r"The Thimble|No oysters|https?://\S+")


def language_of_table(text, party_size, day, at):
    """The language in which the text names that table, aloud or in writing. None if it does not."""
    for language in LANGUAGES:
        [spoken, *_] = restated.table_words(party_size, day, at, language)
        written = re.sub(r"de la \w+$", _AFTERNOON[language], spoken)
        if any(anyascii(way) in anyascii(text) for way in (spoken, written)):
            return language
    return None


def on_the_page(party_size, day, at, language):
    when = f"{restated.WORDING[language].day_words(day)} {at:%-I:%M} {_AFTERNOON[language]}"
    return anyascii(f"{when} · {TABLE_FOR[language]} {party_size}")


def languages_in(text, quoted=()):
    return restated.languages_in(_AS_WRITTEN.sub("", text), quoted)
