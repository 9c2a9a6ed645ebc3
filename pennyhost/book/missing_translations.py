"""The owner's words that some guests would not get in their own language."""

import re
from collections.abc import Iterator

from pennyhost.house.area_words import bare_words
from pennyhost.house.languages import LANGUAGES, PLAIN, STAFF_LANGUAGE, Text, names_languages
from pennyhost.house.rules import House
from pennyhost.house.spellings import shown
from pennyhost.speech.grammars import words_of
from pennyhost.speech.house_names import is_translated
from pennyhost.speech.saying import say_list


def missing_translations(house: House) -> Iterator[str]:
    """Each as `key: words`."""
    for check in (_of_notices, _of_facts, _of_names, _of_links):
        yield from check(house)


def _of_notices(house: House) -> Iterator[str]:
    for number, notice in enumerate(house.notices, 1):
        if lacking := _lacking(house, notice.say):
            yield (
                f"notices[{number}].say: has no {_named(lacking)}, so some guests agree to it in "
                f"a language that they may not know. {_mend(house, 'say', notice.say, lacking)}"
            )


def _of_facts(house: House) -> Iterator[str]:
    for topic, fact in house.facts.items():
        if topic.lower() in ("language", "languages") and names_languages(fact.first):
            yield (
                f"facts.{topic}: is only something to tell callers. To choose what Penny speaks, "
                "set languages at the top of the file."
            )
        elif lacking := _lacking(house, fact):
            yield (
                f"facts.{topic}: has no {_named(lacking)}, so not all callers get your own words. "
                f"{_mend(house, _key(topic), fact, lacking)}"
            )


def _of_names(house: House) -> Iterator[str]:
    for key, sections in (("services", house.services), ("areas", house.areas)):
        names = [one.name for one in sections]
        for name in dict.fromkeys(names):
            if lacking := _untranslated(house, name):
                at = names.index(name)
                yield (
                    f"{key}[{at + 1}].name: has no {_named(lacking)}, so guests hear {shown(name)} "
                    f"as it is. {_mend(house, 'name', sections[at].called, lacking)}"
                )
        for number, one in enumerate(sections, 1):
            used = house.names.get(one.name, one.called)
            if others := [
                used[code] for code in one.called if used.get(code) not in (None, one.called[code])
            ]:
                yield (
                    f"{key}[{number}].name: has another translation of {shown(one.name)}, but "
                    f"guests hear {shown(others[0])}. Make them alike, or rename one."
                )


def _of_links(house: House) -> Iterator[str]:
    for topic in house.links:
        if lacking := _untranslated(house, topic):
            yield (
                f"links.{topic}: has no name in {_named(lacking)}, so guests hear {shown(topic)} "
                f"as it is. Write it like {_key(topic)} = {_table(lacking)}, under [topics]."
            )


def _lacking(house: House, text: Text) -> list[str]:
    return [language for language in house.languages if language not in _has(house, text)]


def _has(house: House, text: Text) -> list[str]:
    """Plain words count as the first language, unless their small words show another.

    An owner who puts Spanish first in the file has most likely left some English in it.
    """
    if PLAIN in text and (first := house.languages[0]) != STAFF_LANGUAGE:
        return [max((first, *LANGUAGES), key=lambda one: _small_words(text.first, one))]
    return list(house.wordings(text))


def _small_words(text: str, language: str) -> int:
    pattern = words_of(language, "house_words").ASKING
    return sum(bool(re.fullmatch(pattern, word)) for word in bare_words(text))


def _untranslated(house: House, name: str) -> list[str]:
    return [language for language in house.languages if not is_translated(house, name, language)]


def _named(languages: list[str]) -> str:
    return say_list((LANGUAGES[language] for language in languages), "or")


def _mend(house: House, key: str, text: Text, lacking: list[str]) -> str:
    return f"Write it like {key} = {_table([*_has(house, text), *lacking])}."


def _table(languages: list[str]) -> str:
    return "{ " + ", ".join(f'{language} = "..."' for language in dict.fromkeys(languages)) + " }"


def _key(topic: str) -> str:
    return topic if topic.isascii() and topic.isalnum() else f'"{topic}"'
