"""How many are coming: a total, or a list of people to add up."""

import re
from contextlib import suppress
from itertools import accumulate, pairwise

from anyascii import anyascii

from pennyhost.speech.grammars import words_of
from pennyhost.speech.meanings import Term
from pennyhost.speech.words import Unclear, grammar_of, heard_in, in_digits, plain, without_hums

HOW_MANY = "unclear.party"
# The first sort of people can't be the second.
_APART = {("adult", "young"), ("young", "caller"), ("kin", "caller")}


def hear_party(text: str, current: int | None = None, *, language: str = "en") -> int:
    """How many are coming, whatever the house allows. "Two more" adds to `current`.

    Raises Unclear.
    """
    text = plain(text, HOW_MANY, language)
    match _changes(text, language) if current else []:
        case [[int(more)]] if current:
            size = current + more
        case _:
            size = _listed(_terms(text, language))
    if size < 1:
        raise Unclear(HOW_MANY, language)
    return size


def party_and_rest(answer: str, language: str = "en") -> tuple[str, str]:
    """Asked how many, a caller may well say "four of us, Friday at seven"."""
    words = answer.split()
    for count in range(min(len(words), 8), 0, -1):
        with suppress(Unclear):
            party = " ".join(words[:count])
            terms = _terms(plain(party, HOW_MANY, language), language)
            if Term("when") not in terms and _listed(terms):
                return party, " ".join(words[count:])
    return answer, ""


def count_in_all(answer: str, language: str = "en") -> tuple[str, bool]:
    """From an answer to "how many in all?", the count that opens it, and whether it is unsure."""
    words = words_of(language, "party_grammar")
    pattern = rf"(?i)((?:(?:{words.WE_ARE}) )?\w+),? (?:{words.OF_WHOM}|({words.UNSURE}))\b"
    found = re.match(pattern, answer)
    return (found[1], bool(found[2])) if found else (answer, False)


def asks_for_a_seat(text: str, language: str = "en") -> bool:
    """Whether the words mention a high chair, a wheelchair or the like."""
    seats = "|".join(words_of(each, "house_questions").SEAT for each in heard_in(language))
    return bool(re.search(rf"\b(?:{seats})", anyascii(text).lower()))


def _changes(text: str, language: str) -> list[list[int] | None]:
    found = grammar_of(language, "party_grammar", "CHANGES").read(without_hums(text, language))
    return [each for each in found if each != []]


def _terms(text: str, language: str) -> list[Term | None]:
    # A pause after a number parts it from the people who follow: "three, friends and me".
    if re.search("[,.;] ", text):
        pause = f" {words_of(language, 'party_grammar').IN_ALL} "
        text = re.sub(r"(?<=\d)[,.;] ", pause, in_digits(text, language))
    words = without_hums(text, language)
    return list(grammar_of(language, "party_grammar", "TERMS").read(words))


def _listed(said: list[Term | None]) -> int:
    """The size of the party after any change of mind, or 0 if the words do not settle it."""
    terms: list[Term] = []
    fresh = retracted = False
    for term in said:
        if term is None or (term.kind == "maybe" and terms and not fresh):
            return 0
        if term.kind == "no":
            fresh, retracted = True, retracted or bool(term.size)
        elif term.kind not in ("filler", "maybe", "when"):
            # "Two adults and a child, no, two children" mends only a part.
            if fresh and terms and (len(terms) > 1 or term.kind != "total"):
                return 0
            terms = [term] if fresh else [*terms, term]
            fresh = retracted = False
    # Children alone are an addition to a party, or a part of one.
    return 0 if retracted or all(t.sort == "young" for t in terms if t.size) else _size(terms)


def _size(terms: list[Term]) -> int:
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
    if (
        terms[0].sort == "adult"
        and "caller" in kinds
        and terms[1].size
        and _may_list(terms[0], terms[1:])
    ):
        return _restated(terms[0], terms[1:])  # "two adults, my wife and I"
    if kinds[-1] == "total" and kinds[-2] not in ("and", "with"):
        return _restated(terms[-1], terms[:-1])
    if {"company", "more"} & set(kinds) and "caller" not in kinds and kinds[0] != "total":
        beside_caller = kinds[0] == "with" and "more" not in kinds
        return _size([Term("caller", 1, "caller"), *terms]) if beside_caller else 0
    return 0 if kinds[0] == "with" or _said_twice(terms) else _sum(terms)


def _restated(total: Term, parts: list[Term]) -> int:
    # "Two people, two kids" may be four.
    listed = len(parts) > 1 or parts[0].kind != "group" or parts[0].sort == "couple"
    return total.size if listed and _sum(parts) == total.size else 0


def _said_twice(terms: list[Term]) -> bool:
    """Whether a count may be of the very people listed beside it: "two kids, a boy and a girl"."""
    return any(
        _may_list(term, side)
        for n, term in enumerate(terms)
        for side in (terms[n + 1 :], terms[:n][::-1])
        if term.size and side and side[0].size
    )


def _may_list(count: Term, side: list[Term]) -> bool:
    people = [term for term in side if term.size]
    sums = list(accumulate(term.size for term in people))
    if count.size not in sums:
        return False
    listed = people[: sums.index(count.size) + 1]
    if any((count.sort, term.sort) in _APART for term in listed):
        return False
    # Like beside like is a list: "two men, two women", or "my wife, my son".
    return len(listed) > 1 or (count.kind == "group" and listed[0].kind != "group")


def _sum(terms: list[Term]) -> int:
    twice = any(a.kind == "total" and b.size for a, b in pairwise(terms))
    callers = sum(term.kind == "caller" for term in terms)
    return 0 if twice or callers > 1 else sum(term.size for term in terms)
