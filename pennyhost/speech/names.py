"""The name in a caller's words, and whether it is the one on the booking."""

import re
import unicodedata
from collections.abc import Callable

from anyascii import anyascii
from rapidfuzz.distance import OSA

from pennyhost.speech.en.name_grammar import AROUND, HINT, SPELLING, spelled, with_letter
from pennyhost.speech.en.sounds import sound
from pennyhost.speech.en.spelling import SPOKEN, pieces
from pennyhost.speech.words import LONGEST_PHRASE

_TITLES = frozenset({"mr", "mrs", "ms", "miss", "mx", "mister", "dr", "doctor", "prof", "rev"})
_SUFFIXES = frozenset({"jr", "sr", "jnr", "snr", "ii", "iii", "iv", "esq", "phd", "md", "dds"})
# These are suffixes or surnames: "James Park Senior", but "John Senior".
_DOUBTFUL = frozenset({"junior", "senior", "v"})
_PARTICLES = re.compile(
    "d[aeiou]?|d[aeo]s|de[lnr]|della|l[aeo]s?|v[ao]n|te[nr]|[ae]l|bin|binti|ibn|ma?c|st|saint|o|y"
)
_AROUND_A_NAME = re.compile(
    r"\([^()]*\)|^\W*(?:(?:party|table) (?:of|for) \w+\W+(?=\w))?(?:the (?=\w))?"
    r"|(?<=\w)[ ,]+(?:(?:party|family|group|table)(?: (?:of|for) \w+)?"
    r"|(?:the )?(?:second|third|fourth|2nd|3rd|4th))\W*$"
)
_OLD_SPELLINGS = str.maketrans({"ä": "ae", "ö": "oe", "ü": "ue", "ø": "oe", "å": "aa"})


def name_key(name: str) -> str:
    """The name as lower-case ASCII words, for comparing and searching."""
    return " ".join(re.findall("[a-z0-9]+", _fold(name)))


# "S-E-A-N, K-E-A-R-N-E-Y": the hyphens show where each word ends.
_WORDS_SPELLED = re.compile(r"(?i)[a-z](-[a-z])+(,? [a-z](-[a-z])+)+\.?")


def hear_name(text: str) -> str:
    """The name, without "it's under" or "please". A spelling mends the word that it spells."""
    if len(text) > LONGEST_PHRASE:
        return text
    text = AROUND.sub("", " ".join(text.split()))
    if _WORDS_SPELLED.fullmatch(text):
        return text.replace("-", "").replace(",", "").rstrip(".").title()
    *hinted, rest = HINT.split(text)  # some words, then the letter hinted for them, and so on
    text = " ".join([*map(with_letter, hinted[::2], hinted[1::2]), rest.strip()])
    name, start = "", 0
    for found in SPELLING.finditer(text):
        name, start = name + text[start : found.start()], found.end("letters")
        if respelled := _respelled(name.split(), found):
            # A comma left here would make "Ida, I D A, Voss" a surname and a first name.
            name, start = " ".join(respelled) + " ", found.end()
        else:
            name += text[found.start() : start]
    # A full stop belongs to the name only after an initial or a short form, such as "Jr."
    return re.sub(r"(?<=\w{4})\.$", "", " ".join((name + text[start:]).split()))


def corrected_name(old: str | None, text: str) -> str:
    """One word that is spelled, or is like one of the old name's, mends only that word."""
    name, words = hear_name(text), (old or "").split()
    if len(words) < 2 or name in words:
        return name
    if name.split()[1:] == words[:1]:  # "No, Nguyen. Sean."
        return f"{words[0]} {name.split()[0]}"
    key = _letters(name)
    nearest = min(words, key=lambda word: OSA.normalized_distance(_letters(word), key))
    spelt_like = SPELLING.search(text) and _letters(nearest)[:1] == key[:1]
    if " " in name or not (spelt_like or OSA.normalized_distance(_letters(nearest), key) < 1 / 3):
        return name
    return " ".join(name if word == nearest else word for word in words)


def surname_matches(heard: str, booked_name: str) -> bool:
    """Whether the caller gave one of the booking's surnames, alone or in a full name."""
    return _gives_surname(heard, booked_name, _alike)


def surname_is_near(heard: str, booked_name: str) -> bool:
    """The same, but forgiving a misheard letter. This joins some different names: Hall and Hill."""
    return _gives_surname(heard, booked_name, _near)


def _alike(heard: str, written: str) -> bool:
    return sound(heard) == sound(written)


def _near(heard: str, written: str) -> bool:
    slips = min(min(len(heard), len(written)) // 4, 2)
    return _alike(heard, written) or OSA.distance(heard, written) <= slips


def _respelled(words: list[str], found: re.Match[str]) -> list[str]:
    """The name so far, mended by the letters that follow it. Empty if they may be initials."""
    word, keys = spelled(found["letters"]), [_letters(each) for each in words]
    key = _letters(word)
    surely = bool(found["told"]) or len(found["letters"]) > 3 * len(word)  # "J as in John"
    if not key or not (surely or key[2:] or (key[1:] and "." not in found["letters"])):
        return []
    # The letters may spell any word of the name, or several: "de la Cruz".
    runs = {
        "".join(keys[start:end]): (start, end)
        for start in range(len(keys))
        for end in range(start + 1, min(start + 4, len(keys)) + 1)
    }
    started = (surely or key[2:]) and any(each[:-2].startswith(key) for each in keys)
    if key in runs or started:
        return words
    nearest = min(reversed(runs), key=lambda run: OSA.distance(run, key), default="")
    # After one word, a spelling that is only like it may be the surname: "Maria, G A R C I A".
    like = nearest[:1] == key[0] and (
        found["told"]
        or (words[1:] and nearest[-1] == key[-1] and OSA.normalized_distance(nearest, key) < 0.4)
    )
    if like or _near(nearest, key):
        start, end = runs[nearest]
        return [*words[:start], word.title(), *words[end:]]
    last = found.end() == len(found.string)
    return [*words, word.title()] if surely or (key[2:] and last) else []


def _letters(word: str) -> str:
    return name_key(word).replace(" ", "")


def _gives_surname(heard: str, booked_name: str, same: Callable[[str, str], bool]) -> bool:
    if len(heard) > LONGEST_PHRASE:
        return False
    booked_name = unicodedata.normalize("NFC", booked_name)
    spellings = {booked_name, booked_name.lower().translate(_OLD_SPELLINGS)}
    readings = _readings(heard)
    return any(_names(words, booked, same) for booked in spellings for words in readings)


def _fold(name: str) -> str:
    return anyascii(name).lower().replace("'", "").replace("`", "")


def _words(folded: str) -> list[str]:
    """A name's words, less titles and suffixes. A hyphenated name is one word."""
    bare = _AROUND_A_NAME.sub(" ", re.sub(r"\b(ph|m)\.d\b", r"\1d", folded))
    words = [word.replace("-", "") for word in re.findall("[a-z0-9]+(?:-[a-z0-9]+)*", bare)]
    while len(words) > 1 and words[0] in _TITLES:
        del words[0]
    while len(words) > 1 and (words[-1] in _SUFFIXES or (words[-1] in _DOUBTFUL and words[2:])):
        del words[-1]
    return words


def _readings(heard: str) -> list[list[str]]:
    """What the caller said: as it stands, as a clean name, and with spelled letters joined."""
    name = _fold(hear_name(heard))
    letters = " ".join(SPOKEN.get(piece, piece) for piece in pieces(name))
    joined = re.sub(r"(?<=\b\w) (?=\w\b)", "", letters)
    readings = [_words(_fold(heard)), _words(name)] + [_words(joined)] * (joined != letters)
    return readings + [words[:-1] for words in readings if words[1:] and words[-1] in _DOUBTFUL]


def _names(heard: list[str], booked_name: str, same: Callable[[str, str], bool]) -> bool:
    booked, surnames = _surnames(booked_name)
    if not (booked and heard):  # a name of symbols alone has no sound, and matches nothing
        return False
    # One word may be a first name: "Maria Lopez" opens a booking under Maria, but "Lopez" can't.
    if len(booked) == 1 and len(heard) <= 3 and "or" not in heard and same(heard[0], booked[0]):
        return True
    strangers = 0
    for start, word in enumerate(heard):
        rest = "".join(heard[start:])
        if _alike(rest, "".join(booked)) or any(same(rest, surname) for surname in surnames):
            return True
        # One unknown first name may lead (Mike for Michael), but not a list of guesses.
        strangers += word not in booked
        if strangers > 1 or (word not in booked and _PARTICLES.fullmatch(word)):
            break
    return False


def _surnames(name: str) -> tuple[list[str], set[str]]:
    """The booked name's words, and each run of them that is a surname, without spaces."""
    folded = _fold(name)
    words = _words(folded)
    if name.strip() and unicodedata.east_asian_width(name.strip()[0]) == "W":
        # Chinese, Japanese and Korean names put the surname first, often with no space.
        first, *rest = name.split()
        return words, {"".join(_words(_fold(first if rest else first[: 1 + (len(first) > 3)])))}
    before, _, after = folded.partition(",")
    given = [word for word in _words(after) if word not in _SUFFIXES | _DOUBTFUL]
    family = _words(before)
    if not given or words == family:  # the first name leads, unless it is the only one
        family = family[1:] or family
    # An initial or a suffix is no surname, so "Maria R." must be given whole.
    if not family or len(family[-1]) == 1 or family[-1] in _DOUBTFUL | _SUFFIXES:
        return words, set()
    # The first of two surnames can't be told from a middle name, so that passes too.
    earlier = [n for n, word in enumerate(family[:-1]) if _is_surname(word)]
    ends = (*earlier[-1:], len(family) - 1)
    runs = {"".join(family[start : end + 1]) for end in ends for start in range(end + 1)}
    for hyphenated in re.findall("[a-z]+(?:-[a-z]+)+", before):
        if hyphenated.replace("-", "") in family:
            runs |= set(filter(_is_surname, hyphenated.split("-")))
    return words, runs


def _is_surname(word: str) -> bool:
    return len(word) > 1 and word not in {*_TITLES, "and"} and not _PARTICLES.fullmatch(word)
