"""The name in a caller's words, and whether it is the one on the booking."""

import re
import unicodedata
from collections.abc import Callable
from functools import lru_cache

from anyascii import anyascii
from rapidfuzz.distance import OSA

from pennyhost.speech.grammars import words_of
from pennyhost.speech.letters import pieces
from pennyhost.speech.words import LONGEST_PHRASE

_Same = Callable[[str, str, str], bool]
_OLD_SPELLINGS = str.maketrans({"ä": "ae", "ö": "oe", "ü": "ue", "ø": "oe", "å": "aa"})


def name_key(name: str) -> str:
    """The name as lower-case ASCII words, for comparing and searching."""
    return " ".join(re.findall("[a-z0-9]+", _fold(name)))


# "S-E-A-N, K-E-A-R-N-E-Y": the hyphens show where each word ends.
_WORDS_SPELLED = re.compile(r"(?i)[a-z](-[a-z])+(,? [a-z](-[a-z])+)+\.?")


def hear_name(text: str, language: str = "en") -> str:
    """The name, without "it's under" or "please". A spelling mends the word that it spells."""
    if len(text) > LONGEST_PHRASE:
        return text
    grammar = words_of(language, "name_grammar")
    text = grammar.AROUND.sub("", " ".join(unicodedata.normalize("NFC", text).split()))
    if _WORDS_SPELLED.fullmatch(text):
        return re.sub("[-,.]", "", text).title()
    text = grammar.in_letters(_with_hints(text, language))
    name, start = "", 0
    for found in grammar.SPELLING.finditer(text):
        name, start = name + text[start : found.start()], found.end("letters")
        if respelled := _respelled(name.split(), found, language):
            # A comma left here would make "Ida, I D A, Voss" a surname and a first name.
            name, start = " ".join(respelled) + " ", found.end()
        else:
            name += text[found.start() : start]
    # A full stop belongs to the name only after an initial or a short form, such as "Jr."
    return re.sub(r"(?<=\w{4})\.$", "", " ".join((name + text[start:]).split()))


def name_and_request(text: str, language: str = "en") -> tuple[str, str]:
    """The words for a name, and any request that the caller ran on into, which staff must get."""
    grammar = words_of(language, "name_grammar")
    lead_in = grammar.AROUND.match(text[:LONGEST_PHRASE])
    found = grammar.REQUEST.search(text, lead_in.end() + 1 if lead_in else 0, LONGEST_PHRASE)
    return (text[: found.start()], text[found.start(found.lastindex) :]) if found else (text, "")


def corrected_name(old: str | None, text: str, language: str = "en") -> str:
    """One word that is spelled, or is like one of the old name's, mends only that word."""
    grammar = words_of(language, "name_grammar")
    if old and (hint := _only_a_hint(text, language)):
        return hear_name(f"{old}, {hint}", language)
    name, words = hear_name(text, language), (old or "").split()
    if len(words) < 2 or name in words:
        return name
    if name.split()[1:] == words[:1]:  # "No, Nguyen. Sean."
        return f"{words[0]} {name.split()[0]}"
    key = _letters(name)
    nearest = min(words, key=lambda word: OSA.normalized_distance(_letters(word), key))
    spelt = len(text) <= LONGEST_PHRASE and grammar.SPELLING.search(grammar.in_letters(text))
    like = (
        (spelt and _letters(nearest)[:1] == key[:1])
        or OSA.normalized_distance(_letters(nearest), key) < 1 / 3
        or _roughly_alike(_letters(nearest), key, language)
    )
    if " " in name or not like:
        return name
    return " ".join(name if word == nearest else word for word in words)


def surname_matches(heard: str, booked_name: str, language: str = "en") -> bool:
    """Whether the caller gave one of the booking's surnames, alone or in a full name."""
    return _gives_surname(heard, booked_name, _alike, language)


def surname_is_near(heard: str, booked_name: str, language: str = "en") -> bool:
    """The same, but forgiving a misheard letter. This joins some different names: Hall and Hill."""
    return _gives_surname(heard, booked_name, _near, language)


def _alike(heard: str, written: str, language: str) -> bool:
    sound = words_of(language, "sounds").sound
    return bool(sound(heard) == sound(written))


def _roughly_alike(heard: str, written: str, language: str) -> bool:
    sound = words_of(language, "sounds").rough_sound
    return bool(sound(heard) == sound(written))


def _near(heard: str, written: str, language: str) -> bool:
    slips = min(min(len(heard), len(written)) // 4, 2)
    return OSA.distance(heard, written) <= slips or any(
        same(heard, written, language) for same in (_alike, _roughly_alike)
    )


def _only_a_hint(text: str, language: str) -> str:
    """The text, if it is a hint such as "with a C" and names nobody."""
    if len(text) > LONGEST_PHRASE:
        return ""
    hint = re.sub(r"(?i)^no\W+(?=\w+ )", "", text.strip())
    return hint if words_of(language, "name_grammar").HINT.fullmatch(f"x, {hint}", 1) else ""


def _with_hints(text: str, language: str) -> str:
    grammar = words_of(language, "name_grammar")
    *parts, rest = grammar.HINT.split(text)  # some words, then the hints for them, and so on
    mended = []
    for words, hints in zip(parts[::2], parts[1::2], strict=True):
        for hint in grammar.BETWEEN_HINTS.split(hints):
            words = _with_letter(words, hint, language)
        mended.append(words)
    return " ".join([*mended, rest.strip()])


def _with_letter(name: str, hint: str, language: str) -> str:
    """The name with a letter that was hinted at, if only one place fits."""
    letter, where = words_of(language, "name_grammar").hinted(name, hint)
    places = list(re.finditer(where, name, re.IGNORECASE)) if where else []
    if len(places) != 1:
        return name
    start, end = places[0].span()
    rest: str = letter + name[end:]
    if name[start : start + 1].isupper():
        rest = rest[:1].upper() + rest[1:2].lower() + rest[2:]
    return name[:start] + rest


def _respelled(words: list[str], found: re.Match[str], language: str) -> list[str]:
    """The name so far, mended by the letters that follow it. Empty if they may be initials."""
    word = words_of(language, "name_grammar").spelled(found["letters"]).title()
    key, keys = _letters(word), [_letters(each) for each in words]
    surely = bool(found["told"]) or len(found["letters"]) > 3 * len(word)  # "J as in John"
    if not key or not (surely or key[2:] or (key[1:] and "." not in found["letters"])):
        return []
    # The letters may spell any word of the name, or several: "de la Cruz".
    runs = {
        "".join(keys[start:end]): (start, end)
        for start in range(len(keys))
        for end in range(start + 1, min(start + 4, len(keys)) + 1)
    }
    if key in runs and not word.isascii():
        return [_with_accents(each, word) if _letters(each) == key else each for each in words]
    started = (surely or key[2:]) and any(each[:-2].startswith(key) for each in keys)
    if key in runs or started:
        return words
    nearest = min(reversed(runs), key=lambda run: OSA.distance(run, key), default="")
    # After one word, a spelling that is only like it may be the surname: "Maria, G A R C I A".
    like = nearest[:1] == key[0] and (
        found["told"]
        or (words[1:] and nearest[-1] == key[-1] and OSA.normalized_distance(nearest, key) < 0.4)
    )
    if like or (nearest and _near(nearest, key, language)):
        start, end = runs[nearest]
        return [*words[:start], _with_accents(word, " ".join(words[start:end])), *words[end:]]
    last = found.end() == len(found.string)
    return [*words, word] if surely or (key[2:] and last) else []


def _with_accents(word: str, other: str) -> str:
    """The word, with any accent that another spelling has on the same letter. Few spell them."""
    if len(word) != len(other):
        return word
    return "".join(b if anyascii(b) == a else a for a, b in zip(word, other, strict=True))


def _letters(word: str) -> str:
    return name_key(word).replace(" ", "")


def _gives_surname(heard: str, booked_name: str, same: _Same, language: str) -> bool:
    if len(heard) > LONGEST_PHRASE:
        return False
    booked_name = unicodedata.normalize("NFC", booked_name)
    spellings = {booked_name, booked_name.lower().translate(_OLD_SPELLINGS)}
    readings = _readings(heard, language)
    return any(_names(words, booked, same, language) for booked in spellings for words in readings)


def _fold(name: str) -> str:
    return anyascii(name).lower().replace("'", "").replace("`", "")


def _words(folded: str, language: str) -> list[str]:
    """A name's words, less titles and suffixes. A hyphenated name is one word."""
    grammar = words_of(language, "name_grammar")
    bare = grammar.ASIDES.sub(" ", re.sub(r"\b(ph|m)\.d\b", r"\1d", folded))
    words = [word.replace("-", "") for word in re.findall("[a-z0-9]+(?:-[a-z0-9]+)*", bare)]
    while len(words) > 1 and words[0] in grammar.TITLES:
        del words[0]
    while words[1:] and (
        words[-1] in grammar.SUFFIXES or (words[-1] in grammar.DOUBTFUL and words[2:])
    ):
        del words[-1]
    return words


@lru_cache(maxsize=64)  # one name is tried on every booking of a night
def _readings(heard: str, language: str) -> list[list[str]]:
    """What the caller said: as it stands, as a clean name, and with spelled letters joined."""
    name, spoken = _fold(hear_name(heard, language)), words_of(language, "spelling").SPOKEN
    letters = " ".join(spoken.get(piece, piece) for piece in pieces(name, language))
    joined = re.sub(r"(?<=\b\w) (?=\w\b)", "", letters)
    said = [_fold(heard), name] + [joined] * (joined != letters)
    readings = [_words(each, language) for each in said]
    doubtful = words_of(language, "name_grammar").DOUBTFUL
    return readings + [words[:-1] for words in readings if words[1:] and words[-1] in doubtful]


def _names(heard: list[str], booked_name: str, same: _Same, language: str) -> bool:
    grammar = words_of(language, "name_grammar")
    booked, surnames = _surnames(booked_name, language)
    if not (booked and heard):  # a name of symbols alone has no sound, and matches nothing
        return False
    if heard == booked:
        return True
    is_choice = any(word in grammar.OR for word in heard[1:])
    # One word may be a first name: "Maria Lopez" opens a booking under Maria, but "Lopez" can't.
    if (
        len(booked) == 1
        and len(heard) <= 3
        and not is_choice
        and same(heard[0], booked[0], language)
    ):
        return True
    # A booking often has only the first of two surnames. The second would be a second guess.
    if first := next(filter(grammar.SURNAME.fullmatch, heard), None):
        heard = heard[: heard.index(first) + 1]
    strangers = 0
    for start, word in enumerate(heard):
        rest = "".join(heard[start:])
        if _alike(rest, "".join(booked), language) or any(
            same(rest, s, language) for s in surnames
        ):
            return True
        # One unknown first name may lead (Mike for Michael), but not a list of guesses.
        strangers += word not in booked
        if strangers > 1 or (word not in booked and grammar.PARTICLES.fullmatch(word)):
            break
    return False


@lru_cache(maxsize=8192)
def _surnames(name: str, language: str) -> tuple[list[str], set[str]]:
    """The booked name's words, and each run of them that is a surname, without spaces."""
    grammar, folded = words_of(language, "name_grammar"), _fold(name)
    words, suffixes = _words(folded, language), grammar.SUFFIXES | grammar.DOUBTFUL
    if name.strip() and unicodedata.east_asian_width(name.strip()[0]) == "W":
        # Chinese, Japanese and Korean names put the surname first, often with no space.
        first, *rest = name.split()
        return words, {_letters(first if rest else first[: 1 + (len(first) > 3)])}
    before, _, after = folded.partition(",")
    given = [word for word in _words(after, language) if word not in suffixes]
    family = _words(before, language)
    if family[1:] and (not given or words == family) and not grammar.SURNAME.fullmatch(family[0]):
        # First names lead. The last word is kept whatever it is, since it is all there is to give.
        family = family[len(grammar.FIRST_NAMES.match(" ".join(family[:-1]))[0].split()) :]
    # An initial or a suffix is no surname, so "Maria R." must be given whole.
    if not family or len(family[-1]) == 1 or family[-1] in suffixes:
        return words, set()
    # The first of two surnames can't always be told from a middle name, so that passes too.
    earlier = [n for n, word in enumerate(family[:-1]) if _is_surname(word, language)]
    sure = [n for n in earlier if grammar.SURNAME.fullmatch(family[n])]
    ends = {*sure, *earlier[-1:], len(family) - 1}
    runs = {"".join(family[start : end + 1]) for end in ends for start in range(end + 1)}
    for hyphenated in re.findall("[a-z]+(?:-[a-z]+)+", before):
        if hyphenated.replace("-", "") in family:
            runs |= {part for part in hyphenated.split("-") if _is_surname(part, language)}
    return words, runs


def _is_surname(word: str, language: str) -> bool:
    grammar = words_of(language, "name_grammar")
    return len(word) > 1 and not (
        word in grammar.TITLES or word in grammar.AND or grammar.PARTICLES.fullmatch(word)
    )
