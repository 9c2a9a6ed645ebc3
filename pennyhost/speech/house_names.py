"""The names of a house's services, areas and topics, as guests hear them."""

import re
from functools import cache, lru_cache

from pennyhost.house.area_words import Key, key_of
from pennyhost.house.languages import PLAIN, STAFF_LANGUAGE, Text
from pennyhost.house.rules import House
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


def called(house: House, name: str, language: str = "en") -> str:
    """A service, an area or a topic, by the name that the book keeps, as a label: "terraza"."""
    return without_article(with_article(house, name, language), language)


@lru_cache(maxsize=1024)
def with_article(house: House, name: str, language: str = "en") -> str:
    """The same for use in a sentence, where a language may need an article: "la terraza"."""
    return _in_language(house, name, language) or text_of(house, name).first


def is_translated(house: House, name: str, language: str) -> bool:
    return _in_language(house, name, language) is not None


def _in_language(house: House, name: str, language: str) -> str | None:
    text = text_of(house, name)
    own = house.wordings(text).get(language)
    if own and (language in text or language == STAFF_LANGUAGE):
        known = _usual_names(language).get(key_of(own))
        whole = say_usual(known, language) if known else ""
        return whole if own == without_article(whole, language) else own
    # A plain name may still be the sample's, in a house whose first language is another.
    return next((say_usual(one, language) for one in usual_for(house, name)), own)


def text_of(house: House, name: str) -> Text:
    return house.names.get(name) or Text({PLAIN: name})


def say_usual(usual: str, language: str) -> str:
    return template(f"name.{usual}", language)


@cache
def _usual_names(language: str) -> dict[Key, str]:
    """Each with its article, and without."""
    said = {usual: say_usual(usual, language) for usual in reversed(_USUAL.split())}
    return {
        key_of(words): usual
        for usual, name in said.items()
        for words in (name, without_article(name, language))
    }


def usual_for(house: House, name: str, *others: str) -> list[str]:
    """The usual names that it goes by, in any language that the owner may have written."""
    known = [_usual_names(code) for code in dict.fromkeys((STAFF_LANGUAGE, *house.languages))]
    keys = map(key_of, (*text_of(house, name).values(), *others))
    return [names[key] for key in keys for names in known if key in names]


def without_article(name: str, language: str) -> str:
    found = re.match(words_of(language, "house_words").ARTICLE, name)
    return name[found.end() :] if found else name
