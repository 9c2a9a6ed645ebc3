"""Letters and digits said one at a time: "K as in kite", "kilo", "double four"."""

import re

from pennyhost.speech.words import in_digits

SPOKEN = {
    word: character
    for character, words in {
        "a": "alpha alfa ay aye",
        "b": "bravo bee be",
        "c": "charlie see sea cee",
        "d": "delta dee",
        "e": "echo ee",
        "f": "foxtrot ef eff",
        "g": "golf gee",
        "h": "hotel aitch haitch",
        "i": "india eye",
        "j": "juliet juliett juliette jay",
        "k": "kilo kay",
        "l": "lima el ell",
        "m": "mike em",
        "n": "november en",
        "o": "oscar oh",
        "p": "papa pee pea",
        "q": "quebec cue queue",
        "r": "romeo are ar",
        "s": "sierra ess",
        "t": "tango tee tea",
        "u": "uniform you",
        "v": "victor vee",
        "w": "whiskey whisky",
        "x": "xray ex",
        "y": "yankee why wye",
        "z": "zulu zee zed",
        "3": "tree",
        "4": "for fore",
        "9": "niner",
    }.items()
    for word in words.split()
}
_TIMES = {"double": 2, "triple": 3, "treble": 3}
_EXAMPLE = re.compile(r"\b([a-z]+),? (?:as in|as for|like in|like|for),? (?:the |an? )?([a-z]{2,})")
# "Eight hundred five five five" is 800 555, where text2num would hear 805.
_ROUND = re.compile(
    r"(hundred|thousand)(?=[ -]+(?:one|two|three|four|five|six|seven|eight|nine)\b)"
)


def pieces(text: str) -> list[str]:
    """Plain text as runs of letters and digits, with examples dropped and doubles written out."""
    text = in_digits(_ROUND.sub(r"\1,", re.sub(r"\bx[ -]ray\b", "xray", text.replace("'", ""))))
    words, times = [], 1
    for word in re.findall("[a-z0-9]+", _EXAMPLE.sub(_letter, text)):
        if word in _TIMES and times == 1:
            times = _TIMES[word]
            continue
        # "Double 47" is 4, 4, 7.
        words += [word if word in SPOKEN else word[0]] * (times - 1) + [word]
        times = 1
    return words if times == 1 else [*words, "double"]


def _letter(example: re.Match[str]) -> str:
    letter, word = SPOKEN.get(example[1], example[1]), example[2]
    # Where letter and example disagree, one was misheard: leave both to be asked again.
    return letter if letter == word[0] else example[0]
