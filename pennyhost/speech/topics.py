"""Which of the house's topics a caller, or the model, is asking about."""

import re
from functools import lru_cache

from pennyhost.house.area_words import bare_words, key_of
from pennyhost.house.rules import House
from pennyhost.speech.grammars import words_of
from pennyhost.speech.house_names import called, text_of, usual_for, without_article


def topic_named(house: House, topics: list[str], words: str, language: str = "en") -> str | None:
    """The topic that has these very words for a name."""
    said = _spaced(without_article(words, language))
    return next((topic for topic in topics if said in _names_of(house, topic, language)), None)


def topic_asked(house: House, topics: list[str], words: str, language: str = "en") -> str | None:
    """The first topic that a question names, or else the first that it is plainly about."""
    said = _spaced(words)
    for topic in topics:
        if any(name in said for name in _names_of(house, topic, language)):
            return topic
    known = {usual: t for t in reversed(topics) for usual in usual_for(house, t)}
    plain, patterns = " ".join(bare_words(words)), words_of(language, "house_words").TOPICS
    about = (usual for usual in patterns if usual in known and re.search(patterns[usual], plain))
    return known.get(next(about, ""))


@lru_cache(maxsize=1024)
def _names_of(house: House, topic: str, language: str) -> set[str]:
    names = (*text_of(house, topic).values(), called(house, topic, language))
    return {_spaced(topic), *(_spaced(without_article(name, language)) for name in names)}


def _spaced(words: str) -> str:
    """Without plurals, or marks: the model is shown a topic without its braces."""
    return f" {' '.join(key_of(words)) or words} "
