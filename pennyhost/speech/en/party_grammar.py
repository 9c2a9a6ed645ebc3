"""How callers say who is coming. `parties.py` adds up the terms that these rules find."""

import re

from pennyhost.speech.en.common_words import AFTERTHOUGHT, CHAT, KIN, RETRACTION, ROUGHLY
from pennyhost.speech.en.house_questions import SEAT
from pennyhost.speech.meanings import Term
from pennyhost.speech.words import Rule

IN_ALL = "in all"
# Around a count in all: what opens it, what says who is in it, and that it is not yet sure.
WE_ARE = "we are"
OF_WHOM = "with|including|counting"
UNSURE = "for now|maybe|might"

_YOUNG = "kid|kiddo|child|baby|infant|toddler|teen|teenager|little 1|newborn|youngster"
_PERSON = (
    f"(?:step ?)?(?:{KIN})|{_YOUNG}|adult|grown ?up|boy|girl|senior citizen|senior|student|guest"
    "|person|man|woman|lady|gentleman|guy|diner|individual|member|attendee|customer|visitor"
    "|patron|pensioner|male|female"
)
_PEOPLE = (
    f"(?:{_PERSON})s?|(?:grand ?|step ?)?children|babies|men|women|ladies|gentlemen|buddies|wives"
    "|people|folks|little ones"
)
_SORT = (
    "(?:(?:best|good|close|old|older|young|younger|little|small|big|baby|great|new|teenage|adult"
    "|elderly|hungry|total|work|business|college|school|other|more|additional|extra) ){0,2}"
)
_MORE = "another|other|more|additional|extra|new"
_SORTS = re.compile(f"(?P<adult>adult|grown)|(?P<young>{_YOUNG}|babies|little)|(?P<kin>{KIN})")
_IN_LAW = "(?: in laws?)?"
_WHOSE = "(?:my|our|his|her|their)"
_NUMBER = (
    r"((?:a )?half (?:a )?dozen|(?:a |\d )?dozen|\d{1,3}"
    r"|(?:a )?(?:couple|pair)(?: of(?! us))?|both)"
)
# A party is settled by how its terms fit together, so the plain words between them can go singly.
_FILLER = (
    f"(?:in|with|needing|and) (?:an?|\\d) {SEAT}|"
    "(?:we are|were) down to|well (?:be|have)|in all|all (?:together|told|in all)|this time"
    "|(?:an? |my |our )?(?:(?:small|big|large) )?(?:party|group|total)(?: of)?|thats all"
    "|(?:a |my |our )?family (?:of|is)|(?:a )?table of|number of (?:people|guests)|of (?:us|them)"
    "|all adults|(?:and )?no (?:kids|children)|(?:and )?no(?:body| 1) else|(?:seats|room|space) for"
    r"|(?:i (?:will |am going to )?have|ill have|im expecting|i am expecting)"
    r"(?= a (?:party|group) | \d+ (?:people|in) )|a(?= \d+ person (?:table|party|booking) )"
    rf"|{CHAT}|{ROUGHLY}|there(?:s|re|ll)?|we|were|it|itll|that|is|are|will|would|should|be|has|the"
    r"|(?<!i )(?:have|having|expect(?:ing|ed)?)|going|gonna|(?:to|in|at)(?! \d)|all|altogether|now"
    r"|com(?:e|ing)|dining|eating|attend(?:ing|ance)?|seat(?:s|ed|ing)?|fits?|accommodate|number"
    r"|size|(?:head ?)?count|consists of|us(?= \d)|as(?= the )"
    "|(?:an? (?:quiet |nice |casual |business |work )?)?(?:dinner|lunch|meal)(?= for | $)"
)


def _count(words: str) -> int:
    if words.isdigit():
        return int(words)
    if "dozen" not in words:
        return 2
    return 6 if "half" in words else 12 * (int(words[0]) if words[0].isdigit() else 1)


def _people(kind: str, size: int, words: str) -> Term:
    sort = _SORTS.search(words)
    kind = "more" if re.search(rf"\b(?:{_MORE})\b", words) else kind
    return Term(kind, size, (sort and sort.lastgroup) or "")


def _some(whose: str | None, number: str, of_whose: str | None, sort: str, who: str) -> Term:
    kind = "total" if who in ("people", "person", "diners", "guests") else "group"
    return _people("company" if whose or of_whose else kind, _count(number), sort + who)


TERMS: tuple[Rule[Term], ...] = (
    # No party has four digits: "2730" is "two, seven thirty", run together by the platform.
    (r"(\d{1,3})(?= $)", lambda number: Term("total", int(number))),
    # "Two, wife and I" is not two wives.
    (rf"([2-9])(?= {_SORT}(?:{KIN}) )", lambda number: Term("total", int(number))),
    # Here "I" is of the party, and not only the start of "I would like".
    (f"^my (?:{KIN}) and i(?= (?:would|will|are|want|need) )", lambda: Term("caller", 2, "caller")),
    (f"and (?=i |we |im |id |ill |were )(?:{CHAT})", lambda: None),
    ("(?:and|with|plus) (?:a|my|our|the) (?:party|group)(?! of )", lambda: None),
    # "We" may be any number, and those who "might come" are not yet counted.
    ("(?:we|were) (?:(?:are|will|be|coming|come) ){0,3}with", lambda: None),
    ("(?:might|could) (?:come|be there)|table number", lambda: None),
    (rf"bringing(?= (?:\S+ ){{0,2}}(?:{_MORE}) )", lambda: None),
    (r"(?:me|myself) (?:and|plus) (?:(?:the )?\d+ of us|(?:my|our) \w+ of)", lambda: None),
    (
        r"(?:an?|1|my|our) \d\d? (?:years?|months?) old(?: (?:son|daughter))?",
        lambda: Term("group", 1, "young"),
    ),
    (
        rf"((?:(\d\d?)|an?|another) (?:(?:{_MORE}) )?)couples?"
        f"(?! (?:of|{_MORE}|others|{_PEOPLE}) )",
        lambda words, n: _people("group", 2 * int(n or 1), words)._replace(sort="couple"),
    ),
    (
        rf"(?:and )?{_NUMBER} (?:of (?:them|us|whom|which) )?(?:are|is) (?:an? )?(?:{_PEOPLE})"
        rf"|{_NUMBER} of (?:them|whom|which) (?:an? )?(?:{_PEOPLE})",
        lambda one, other: Term("including", _count(one or other)),
    ),
    (
        f"(?:({_WHOSE}) )?{_NUMBER} (?:(?:of |(?<=of )|(?<=both ))({_WHOSE}) )?"
        f"({_SORT})({_PEOPLE}){_IN_LAW}",
        _some,
    ),
    (f"{_NUMBER} (?:others?|more)", lambda number: Term("more", _count(number))),
    (
        f"(?:a )?{_NUMBER}(?: (?:seats?|chairs|spots|covers|places|heads|top))?",
        lambda n: Term("total", _count(n)),
    ),
    ("(?:an? )?(?:trio|threesome)", lambda: Term("total", 3)),
    ("(?:an? )?foursome", lambda: Term("total", 4)),
    (f"{_WHOSE} (?:parents|twins|folks)|twins", lambda: Term("company", 2, "kin")),
    (
        f"((?:{_WHOSE}|another) {_SORT}(?:{_PERSON}|plus 1)){_IN_LAW}",
        lambda words: _people("company", 1, words),
    ),
    (
        f"((?:an? )?{_SORT}(?:{KIN}){_IN_LAW}|some ?(?:1|one|body) else|him"
        "|her(?= and | $| my | her ))",
        lambda words: _people("company", 1, words),
    ),
    (
        f"(an? (?:single )?{_SORT}(?:{_PERSON})|baby|kid|child)",
        lambda words: _people("group", 1, words),
    ),
    ("me(?= (?:im|i am|ill be) (?:\\w+ing )?(?:alone|solo|by myself) )", lambda: Term("filler")),
    ("(?:me|myself|i) included|included", lambda: Term("filler")),
    (r"(?:maybe|perhaps|possibly|probably)(?= \S)", lambda: Term("maybe")),
    (_FILLER, lambda: Term("filler")),
    (RETRACTION, lambda: Term("no", 1)),
    (AFTERTHOUGHT, lambda: Term("no")),
    (
        "(?:(?:im|i am|ill be|i will be|me|myself) (?:(?:dining|eating|coming) )?)?"
        "(?:alone|solo|by myself|on my own)|me|myself|(?:im|i am|ill be|i will be)(?= \\D)|i",
        lambda: Term("caller", 1, "caller"),
    ),
    ("and|plus|as well as", lambda: Term("and")),
    ("(?:along |together )?with|bringing", lambda: Term("with")),
    ("including|counting|includes|inclusive of", lambda: Term("including")),
)


_FEW = r"(\d\d?|an?(?! couple)|another(?! \d))"
_THEM = f"(?: (?:{_PEOPLE}|seats?|of (?:us|them)))?"
_NOT_COMING = (
    "(?:cant|cannot|can no longer|wont)(?: be able to)? (?:come|make it)|(?:isnt|arent|is not"
    "|are not|wont be) coming|(?:has |have )?(?:dropped out|cancell?ed)"
)


def _few(words: str) -> int:
    return int(words) if words.isdigit() else 1


# How many more are coming than before. Talk is an empty list.
CHANGES: tuple[Rule[list[int]], ...] = (
    ("(?:another|1 more|an extra) couple(?= $| (?:is|are|please) )", lambda: [2]),
    (f"(?:add|adding|plus|another) {_FEW}(?: more| extra)?{_THEM}", lambda n: [_few(n)]),
    (f"{_FEW} (?:more|extra|additional){_THEM}", lambda n: [_few(n)]),
    (f"{_FEW}{_THEM} more|another (?:{_PERSON})", lambda n: [_few(n or "1")]),
    (f"(?:minus|drop|remove|take off|down) {_FEW}{_THEM}", lambda n: [-_few(n)]),
    (f"{_FEW}{_THEM} (?:(?:less|fewer){_THEM}|{_NOT_COMING})", lambda n: [-_few(n)]),
    (f"(?:my|our) (?:{KIN}) (?:{_NOT_COMING})", lambda: [-1]),
    ("same(?: (?:number|size|party(?: size)?))?(?: of people)?(?: as before)?", lambda: [0]),
    (
        f"(?:(?:im|i am|were|we are) )?bringing|(?:(?:is|are|will be) )?(?:joining(?: us)?|coming)"
        f"|add(?= another )|than before|any ?more|after all|{AFTERTHOUGHT}|{_FILLER}",
        list,
    ),
)
