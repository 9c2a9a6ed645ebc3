"""How callers speak of a day. Each rule fills fields of `DayWords`; none reads the calendar."""

import re

from pennyhost.house.spellings import WEEKDAYS
from pennyhost.speech.en.common_words import ROUGHLY
from pennyhost.speech.holidays import HOLIDAYS
from pennyhost.speech.meanings import Fields
from pennyhost.speech.saying import MONTHS
from pennyhost.speech.words import Rule, any_of

_WEEKDAYS = {name.lower(): number for number, name in enumerate(WEEKDAYS)}
_MONTHS = {name.lower(): number for number, name in enumerate(MONTHS, 1)}
_HOLIDAYS = {name: name for name in HOLIDAYS}
_HOLIDAYS |= {"mlk": "martin luther king", "paddys": "patricks", "nye": "new years eve"}
_UNITS = {"day": (0, 1), "night": (0, 1), "week": (0, 7), "fortnight": (0, 14)}
_UNITS |= {"month": (1, 0), "year": (12, 0)}

WEEKDAY, MONTH = any_of(_WEEKDAYS), any_of(_MONTHS)
_ORDINAL = r"(\d\d?)(?:st|nd|rd|th)"
# A number is no day of the month when it goes on to be a time.
_MONTHDAY = r"(\d\d?)(?:st|nd|rd|th| (?:st|nd|rd|th)|(?! (?:[ap]m|oclock|ish) ))"
_YEAR = r"(?: (?:of )?((?:19(?! ?(?:00|15|30|45))|20) ?\d\d)(?! (?:[ap]m|hours) ))?"
_LENGTH = rf"(?:\d{{1,3}}|a|(?:a )?couple(?: of)?) (?:more )?(?:{any_of(_UNITS)})s?"
SPAN = rf"({_LENGTH}(?: (?:and )?{_LENGTH})?)"
_SPAN_PART = re.compile(rf"(\d+|a|couple)(?: of| more)* ({any_of(_UNITS)})")
# "Friday night after 8" counts no days.
_NO_TIME = rf"(?! (?:(?:{ROUGHLY}) )?(?:\d[\d:.]* (?!of |{MONTH})|noon|midnight|half|a? ?quarter))"
_THIS_OR_NEXT = "(this|next)(?: coming)?"


def say_monthday(day: int) -> str:
    ending = "th" if 11 <= day <= 13 else {1: "st", 2: "nd", 3: "rd"}.get(day % 10, "th")
    return f"{day}{ending}"


def read_span(words: str, sign: int = 1) -> tuple[int, int]:
    months = days = 0
    for amount, unit in _SPAN_PART.findall(words):
        count = sign * int({"a": 1, "couple": 2}.get(amount, amount))
        months, days = months + count * _UNITS[unit][0], days + count * _UNITS[unit][1]
    return months, days


def _year(digits: str | None) -> Fields:
    return {"year": int(digits.replace(" ", ""))} if digits else {}


def _dated(month: str, monthday: str, year: str | None) -> Fields:
    return {"month": _MONTHS[month], "monthday": int(monthday)} | _year(year)


def weekday(name: str, **more: object) -> Fields:
    return {"weekday": _WEEKDAYS[name], **more}


def _sign(side: str) -> int:
    return -1 if side == "before" else 1


DAY_RULES: tuple[Rule[Fields], ...] = (
    ("(today|tomorrow) week", lambda day: {"named": day, "shift": (0, 7)}),
    ("(today|tomorrow)", lambda day: {"named": day}),
    ("tonight|this night", lambda: {"named": "tonight", "part": "tonight"}),
    ("this(?: very)?(?= (?:early |late )?(?:evening|dinner) )", lambda: {"named": "tonight"}),
    ("this(?= (?:early |late )?(?:morning|afternoon|lunch|noon) )", lambda: {"named": "today"}),
    ("(?:(?<=is )|(?<=be )|(?<=sounds ))good friday", lambda: None),  # "7 is good, Friday"
    (r"(\d{1,4}[-/.]\d\d?[-/.]\d{1,4}|\d\d?/\d\d?)(?: t)?", lambda text: {"figures": text}),
    (
        rf"(?:this |next )?(?:st |saint )?({any_of(_HOLIDAYS)})(?: jr)?(?: day)?{_YEAR}",
        lambda name, year: {"holiday": _HOLIDAYS[name]} | _year(year),
    ),
    # "The second one", "wait a second" and "around the 5th" name no day.
    (rf"{_ORDINAL} 1(?= $)|(?:a|1) 2nd", lambda _: None),
    (rf"(?:{ROUGHLY})(?= (?:the |{WEEKDAY}|{MONTH}|\d+[a-z]|christmas|easter))", lambda: None),
    # Dates.
    (
        rf"({_ORDINAL}|last) ({WEEKDAY})(?= (?:of|in) (?:{MONTH}|(?:the |this |next )+month) )",
        lambda _, nth, name: weekday(name, nth=int(nth or -1)),
    ),
    ("last day(?= (?:of|in) )", lambda: {"monthday": -1}),
    (
        rf"{_MONTHDAY}(?: day)?(?: of| in)? ({MONTH})(?! (?:the )?\d\d?[a-z]){_YEAR}",
        lambda day, month, year: _dated(month, day, year),
    ),
    (rf"(?:this )?({MONTH}) (?:the )?{_MONTHDAY}{_YEAR}", _dated),
    (
        rf"(?:in |this )?({MONTH}){_YEAR}",
        lambda month, year: {"month": _MONTHS[month]} | _year(year),
    ),
    (rf"{_ORDINAL}(?: day(?= of ))?", lambda day: {"monthday": int(day)}),
    # Counting from today, or from another day.
    (
        rf"(?:in )?(\d\d?) ({WEEKDAY})s? (?:from (?:now|today)|time)",
        lambda count, name: weekday(name, count=int(count)),
    ),
    (rf"(?:in )?{SPAN} (?:from now|away|hence|out|time)", lambda span: {"ahead": read_span(span)}),
    (
        rf"(?:in )?{SPAN} (from|after|before){_NO_TIME}",
        lambda span, side: {"shift": read_span(span, _sign(side))},
    ),
    (
        rf"((?:a|\d) (?:weeks?|fortnight))(?: on)?(?= (?:today|tomorrow|{WEEKDAY}) )",
        lambda span: {"shift": read_span(span)},
    ),
    (rf"(?:in|after) (?:(?:{ROUGHLY}) )?{SPAN}", lambda span: {"ahead": read_span(span)}),
    (
        rf"^{SPAN}(?= (?:please )?$)",
        lambda span: {"ahead": read_span(span), "adrift": True},
    ),
    (
        f"(day|week|(?<=the )night) (after|before|from)(?! next ){_NO_TIME}",
        lambda unit, side: {"shift": read_span(f"a {unit}", _sign(side))},
    ),
    # Weekdays and weeks.
    (rf"({WEEKDAY}) after next(?! week )", lambda name: weekday(name, which="after next")),
    (
        rf"({WEEKDAY}) (after|before){_NO_TIME}",
        lambda name, side: {"beside": (_WEEKDAYS[name], _sign(side))},
    ),
    (rf"({WEEKDAY}) week(?! after )", lambda name: weekday(name, shift=(0, 7))),
    (rf"(?:this )?(?:up)?coming ({WEEKDAY})", lambda name: weekday(name, which="coming")),
    (rf"(?:this )?({WEEKDAY}) coming(?: up)?", lambda name: weekday(name, which="coming")),
    (rf"{_THIS_OR_NEXT} ({WEEKDAY})", lambda which, name: weekday(name, which=which)),
    (rf"({WEEKDAY}) (this|next)(?= (?:at |$))", lambda name, which: weekday(name, which=which)),
    (rf"({WEEKDAY})", weekday),
    (f"(?:{_THIS_OR_NEXT} )?weekend", lambda which: {"weekend": True, "which": which or "this"}),
    ("week after next", lambda: {"weeks_on": 2}),
    (
        "(?:in )?(?:the )?(this|current|next) (week|month|year)s?",
        lambda which, period: {f"{period}s_on": int(which == "next")},
    ),
    ("(?:of|in) the month", dict),
)
