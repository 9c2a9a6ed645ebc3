"""The names of a house's services, areas and topics, as guests hear them and say them."""

import re
from functools import cache, lru_cache
from typing import NamedTuple

from pennyhost.house.area_words import Key, bare_words, key_of, mentions
from pennyhost.house.languages import PLAIN, STAFF_LANGUAGE, Text
from pennyhost.house.rules import INSIDE, House
from pennyhost.speech.grammars import words_of
from pennyhost.speech.po_files import template

# Each has a message in the catalogue. Where two share a translation, the first is meant.
_USUAL = """
    breakfast brunch lunch tea afternoon_tea happy_hour dinner supper late_night tasting_menu
    inside outside patio terrace deck garden porch courtyard rooftop sidewalk bar counter lounge
    private_room upstairs downstairs hours walk_in_wait location address directions map parking
    dietary access menu wine_list drinks corkage dress_code dogs pets children takeout delivery
    gift_cards events catering website
"""


class AreaWish(NamedTuple):
    area: str
    for_staff: bool = False  # the words ask for more than an area, and go on the booking


def called(house: House, name: str, language: str = "en") -> str:
    """A service, an area or a topic, by the name that the book keeps, as a label: "terraza"."""
    return _without_article(with_article(house, name, language), language)


@lru_cache(maxsize=1024)
def with_article(house: House, name: str, language: str = "en") -> str:
    """The same for use in a sentence, where a language may need an article: "la terraza"."""
    return _in_language(house, name, language) or _text_of(house, name).first


def is_translated(house: House, name: str, language: str) -> bool:
    return _in_language(house, name, language) is not None


def _in_language(house: House, name: str, language: str) -> str | None:
    text = _text_of(house, name)
    own = house.wordings(text).get(language)
    if own and (language in text or language == STAFF_LANGUAGE):
        known = _usual_names(language).get(key_of(own))
        whole = _usual(known, language) if known else ""
        return whole if own == _without_article(whole, language) else own
    # A plain name may still be the sample's, in a house whose first language is another.
    return next((_usual(one, language) for one in _usual_for(house, text)), own)


def _text_of(house: House, name: str) -> Text:
    return house.names.get(name) or Text({PLAIN: name})


def _usual(usual: str, language: str) -> str:
    return template(f"name.{usual}", language)


@cache
def _usual_names(language: str) -> dict[Key, str]:
    """Each with its article, and without."""
    said = {usual: _usual(usual, language) for usual in reversed(_USUAL.split())}
    return {
        key_of(words): usual
        for usual, name in said.items()
        for words in (name, _without_article(name, language))
    }


def _usual_for(house: House, text: Text, *others: str) -> list[str]:
    """The usual names among these, in any language that the owner may have written."""
    known = [_usual_names(code) for code in dict.fromkeys((STAFF_LANGUAGE, *house.languages))]
    keys = map(key_of, (*text.values(), *others))
    return [names[key] for key in keys for names in known if key in names]


def _article(name: str, language: str) -> str:
    found = re.match(words_of(language, "house_words").ARTICLE, name)
    return found[0] if found else ""


def _without_article(name: str, language: str) -> str:
    return name.removeprefix(_article(name, language))


# Hearing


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
        for usual in _usual_for(house, _text_of(house, area), *others):
            translated.setdefault(_without_article(_usual(usual, language), language), set()).add(
                area
            )
            for words in grammar.AREAS.get(usual, ()):
                loose.setdefault(words, set()).add(area)
    own = {
        _without_article(words, language): {area.name}
        for area in house.areas
        for words in area.known_as
    }
    return {words: frozenset(areas) for words, areas in (loose | translated | own).items()}


def topic_named(house: House, topics: list[str], words: str, language: str = "en") -> str | None:
    """The topic that has these very words for a name."""
    said = _spaced(_without_article(words, language))
    return next((topic for topic in topics if said in _names_of(house, topic, language)), None)


def topic_asked(house: House, topics: list[str], words: str, language: str = "en") -> str | None:
    """The first topic that a question names, or else the first that it is plainly about."""
    said = _spaced(words)
    for topic in topics:
        if any(name in said for name in _names_of(house, topic, language)):
            return topic
    known = {usual: t for t in reversed(topics) for usual in _usual_for(house, _text_of(house, t))}
    plain, patterns = " ".join(bare_words(words)), words_of(language, "house_words").TOPICS
    about = (usual for usual in patterns if usual in known and re.search(patterns[usual], plain))
    return known.get(next(about, ""))


@lru_cache(maxsize=1024)
def _names_of(house: House, topic: str, language: str) -> set[str]:
    names = (*_text_of(house, topic).values(), called(house, topic, language))
    return {_spaced(topic), *(_spaced(_without_article(name, language)) for name in names)}


def _spaced(words: str) -> str:
    """Without plurals, or marks: the model is shown a topic without its braces."""
    return f" {' '.join(key_of(words)) or words} "
