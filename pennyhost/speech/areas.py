"""Where a caller would like to sit, among the house's areas."""

import re
from functools import lru_cache
from typing import NamedTuple

from pennyhost.house.area_words import Key, bare_words, key_of, mentions
from pennyhost.house.rules import INSIDE, House
from pennyhost.speech.grammars import words_of
from pennyhost.speech.house_names import say_usual, usual_for, without_article


class AreaWish(NamedTuple):
    area: str
    for_staff: bool = False  # the words ask for more than an area, and go on the booking


def hear_area(house: House, words: str, so_far: str = "", language: str = "en") -> AreaWish:
    """A place that is no area of the house, such as a window, goes to the staff as a request."""
    grammar = words_of(language, "house_words")
    named = [
        (areas, refused)
        for areas, refused in mentions(words, _areas_by_key(house, language), grammar.TURNED_DOWN)
        if areas
    ]
    wanted = [areas for areas, refused in named if not refused]
    unwanted = {area for areas, refused in named if refused for area in areas}
    plain = " ".join(bare_words(words))
    # "Afuera, en el jardín" names two outdoor areas, and then one of them.
    if wanted and len(agreed := frozenset.intersection(*wanted)) == 1:
        return AreaWish(min(agreed), bool(re.search(grammar.SPOT, plain)))
    anywhere = re.search(grammar.ANYWHERE, plain)
    if anywhere and not re.search(grammar.CONDITION, plain):
        return AreaWish("")
    if unwanted and INSIDE not in unwanted and house.has_area(INSIDE):
        return AreaWish(INSIDE, True)  # or the party could still be put where it does not want
    return AreaWish("" if unwanted or anywhere else so_far, True)


def area_words(house: House, language: str = "en") -> dict[str, str]:
    """Each of a caller's words that can mean only one area, with that area."""
    meant = _areas_by_words(house, language) if house.areas else {}
    return {words: min(areas) for words, areas in meant.items() if len(areas) == 1}


@lru_cache(maxsize=32)
def _areas_by_key(house: House, language: str) -> dict[Key, frozenset[str]]:
    return {key_of(words): areas for words, areas in _areas_by_words(house, language).items()}


@lru_cache(maxsize=32)
def _areas_by_words(house: House, language: str) -> dict[str, frozenset[str]]:
    """Weakest first: the language's other words, the usual translations, the owner's own."""
    grammar = words_of(language, "house_words")
    also = {area.name: area.also_called for area in house.areas}
    also |= {INSIDE: ()} if house.has_area(INSIDE) else {}
    loose: dict[str, set[str]] = {words: set() for words in grammar.NO_AREA}
    translated: dict[str, set[str]] = {}
    for area, others in also.items():
        for usual in usual_for(house, area, *others):
            name = without_article(say_usual(usual, language), language)
            translated.setdefault(name, set()).add(area)
            for words in grammar.AREAS.get(usual, ()):
                loose.setdefault(words, set()).add(area)
    own = {
        without_article(words, language): {area.name}
        for area in house.areas
        for words in area.known_as
    }
    return {words: frozenset(areas) for words, areas in (loose | translated | own).items()}
