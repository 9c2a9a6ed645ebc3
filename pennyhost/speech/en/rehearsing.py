"""How Penny and her callers sound in English, for rehearsals. No real call uses this.

It is written apart from the catalogue and the grammars, so that a mistake in those cannot vouch
for itself. The patterns read lower-case ASCII, except where they quote Penny.
"""

from datetime import date, time

# What `penny call --demo` says.
DEMO = {
    "party_size": "two",
    "request": "A table for two on {day} at {time}, under Okafor.",
    "choice": "The first of those, please.",
    "yes": "Yes, please.",
    "goodbye": "That's all, thank you.",
}

# A question, and then what it sounds like for each key of a scenario's [answers].
ASKING = r"\?|\b(please|provide|i('ll)? need|tell me|give me|let me know)\b"
OFFERS = {
    "read_back": r"\b(shall|should) i (book|cancel|make|confirm|go)|\b(like|want) (me )?to "
    r"(confirm|proceed|go ahead)|\bis (that|this) (all )?(right|correct)|\bare you sure",
    "waitlist": r"\bwait(ing)? ?list",
    "text": r"\btext\b|\bsms\b",
    "person": r"\b(a person|someone|staff|human|host stand|transfer|put you through)\b",
    "area": r"\bwith [\w ]+ seating\b|\b(inside|indoors) or\b|\bwhere .* sit",
    "choice": r"\bwhich (of|one|time|option|would)|\boptions?\b|\b(any|either) of th|\binstead\b"
    r"|\bthat suit|\bprefer\b.*\d|\d.*\b(work|suit|prefer)",
}
DETAILS = {
    "party_size": r"\bhow many\b|\bparty size|\bsize of|\bnumber of (people|guests)",
    "date": r"\b(day|date|when)\b",
    "time": r"\b(time|when)\b",
    "code": r"\bcode\b|\b(confirmation|reservation|booking) number|\bboth again",
    "name": r"\b(sur)?name\b|\bboth again",
    "phone": r"\b(phone|contact|callback|best|your|a|what|which) number\b(?! of)",
    "message": r"\bmessage\b",
}

REFUSAL = (
    r"^\W*(no\b(?! problem| worries)|nope|not\b|wait|hold on|hang on)"
    r"|\b(actually|instead|rather|don'?t|never mind|not sure)\b"
)
# Those that do not hold the character that they stand for.
LETTER_NAMES = {"see": "c", "sea": "c", "you": "u", "cue": "q", "tree": "3", "for": "4"}
LETTER_NAMES |= {"fore": "4", "niner": "9"}
REPEATING = ("double", "triple", "treble")

# In Penny's own words.
AN_AI = "an AI"
CORRECTION = "Just to be clear:"
SUCCESS = {
    "booked": "You're booked",
    "changed": r"Done\. You now have",
    "cancelled": r"Done\. I've cancelled",
    "message": "I've saved your message",
    "waitlist": "You're on the waitlist",
}
TABLE = ("a table for {size} on {day} at {time}",)  # the usual wording first
# Hardly a sentence is without one of these, and no other language has them.
OWN_WORDS = (
    "the|you|your|is|are|it|that|for|to|of|on|at|and|or|with|we|have|what|which|how|sorry|thanks"
    r"|please|done|goodbye|table|booking|\w+day|[ap]m"
)


def day_words(day: date) -> str:
    return f"{day:%A, %B} {day.day}"


def time_words(at: time) -> str:
    return f"{at.hour % 12 or 12}:{at:%M %p}".replace(":00", "")
