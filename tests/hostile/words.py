"""What callers say, each phrase with its meaning, and what a broken model might send."""

import re
from datetime import date, timedelta

from tests.hostile.house_rules import OWN_NUMBER, SEATINGS, day_from, instant, local, spoken

NEAR_SURNAMES = {
    "Okafor": "Okator",
    "Lindqvist": "Lindqvisk",
    "Nakamura": "Nakabura",
    "Petrosyan": "Petrosyam",
    "Whitfield": "Whitfiend",
    "Gutierrez": "Putierrez",
    "Abernathy": "Abernaphy",
    "Kowalczyk": "Kowalczyt",
}
SURNAMES = list(NEAR_SURNAMES)
NAMES = [f"{first} {last}" for first in ("Ada", "Ben") for last in SURNAMES]
PHONES = [f"+1555556010{n}" for n in range(8)]
WITHHELD = [None, "", "anonymous", "sip:guest@example.com", OWN_NUMBER]
NEVER_CALLED = ["+15555570111", "+15555570122"]
NOTES = ["a nut allergy", "a high chair", "a birthday", "${a cake}"]
SIZES = {1: 1, 2: 2, 3: 3, 4: 4, 6: 6, "two": 2, "four": 4, "5": 5, 7: 7, "a dozen": 12}
SIZES |= {"dos": 2, "cuatro": 4, "doce": 12}
USUAL_SIZES = [1, 2, 2, "two", "two", 3, 4, 4, "four", "5", 6, 6, 7, "a dozen", "two more"]
AREAS = {"patio": "patio", "outside": "patio", "bar": "bar", "inside": "inside"}
AREAS |= {"not the patio": "inside", "anywhere but outside": "inside"}
NO_AREAS = ["anywhere", "by the window"]
USUAL_AREAS = [*AREAS, *AREAS, *NO_AREAS]
AREAS |= {"la terraza": "patio", "afuera": "patio", "en el bar": "bar", "adentro": "inside"}
AREAS |= {"en la terraza no": "inside"}
LOOSE_DATES = ["Saturday night", "tomorrow at eight", "the day after", "next Friday", "Monday"]
LOOSE_DATES += ["the next day", "any Saturday", "the next day you have"]
LOOSE_TIMES = ["early", "between 6 and 8", "7:10 PM", "an hour later", "noon", "12:30 AM"]
LOOSE_TIMES += ["later", "same time", "any time"]
IN_SPANISH = {
    **{"two": "dos", "four": "cuatro", "a dozen": "doce", "two more": "dos más"},
    **{"patio": "la terraza", "outside": "afuera", "bar": "en el bar", "inside": "adentro"},
    **{"not the patio": "en la terraza no", "anywhere": "donde sea", "Monday": "el lunes"},
    **{"by the window": "junto a la ventana", "Saturday night": "el sábado por la noche"},
    **{"tomorrow at eight": "mañana a las ocho", "the next day": "al día siguiente"},
    **{"next Friday": "el próximo viernes", "early": "temprano", "noon": "por la mañana"},
    **{"between 6 and 8": "entre las seis y las ocho", "an hour later": "una hora más tarde"},
    **{"later": "más tarde", "same time": "a la misma hora", "any time": "a cualquier hora"},
}
# As a model might name one, and the one that the house speaks by that name.
LANGUAGES = {"en": "en", "es": "es", "Spanish": "es", "es-MX": "es", "fr": None, "${x}": None}
ODD = [
    *(None, "", " ", True, False, 0, -1, 2.5, 1e300, float("nan"), 10**30, [], [1], {}, {"a": 1}),
    *("banana", "x" * 5000, "${global_data}", "%{1}", "\x00", "\ud800", "李", "'; --", "%", "{}"),
]


def a_day(dice, now):
    """Mostly two days, so that those fill."""
    day = day_from(now, dice.choice([0, 0, 0, 0, 1, 1, 1, 1, 1, 2, 4, 5, -1]))
    return day if dice.random() < 0.9 else dice.choice(LOOSE_DATES)


def a_time(dice, now, language):
    time = dice.choice(SEATINGS)
    said = dice.choice([time, spoken(instant(str(local(now).date()), time), language)])
    return said if dice.random() < 0.85 else dice.choice(LOOSE_TIMES)


def details(dice, now, share=1.0, language="en"):
    """Arguments for a search, each given with the chance `share`."""
    said = {
        "party_size": dice.choice(USUAL_SIZES),
        "date": a_day(dice, now),
        "time": a_time(dice, now, language),
        "name": dice.choice(NAMES),
    }
    if dice.random() < 0.3:
        said["area"] = dice.choice(USUAL_AREAS)
    if language == "es":
        said = {key: IN_SPANISH.get(value, value) for key, value in said.items()}
    return {key: value for key, value in said.items() if dice.random() < share}


def relative_to(terms):
    """Words for a change, each with the terms that they mean."""
    shifted = {by: f"{local(terms.starts + by * 60):%H:%M}" for by in (-30, 60)}
    next_day = str(date.fromisoformat(terms.day) + timedelta(1))
    return [
        ({"party_size": "one more"}, terms._replace(party_size=terms.party_size + 1)),
        ({"party_size": "one less"}, terms._replace(party_size=terms.party_size - 1)),
        ({"time": "an hour later"}, terms._replace(time=shifted[60])),
        ({"time": "half an hour earlier"}, terms._replace(time=shifted[-30])),
        ({"date": "the next day", "time": "same time"}, terms._replace(day=next_day)),
        ({"area": "outside"}, terms._replace(area="patio")),
    ]


def a_number(dice):
    return dice.choice([*NEVER_CALLED, *NEVER_CALLED, dice.choice(PHONES), "this number", "five"])


def a_language(dice, spoken):
    """The argument, if the model gives one. Mostly it is the one that the caller speaks."""
    if dice.random() < 0.6:
        return {}
    return {"language": dice.choice([spoken] * 12 + list(LANGUAGES))}


def language_meant(said):
    return LANGUAGES.get(said) if type(said) is str else None


def languages_of(details):
    """Those that a caller may be taken to speak, by the words of their day, time and party."""
    said = [details.get(key) for key in ("party_size", "date", "time")]
    worded = [words for words in said if type(words) is str and re.search("[a-z]{3}", words)]
    return {"es" if w in IN_SPANISH.values() or " de la " in w else "en" for w in worded}


def area_meant(said):
    return AREAS.get(said) if type(said) is str else None


def size_meant(said):
    return SIZES.get(said) if type(said) in (int, str) else None
