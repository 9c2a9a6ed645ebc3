"""How English text is made ready for a grammar. `words.py` applies these, in this order."""

import re

from pennyhost.house.spellings import WEEKDAYS
from pennyhost.speech.saying import MONTHS

# The other languages whose words a caller may mix in.
MIXED_IN: tuple[str, ...] = ()

REWRITES = (
    (re.compile("we'd"), "we would"),  # not "Wed"
    (re.compile("'"), ""),
    (re.compile(r"(?<![a-z])([ap])\.? ?m\b"), r" \1m"),
    (re.compile(r"(?<![a-z])o[ -]?clock"), " oclock"),
    (re.compile(r"(?<!\b[dfw])(?<!shellf)(?<!lav)(?<!span)-?ish\b"), " ish"),
)
NUMBER_REWRITES = (
    (re.compile(r"(?<=[a-z])-(?=[a-z])"), " "),
    # Left alone, text2num would read "between six twenty and seven" as "between 6 27".
    (re.compile(r"ty +and\b"), "ty, and"),
)
# The stretches of text in which text2num looks for the numbers of each language.
NUMBERS = {"en": re.compile("(?s).+")}
# Punctuation that only marks a pause is dropped. A dash that may be a range or a minus is kept.
WORD = re.compile(
    r"\d{1,4}-\d\d?-\d+|\d+(?:[:./]\d+)*(?:(?:st|nd|rd|th)\b)?|[a-z]+"
    r"|(?:(?<![a-z])(?<![a-z] )|(?<=[ap]m)|(?<=[ap]m ))-(?= ?\d)|(?<= )-(?=\d)|[^\s,.;:!?\"()-]"
)
SPELLINGS = {name[:3].lower(): name.lower() for name in (*WEEKDAYS, *MONTHS)} | {
    variant: word
    for word, variants in {
        "tuesday": "tues",
        "wednesday": "weds wensday",
        "thursday": "thur thurs",
        "february": "febuary",
        "september": "sept",
        "valentines": "valentine",
        "tomorrow": "tmr tmrw tomorow tommorow tommorrow tomorrows",
        "today": "todays",
        "tonight": "tonite tonights",
        "night": "nite nighttime",
        "minutes": "min mins minute",
        "hours": "h hr hrs hour",
        "weeks": "wks",
        "to": "til till until",
        "noon": "midday noontime",
        "lunch": "lunchtime luncheon",
        "dinner": "dinnertime supper suppertime",
        "christmas": "xmas",
        "please": "pls plz",
        "people": "ppl persons pax peeps",
        "and": "&",
        "plus": "+",
        "at": "@",
    }.items()
    for variant in variants.split()
}
