"""What callers call the parts of a house, and the topics that they ask about.

Patterns are matched against words without case, accents or apostrophes.
"""

from pennyhost.house import area_words

ARTICLE = r"(?!)"  # a name is said as it is written, with or without one

# By the catalogue's usual name for an area: a caller's other words for it.
AREAS: dict[str, tuple[str, ...]] = {"inside": area_words.INSIDE_WORDS}
NO_AREA: tuple[str, ...] = ()  # phrases that only hold an area's name
TURNED_DOWN = area_words.TURNED_DOWN
ANYWHERE = r"\b(any(where)?|wherever|either|no preference)\b|nt (mind|matter|care)"
# Where in an area they would like to be, which only staff can see to.
SPOT = r"\b(near|next to|away|close|far|quiet|window|booth|corner)\b"
# With one of these, "anywhere" is still a request.
CONDITION = rf"\b(but|except|not|long as)\b|{SPOT}"

# By the catalogue's usual name for a topic: what marks a question about it, besides that name.
TOPICS = {"walk_in_wait": r"\b(wait|walk ?ins?)\b"}

# Words that say how a thing is asked, and not what is asked about.
ASKING = (
    r"a|about|allow(ed)?|an|and|any|are|ask(s|ed)?|at|available|be|bring|caller|can|could|do|does"
    r"|for|got|guys|ha(s|ve)|how|i|if|in|is|it|know|like|may|me|much|my|of|offer|ok(ay)?|on|or|our"
    r"|own|please|restaurant|s|serve|that|the|there|to|us|wants?|we|what|whether|will|with|would"
    r"|your?"
)
