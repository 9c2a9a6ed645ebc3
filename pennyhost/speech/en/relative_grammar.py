"""Days and times that lean on the ones in hand ("an hour later"), or that are left open."""

from pennyhost.speech.en.day_grammar import SPAN, WEEKDAY, read_span, weekday
from pennyhost.speech.en.time_grammar import DURATION, read_minutes
from pennyhost.speech.meanings import Fields
from pennyhost.speech.words import Rule

# "The day after" leans on the day in hand only when no other day follows it.
_ALONE = (
    "(?: that(?: 1)?)?(?= $| (?:at|around|about|in|for|please|instead|then|same|the same|if|would"
    "|is|works|maybe) )"
)
_THAN_THAT = "(?: than (?:that|this))?(?! than )"
# "Move it back", "up" and "forward" go either way, so no rule takes them.
_PUT_OFF = "(?:(?:push|bump) (?:it|that|us) back|push back|(?:delay|postpone) (?:it|that))"
_FREE = "free|open|available"
_NEXT = "(?:(?:the|your) )?(?:very )?(next|1st|earliest|soonest|nearest)"
_YOU_HAVE = (
    "(?:that |when )?(?:(?:you have|youve got|there is|theres|with)"
    f"(?: (?:{_FREE}|room|space|a table|an opening|anything|something))?"
    f"|(?:is |thats )?(?:{_FREE}))"
)


def _sign(way: str) -> int:
    return 1 if way in ("later", "after", "next", "following") else -1


def _moved(span: str, way: str) -> Fields:
    return {"moved": read_span(span, _sign(way))}


def _beside(name: str, way: str) -> Fields:
    return {"moved": (0, 0), "beside": (weekday(name)["weekday"], _sign(way))}


def _open(which: str | None, name: str) -> Fields:
    days = {"open": "next" if which == "next" else "any"}
    return days if name in ("day", "date") else days | weekday(name)


RELATIVE_RULES: tuple[Rule[Fields], ...] = (
    # Days left open.
    (f"{_NEXT} (?:{_FREE}|possible) ({WEEKDAY}|day|date)(?: {_YOU_HAVE})?", _open),
    (f"{_NEXT} ({WEEKDAY}|day|date) {_YOU_HAVE}", _open),
    (
        f"(?:any|whichever|whatever) ?(?:(?:{_FREE}) )?({WEEKDAY}|day|date)(?: {_YOU_HAVE})?",
        lambda name: _open(None, name),
    ),
    (
        f"(?:when(?:s| is) )?(?:{_NEXT} (?:opening|availability)|(?:the |your )?next (?:{_FREE})"
        f"(?: (?:time|table|seating|slot|reservation))?)(?: {_YOU_HAVE})?",
        lambda _: {"lean": "opening"},
    ),
    # From the day in hand.
    ("same (?:day|date)(?= next week )", lambda: {"moved": (0, 7)}),
    ("same time next week", lambda: {"moved": (0, 7), "weeks_on": 1, "offset": 0}),
    ("^(?:on |for )?that (?:same )?(?:day|date|night|evening)", lambda: {"moved": (0, 0)}),
    ("same (?:day|date) and time", lambda: {"moved": (0, 0), "offset": 0}),
    ("same (?:day|date|(?=(?:night|evening) ))(?:night|evening)?", lambda: {"moved": (0, 0)}),
    (f"{SPAN} (later|earlier|sooner){_THAN_THAT}", _moved),
    (f"{_PUT_OFF}(?: by)? {SPAN}(?! earlier| sooner)", lambda span: _moved(span, "later")),
    (f"{SPAN} (after|before){_ALONE}", _moved),
    (f"(day|night|week) (after|before){_ALONE}", lambda unit, way: _moved(f"a {unit}", way)),
    (
        "(following|previous|next(?= day| night)) (day|night|week)",
        lambda way, unit: _moved(f"a {unit}", way),
    ),
    (f"({WEEKDAY}) (after|before){_ALONE}", _beside),
    (f"(following|previous) ({WEEKDAY})", lambda way, name: _beside(name, way)),
    # From the time in hand.
    ("same time(?: as before)?", lambda: {"offset": 0}),
    (
        f"{DURATION} (later|earlier|sooner){_THAN_THAT}",
        lambda length, way: {"offset": read_minutes(length) * _sign(way)},
    ),
    (f"{_PUT_OFF}(?: by)? {DURATION}(?! earlier| sooner)", lambda by: {"offset": read_minutes(by)}),
    (f"{_PUT_OFF}(?: a bit| a little(?: bit)?)?(?= $| please )", lambda: {"lean": "later"}),
    (rf"{_PUT_OFF} to(?= \d)", dict),
    # "Ten later" is not 10 PM, and "no later" is no change of mind.
    (r"(?:\d+|no) (?:later|earlier|sooner)(?! (?:than|today|tonight|this) )", lambda: None),
    (r"(?:move|push|make) (?:it|that|us)(?: by)?(?= (?:\S+ ){0,5}(?:later|earlier) )", dict),
    ("later(?: on| in)?(?= (?:this|the) (?:week|month) )", dict),
    (
        "(?:(?:an?|any|a bit|a little(?: bit)?|slightly) )?(later|earlier|sooner)"
        f"(?: (?:on(?= $| today| tonight| this)|time|seating|slot))?{_THAN_THAT}",
        lambda way: {"lean": "later" if way == "later" else "earlier"},
    ),
    (
        "(after|before) that(?= $| please )",
        lambda way: {"lean": "later" if _sign(way) > 0 else "earlier"},
    ),
)
