"""What callers say, each phrase with its meaning, and what a broken model might send."""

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
USUAL_SIZES = [1, 2, 2, "two", "two", 3, 4, 4, "four", "5", 6, 6, 7, "a dozen", "two more"]
AREAS = {"patio": "patio", "outside": "patio", "bar": "bar", "inside": "inside"}
AREAS |= {"not the patio": "inside", "anywhere but outside": "inside"}
NO_AREAS = ["anywhere", "by the window"]
LOOSE_DATES = ["Saturday night", "tomorrow at eight", "the day after", "next Friday", "Monday"]
LOOSE_DATES += ["the next day", "any Saturday", "the next day you have"]
LOOSE_TIMES = ["early", "between 6 and 8", "7:10 PM", "an hour later", "noon", "12:30 AM"]
LOOSE_TIMES += ["later", "same time", "any time"]
ODD = [
    *(None, "", " ", True, False, 0, -1, 2.5, 1e300, float("nan"), 10**30, [], [1], {}, {"a": 1}),
    *("banana", "x" * 5000, "${global_data}", "%{1}", "\x00", "\ud800", "李", "'; --", "%", "{}"),
]


def a_day(dice, now):
    """Mostly two days, so that those fill."""
    day = day_from(now, dice.choice([0, 0, 0, 0, 1, 1, 1, 1, 1, 2, 4, 5, -1]))
    return day if dice.random() < 0.9 else dice.choice(LOOSE_DATES)


def a_time(dice, now):
    time = dice.choice(SEATINGS)
    said = dice.choice([time, spoken(instant(str(local(now).date()), time))])
    return said if dice.random() < 0.85 else dice.choice(LOOSE_TIMES)


def details(dice, now, share=1.0):
    """Arguments for a search, each given with the chance `share`."""
    said = {
        "party_size": dice.choice(USUAL_SIZES),
        "date": a_day(dice, now),
        "time": a_time(dice, now),
        "name": dice.choice(NAMES),
    }
    if dice.random() < 0.3:
        said["area"] = dice.choice([*AREAS, *AREAS, *NO_AREAS])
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


def area_meant(said):
    return AREAS.get(said) if type(said) is str else None


def size_meant(said):
    return SIZES.get(said) if type(said) in (int, str) else None
