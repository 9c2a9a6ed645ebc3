"""How callers speak of a time. Each rule fills fields of `TimeWords`; none knows the house."""

import re

from pennyhost.speech.en.common_words import ROUGHLY
from pennyhost.speech.meanings import DAY, NOON, Fields, Readings, readings
from pennyhost.speech.words import Rule

_HOUR = r"\d\d?|noon|midnight"
_FACE = (
    r"(?:12(?::00)? (?:oclock )?)?(?:noon|midnight)|\d\d?[:.]\d\d(?::00)?|(?:oh |0 )?\d{3,4}"
    r"|(?:oh |0 )?\d\d?(?: (?:hours )?(?:[0-5]\d|(?:oh|o|0) \d)(?! (?:minutes|past|to \d\d? $)))?"
)
_TAIL = r"(?: oclock|(?<=[\d:.]\d\d) hours)?(?: ish)?(?: [ap]m| [ap](?= $))?"
_MINUTES = r"(?:a )?quarter(?: of an hours)?|half(?: an hours)?|\d\d?(?: minutes)?"
_SIDE = "past|after|to|before|of"
CLOCK = rf"(?:(?:{_MINUTES}) (?:{_SIDE}) (?:{_HOUR})|half \d\d?|{_FACE}){_TAIL}"
_CLOCK_PARTS = re.compile(
    rf"(?:({_MINUTES}) ({_SIDE}) |(half) )?(.+?)(?: oclock| hours)?(?: ish)?(?: ([ap])m?)?"
)
_AT = rf"(?:(?:at|{ROUGHLY}) ){{0,2}}"
_AMOUNT = r"\d{1,3}(?:\.\d\d?)?|an?|(?:a )?couple(?: of)?"
_LENGTH = (
    r"half (?:an? )?hours|a half hours|(?:a |1 |3 )?quarters? (?:of )?(?:an )?hours"
    rf"|(?:{_AMOUNT}) (?:and a half |more )?(?:hours|minutes)(?: and a half)?"
)
DURATION = rf"((?:{_LENGTH})(?: (?:and )?\d\d? minutes)?)"
_FREE = "(?:free|open|available|left)"
_ON_OFFER = (
    f"(?:(?:(?:do )?you have|have you got|youve got|is there|are there)(?: {_FREE})?"
    f"|(?:is |are )?{_FREE})"
)
_PART = "morning|afternoon|evening|night|breakfast|brunch|lunch|dinner"


def _readings(words: str) -> Readings:
    """The readings of words that match CLOCK: none for "25:00" or "14 AM"."""
    parts = _CLOCK_PARTS.fullmatch(words)
    if not parts:
        return ()
    minutes, side, half_past, face, half = parts.groups()
    offset = 30 if half_past else _offset(minutes, side) if minutes else 0
    if offset is None:
        return ()
    return tuple((moment + offset) % DAY for moment in _face(face, half))


def _offset(words: str, side: str) -> int | None:
    minutes = 15 if "quarter" in words else 30 if "half" in words else int(words.split()[0])
    # "8 to 9" and "2 after 7" are not how anyone gives minutes.
    if minutes > 59 or (words.isdigit() and side != "past" and minutes not in (5, 10, 15, 20, 25)):
        return None
    return minutes if side in ("past", "after") else -minutes


def _face(face: str, half: str | None) -> Readings:
    if face.endswith(("noon", "midnight")):
        moment, wrong_half = (NOON, "a") if face.endswith("noon") else (0, "p")
        return () if half == wrong_half else (moment,)
    return readings(re.sub(r"\b(?:oh|o|0) (?=\d)", "0", face.replace(" hours", "")), half)


def read_minutes(words: str) -> int:
    if "quarter" in words:
        length, words = (45 if words[0] == "3" else 15), words.partition("hours")[2]
    else:
        length = 30 * ("half" in words)
    pattern = r"(?<!half )(?<!\S)([\d.]+|an?|couple)(?: of| more| and a half)* (hours|minutes)"
    for amount, unit in re.findall(pattern, words):
        count = float({"a": 1, "an": 1, "couple": 2}.get(amount, amount))
        length += round(count * (60 if unit == "hours" else 1))
    return length


def _delay(words: str) -> Fields:
    return {"delay": read_minutes(words)}


def _range(start: str, end: str) -> Fields:
    return {"clock": _readings(start), "until": _readings(end)}


def _rewritten_range(hour: str, minute: str, half: str) -> Fields:
    start, end = 60 - int(minute), int(hour) + 1
    return _range(str(start), f"{end} {half}") if start < end else _clock(f"{hour}:{minute} {half}")


def _clock(words: str, **more: str) -> Fields:
    return {"clock": _readings(words), **more}


TIME_RULES: tuple[Rule[Fields], ...] = (
    ("mid (day|night)", lambda which: {"clock": (NOON if which == "day" else 0,)}),
    # From now.
    (rf"(?:in )?{DURATION} (?:from now|time|hence)", _delay),
    (rf"(?:in|after) (?:(?:{ROUGHLY}) )?{DURATION}(?! (?:{_SIDE}) )", _delay),
    ("(?:right |just )?now|right away|straight away|immediately", lambda: {"delay": 0}),
    # The platform may rewrite "six to seven PM" as "06:54 PM", and "for one, seven thirty" as
    # "for 1730".
    (rf"(?:from )?{_AT}(0\d):(5[1-9]) ([ap]m)", _rewritten_range),
    (r"for [1-9][1-9][0-5][05](?! hours )", lambda: None),
    # Ranges. "Five to seven" may be a range or 6:55, and the range holds both.
    (
        rf"(?:between |from )?{_AT}({CLOCK}) (?:and|to|-) (?:you )?clos(?:e|ing)(?: time)?",
        lambda clock: _clock(clock, bound="after"),
    ),
    (rf"(?:between|from) {_AT}(\d\d?) to ({CLOCK})", _range),
    (rf"(?:between|from) {_AT}({CLOCK}) (?:and|to|-) ({CLOCK})", _range),
    (rf"{_AT}(5(?= to [67] )|10(?= to 1[12] )|(?!5|10)\d|1[1-46-9]) to ({CLOCK})", _range),
    (
        rf"(?:either )?{_AT}({CLOCK}) (or|-) {_AT}({CLOCK})",
        lambda start, join, end: _range(start, end) | {"either": join == "or"},
    ),
    (rf"{_AT}(?!(?:{_MINUTES}) to )({CLOCK}) to ({CLOCK})", _range),
    (
        rf"(?:not? (?:earlier than|sooner than|before)|after|from|later than|past) {_AT}({CLOCK})",
        lambda clock: _clock(clock, bound="after"),
    ),
    (
        rf"(?:not? (?:later than|after)|before|by|earlier than|up to) {_AT}({CLOCK})",
        lambda clock: _clock(clock, bound="before"),
    ),
    (
        "(?:or|and) (?:later|after)|onwards?|at the earliest|(?<=[\\dm] )earliest",
        lambda: {"bound": "after"},
    ),
    ("or (?:earlier|before|sooner)|at the latest|(?<=[\\dm] )latest", lambda: {"bound": "before"}),
    (rf"(?:at|{ROUGHLY}) {_AT}({CLOCK})", _clock),
    # A number alone is a time or a day of the month, by what it was given for.
    (f"({CLOCK})", lambda words: {"number": words} if words.isdigit() else _clock(words)),
    ("(?:in the )?([ap]m)", lambda half: {"half": half}),
    # Vague times.
    (rf"(?:(?:in|during) (?:the )?)?({_PART})(?: time)?", lambda part: {"part": part}),
    (
        "as soon as (?:possible|you can|we can)|asap|soon|soonest(?: (?:time|table|seating|slot))?",
        lambda: {"lean": "soonest"},
    ),
    (
        "(?:as (early|late) as (?:possible|you can|you have|we can)|(?:your )?(earliest|latest))"
        "(?: (?:possible|available|time|seating|sitting|slot|you have))*",
        lambda how, most: {"lean": "first" if (how or most).startswith("earl") else "last"},
    ),
    (
        "(?:not|nothing) too (early|late)",
        lambda how: {"lean": f"not {how}"},
    ),
    (
        "(?:in the |on the |fairly |quite |pretty |an? )?(early|late|mid|middle)(?: side| on)?",
        lambda how: {"lean": how.removesuffix("dle")},
    ),
    (
        "(?:what(?:ever)?|which|any) ?(?:times?|slots?|openings?|availability)"
        f"(?: {_ON_OFFER})?|what(?:ever|s)? {_ON_OFFER}|whenever(?: you (?:have|can|like))?|all day"
        "|whatever|anything|(?:it )?doesnt matter|(?:i |we )?dont (?:mind|care)|no preference"
        "|(?:im |i am |were |we are )?flexible",
        lambda: {"lean": "any"},
    ),
)
