"""All the rules for a phrase about when, in order, with the talk that may stand around it."""

from pennyhost.speech.en.common_words import AFTERTHOUGHT, CHAT, KIN, RETRACTION, ROUGHLY
from pennyhost.speech.en.day_grammar import DAY_RULES
from pennyhost.speech.en.relative_grammar import RELATIVE_RULES
from pennyhost.speech.en.time_grammar import TIME_RULES
from pennyhost.speech.meanings import Fields
from pennyhost.speech.words import Rule

ANY_TIME = "any time"

_FILLER = (
    f"for (?:me|us)|my (?:{KIN}) (?:prefers|wants|suggested|would (?:like|prefer))|{CHAT}|{ROUGHLY}"
    "|on the dot|sharp|precisely|either|some ?time|(?:some|any)where|something"
    "|(?:dead|bang)(?= on )|if you have (?:anything|room|space)|in between(?= $)"
    "|(?:im|i am|were|we are) (?:free|available)"
    "|(?:that is |thats |still )?(?:available|open|free)(?= $)"
    "|(?<=dinner )there|(?<=lunch )there|(?<=[\\dm] )range|whichever(?: you have| is free)?(?= $)"
    "|(?:the |^)(?:date|day|time)(?= (?:is|will|would|should|of) | $)"
    "|(?:will|would|should) be|as close to|as possible|is|the|on|at|of|in(?= the )"
    "|an?(?= (?:breakfast|brunch|lunch|dinner|evening|\\d\\d?(?::\\d\\d| oclock| [ap]m)) )"
)
RULES: tuple[Rule[Fields], ...] = (
    *RELATIVE_RULES,
    # Before the day rules, which would take "1st" for a date.
    (
        "(?:your )?(1st|last) (?:available(?: (?:time|table|slot))?|seating|sitting|slot|thing)",
        lambda which: {"lean": "last" if which == "last" else "first"},
    ),
    *DAY_RULES,
    *TIME_RULES,
    (_FILLER, dict),
    (RETRACTION, lambda: {"turn": "retraction"}),
    (AFTERTHOUGHT, lambda: {"turn": "afterthought"}),
    ("or", lambda: {"turn": "or"}),
)
