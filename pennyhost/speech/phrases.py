"""A whole phrase about when: its day words, its time words, and any change of mind."""

from dataclasses import dataclass, field, fields

from pennyhost.speech.meanings import DAY, NOON, DayWords, Fields, readings
from pennyhost.speech.words import folded, grammar_of, without_hums

DAY_FIELDS = frozenset(each.name for each in fields(DayWords))
# What a correction keeps: "March 5th, no, the 6th" is still in March.
_KEPT = {
    "monthday": ("month", "year", "months_on", "years_on"),
    "weekday": ("which", "weeks_on", "weekend", "shift", "ahead", "count"),
    "month": ("monthday", "year"),
}
# Of two parts of the day that overlap, the one that says more.
_NARROWER: dict[frozenset[object], str] = {
    frozenset({narrow, wide}): narrow
    for narrow, wider in {
        "breakfast": ("before lunch",),
        "brunch": ("morning", "before lunch", "afternoon", "until dark"),
        "lunch": ("morning", "before lunch", "afternoon", "until dark"),
        "dinner": ("evening", "night", "tonight", "until dark"),
        "evening": ("night", "tonight", "until dark"),
        "night": ("tonight",),
    }.items()
    for wide in wider
}


@dataclass(slots=True)
class Phrase:
    day: Fields = field(default_factory=dict)
    time: Fields = field(default_factory=dict)
    other_day: Fields = field(default_factory=dict)  # "Friday or Saturday"
    day_muddled: bool = False
    time_muddled: bool = False

    def add(self, said: Fields) -> None:
        for name, value in said.items():
            if name in DAY_FIELDS:
                self.day_muddled |= name == "shift" and name in self.day  # shifts would add up
                self.day_muddled |= not agree(self.day, name, value)
            else:
                self.time_muddled |= not agree(self.time, name, value)


def read_phrase(text: str, language: str, *, for_day: bool) -> Phrase:
    """Read what was given for the day, or for the time; either may carry the other."""
    if (words := folded(text)) is None:
        return Phrase(day_muddled=for_day, time_muddled=not for_day)
    grammar = grammar_of(language, "phrase_grammar", "RULES")
    meanings = list(grammar.read(without_hums(words, language)))
    clauses, turns = [Phrase()], []
    for meaning in filter(None, meanings):
        if "turn" in meaning:
            clauses.append(Phrase())
            turns.append(meaning["turn"])
        else:
            clauses[-1].add(meaning)
    left_over = None in meanings
    phrase, retracted, choosing = clauses[0], False, False
    _place_number(phrase, for_day)
    for turn, clause in zip(turns, clauses[1:], strict=True):
        retracted |= turn == "retraction"
        choosing |= turn == "or"
        # In "Friday at 7, no, 8" the 8 is of a kind with the 7.
        _place_number(clause, for_day and "clock" not in phrase.time, "monthday" in phrase.day)
        if clause != Phrase():
            # "Friday, no, at 8" takes back a day and gives no other.
            same_kind = (phrase.day and clause.day) or (phrase.time and clause.time)
            left_over |= retracted and phrase != Phrase() and not same_kind
            (_offer if choosing else _correct)(phrase, clause)
            retracted = choosing = False
    if left_over or retracted or choosing:
        # An unknown word might be "not", so nothing beside it can be trusted.
        if for_day and phrase.time.keys() <= {"part", "lean"}:
            phrase.time = {}  # too slight to cast doubt on a time given separately
        phrase.day_muddled = for_day or bool(phrase.day)
        phrase.time_muddled = not for_day or bool(phrase.time)
    return phrase


def agree(said: Fields, name: str, value: object) -> bool:
    """Note a field, and tell whether it agrees with what was said before."""
    before = said.setdefault(name, value)
    if before == value:
        return True
    both = frozenset({before, value})
    if both == {"today", "tonight"} and name == "named":
        said[name] = "tonight"
    elif name == "part" and both in _NARROWER:
        said[name] = _NARROWER[both]
    elif name == "lean" and "any" in both:
        said[name] = value if before == "any" else before
    else:
        return False
    return True


def _place_number(clause: Phrase, for_day: bool, after_date: bool = False) -> None:
    """Take a number alone for a time, or for a day of the month ("Friday 12")."""
    number = clause.time.pop("number", None)
    if number is None:
        return
    if clause.time.pop("or_people", False) and (for_day or "clock" in clause.time):
        clause.time_muddled |= "clock" not in clause.time  # beside a time, it is the party
    elif not for_day or len(number) > 2 or ("part" in clause.time and int(number) <= 12):
        # "Friday 1030" has a time, but "2027" may be a year and "March 1730" the 1st at 7:30.
        whole_day = clause.day.keys() & {"named", "weekday", "monthday", "holiday", "figures"}
        if for_day and len(number) == 4 and (number.startswith("20") or not whole_day):
            clause.day_muddled = clause.time_muddled = True
        clause.add({"clock": readings(number)})
    elif "clock" in clause.time and not clause.day:  # "3 15 27" is not 3:15 on the 27th
        clause.day_muddled = clause.time_muddled = True
    elif after_date or int(number) > 12 or clause.day.keys() & {"weekday", "month", "months_on"}:
        clause.add({"monthday": int(number)})
    elif clause.day:  # "tomorrow for four": people, or o'clock?
        clause.time_muddled = True
    else:
        clause.day_muddled = True


def _revised(before: Fields, after: Fields) -> Fields | None:
    """The day after a change of mind, or None if what still stands of the first is unclear."""
    # "Friday, no, the day after": after Friday, or the day in hand?
    if before and "moved" in after:
        return None
    if after.keys() == {"weekday"} and before.keys() - {"weekday", "named", *_KEPT["weekday"]}:
        return None
    for name, kept in _KEPT.items():
        if name in after and name in before and not after.keys() & {*kept, "named", "figures"}:
            return {each: before[each] for each in kept if each in before} | after
    if "monthday" in after and "month" not in after and before.keys() & {"figures", "holiday"}:
        return None
    return after


def _retimed(before: Fields, after: Fields) -> Fields:
    """The time after a change of mind: "after 9 AM, no, 8" is still a morning, and still after."""
    if after.keys() != {"clock"} or len(after["clock"]) != 2:
        return after
    kept = {name: before[name] for name in ("part", "bound") if name in before}
    was = before.get("clock", ())
    near = tuple(each for each in after["clock"] if len(was) == 1 and abs(each - was[0]) <= 180)
    return kept | {"clock": near or after["clock"]}


def _correct(phrase: Phrase, clause: Phrase) -> None:
    if clause.day:
        day = _revised(phrase.day, clause.day)
        phrase.day, phrase.other_day = day or clause.day, {}
        phrase.day_muddled = day is None
        if phrase.time.get("part") == "tonight":
            del phrase.time["part"]
    if clause.time.keys() == {"part"} and clause.day:  # "tomorrow at 7, no, tonight"
        phrase.time |= clause.time
    elif clause.time.keys() == {"half"} and len(clock := phrase.time.get("clock", ())) == 1:
        phrase.time |= {"clock": (clock[0], (clock[0] + NOON) % DAY)} | clause.time
    elif clause.time:
        leans = clause.time.get("offset") or clause.time.get("lean") in ("later", "earlier")
        phrase.time_muddled = bool(leans and "clock" in phrase.time)  # "7, no, later": than which?
        phrase.time = _retimed(phrase.time, clause.time)
    phrase.day_muddled |= clause.day_muddled
    phrase.time_muddled |= clause.time_muddled


def _offer(phrase: Phrase, clause: Phrase) -> None:
    """Add a second choice. Two days make a question; a time that follows both goes with both."""
    other = _revised(phrase.day, clause.day) if phrase.day and not phrase.other_day else None
    phrase.day_muddled |= clause.day_muddled or bool(clause.day and not other)
    phrase.other_day = other or {}
    if phrase.time.get("part") == "tonight":
        del phrase.time["part"]
    differ = bool(phrase.time) and phrase.time != clause.time
    phrase.time_muddled |= clause.time_muddled or differ or not clause.day
    phrase.time = clause.time
