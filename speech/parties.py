"""How many are coming: a total, or a list of people to add up."""

from itertools import pairwise
from typing import NamedTuple

from speech.words import AFTERTHOUGHT, COURTESY, RETRACTION, ROUGHLY, Grammar, Unclear, tidy

HOW_MANY = "How many people will there be in all, counting you?"


class Term(NamedTuple):
    """Some people, or a word that joins them.

    People are a "total" (four of us), a "group" (two adults), the "caller", or "company" (my
    wife, two others), which implies someone else. The rest are joins, such as "and" and "no".
    """

    kind: str
    size: int = 0


_KIN = (
    "wife|husband|spouse|partner|(?:girl|boy) ?friend|gf|bf|fiancee?|date|significant other"
    "|other half|mother|father|mom|mommy|mum|mama|momma|dad|daddy|papa|parent|son|daughter|sister"
    "|brother|sibling|twin|aunt|auntie|uncle|niece|nephew|cousin|relative|family member|granny|nana"
    "|grand ?(?:mother|father|ma|pa|mom|dad|son|daughter|kid|child|parent)|friend|buddy|pal|mate"
    "|colleague|co ?worker|boss|client|neighbou?r|roommate|classmate|associate|companion|assistant"
)
_PERSON = (
    f"(?:step ?)?(?:{_KIN})|adult|grown ?up|kid|kiddo|child|baby|infant|toddler|teen|teenager|boy"
    "|girl|senior citizen|senior|student|guest|person|man|woman|lady|gentleman|guy|diner|little 1"
    "|individual|member|attendee|customer|visitor|newborn|youngster|pensioner|male|female"
)
_PEOPLE = (
    f"(?:{_PERSON})s?|(?:grand ?|step ?)?children|babies|men|women|ladies|gentlemen|buddies|wives"
    "|people|folks|little ones"
)
_SORT = (
    "(?:(?:best|good|close|old|older|young|younger|little|small|big|baby|great|new|teenage|adult"
    "|elderly|hungry|work|business|college|school|other|more|additional|extra) ){0,2}"
)
_IN_LAW = "(?: in laws?)?"
_WHOSE = "(?:my|our|his|her|their)"
_NUMBER = (
    r"((?:a )?half (?:a )?dozen|(?:a |\d )?dozen|\d{1,4}"
    r"|(?:a )?(?:couple|pair)(?: of(?! us))?|both)"
)
_FILLER = (
    f"{COURTESY}|{ROUGHLY}|(?:there|we)(?: are|s| is|re|ll be| will be| would be| should be| have)"
    "|were|well be|(?:is |are )?going to be|gonna be|will be|in (?:all|total)|(?:a )?total(?: of)?"
    "|altogether|all together|all told|in (?:the|my|our) (?:party|group)|(?:are )?coming|dining"
    "|(?:a |the |my |our )?(?:party|group|family)(?: size)? (?:of|is)|to seat|the|of us"
    "|all(?: adults)?|(?:and )?no (?:kids|children)|(?:a )?table of|(?:seats|seating|room) for"
    r"|i have(?= a (?:party|group) | \d+ people )|attending|"
    r"(?:us|we)(?= \d)|of them|(?:in )?number|will be (?:there|coming)"
)


def _count(words: str) -> int:
    if words.isdigit():
        return int(words)
    if "dozen" not in words:
        return 2
    return 6 if "half" in words else 12 * (int(words[0]) if words[0].isdigit() else 1)


def _some(whose: str | None, number: str, of_whose: str | None, sort: str, who: str) -> Term:
    if whose or of_whose or {"other", "more", "additional", "extra"} & set(sort.split()):
        return Term("company", _count(number))
    return Term("total" if who in ("people", "person", "diners") else "group", _count(number))


_GRAMMAR = Grammar[Term](
    (r"(\d{1,4})(?= $)", lambda number: Term("total", int(number))),
    (r"(?:me|myself) (?:and|plus) (?:(?:the )?\d+ of us|(?:my|our) \w+ of)", lambda: None),
    (
        r"(?:an?|1|my|our) \d\d? (?:years?|months?) old(?: (?:son|daughter))?",
        lambda: Term("group", 1),
    ),
    (
        rf"(?:(\d\d?)|a|another) (?:other |more )?couples?(?! (?:of|more|others?|{_PEOPLE}) )",
        lambda n: Term("group", 2 * int(n or 1)),
    ),
    (
        rf"(?:and )?{_NUMBER} (?:of (?:them|us|whom|which) )?(?:are|is) (?:an? )?(?:{_PEOPLE})"
        rf"|{_NUMBER} of (?:them|whom|which) (?:an? )?(?:{_PEOPLE})",
        lambda one, other: Term("including", _count(one or other)),
    ),
    (
        f"(?:({_WHOSE}) )?{_NUMBER} (?:(?:of )?({_WHOSE}) )?({_SORT})({_PEOPLE}){_IN_LAW}",
        _some,
    ),
    (f"{_NUMBER} (?:others?|more)", lambda number: Term("company", _count(number))),
    (
        f"(?:a )?{_NUMBER}(?: (?:seats?|covers|places|heads|top))?",
        lambda n: Term("total", _count(n)),
    ),
    ("(?:an? )?(?:trio|threesome)", lambda: Term("total", 3)),
    ("(?:an? )?foursome", lambda: Term("total", 4)),
    (f"{_WHOSE} (?:parents|twins|folks)|twins", lambda: Term("company", 2)),
    (f"(?:{_WHOSE}|another) {_SORT}(?:{_PERSON}|plus 1){_IN_LAW}", lambda: Term("company", 1)),
    (
        f"(?:an? )?{_SORT}(?:{_KIN}){_IN_LAW}|some ?(?:1|one|body) else|him",
        lambda: Term("company", 1),
    ),
    (f"an? (?:single )?{_SORT}(?:{_PERSON})|baby|kid|child", lambda: Term("group", 1)),
    ("(?:me|myself|i) included|included", lambda: Term("filler")),
    (r"(?:maybe|perhaps|possibly|probably)(?= \S)", lambda: Term("maybe")),
    (_FILLER, lambda: Term("filler")),
    (RETRACTION, lambda: Term("no", 1)),
    (AFTERTHOUGHT, lambda: Term("no")),
    (
        "(?:(?:im|i am|ill be|i will be|me|myself) (?:(?:dining|eating|coming) )?)?"
        "(?:alone|solo|by myself|on my own)|me|myself|(?:im|i am|ill be|i will be)(?= \\D)|i",
        lambda: Term("caller", 1),
    ),
    ("and|plus|as well as", lambda: Term("and")),
    ("(?:along |together )?with|bringing", lambda: Term("with")),
    ("including|counting|includes|inclusive of", lambda: Term("including")),
)


def hear_party(text: str) -> int:
    """How many people are coming, whatever the house allows. Raises Unclear."""
    terms: list[Term] = []
    fresh = retracted = False
    for term in _GRAMMAR.read(tidy(text, HOW_MANY)):
        if term is None or (term.kind == "maybe" and terms and not fresh):
            raise Unclear(HOW_MANY)
        if term.kind == "no":
            fresh, retracted = True, retracted or bool(term.size)
        elif term.kind not in ("filler", "maybe"):
            # "Two adults and a child, no, two children" mends only a part.
            if fresh and terms and (len(terms) > 1 or term.kind != "total"):
                raise Unclear(HOW_MANY)
            terms = [term] if fresh else [*terms, term]
            fresh = retracted = False
    size = 0 if retracted else _size(terms)
    if size < 1:
        raise Unclear(HOW_MANY)
    return size


def _size(terms: list[Term]) -> int:
    """The size of the party, or 0 if the terms do not settle it."""
    kinds = [term.kind for term in terms]
    if not terms or kinds[0] == "and" or kinds[-1] in ("and", "with"):
        return 0
    if len(terms) == 1 and kinds[0] == "total":
        return terms[0].size
    if "including" in kinds:
        split = kinds.index("including")
        whole = _size(terms[:split])
        return whole if 0 < sum(term.size for term in terms[split:]) <= whole else 0
    # A total beside a list, with no "and" between them, says the same thing twice.
    if kinds[0] == "total" and kinds[1] != "and":
        return 0 if kinds[1] == "with" else _restated(terms[0], terms[1:])
    if kinds[-1] == "total" and kinds[-2] not in ("and", "with"):
        return _restated(terms[-1], terms[:-1])
    if "company" in kinds and "caller" not in kinds and kinds[0] != "total":
        return _sum(terms) + 1 if kinds[0] == "with" else 0
    return 0 if kinds[0] == "with" else _sum(terms)


def _restated(total: Term, parts: list[Term]) -> int:
    listed = len(parts) > 1 or parts[0].kind != "group"  # "two people, two kids" may be four
    return total.size if listed and _sum(parts) == total.size else 0


def _sum(terms: list[Term]) -> int:
    twice = any(a.kind == "total" and b.size for a, b in pairwise(terms))
    callers = sum(term.kind == "caller" for term in terms)
    return 0 if twice or callers > 1 else sum(term.size for term in terms)
