"""Letters and digits said one at a time: "K as in kite", "kilo", "double four"."""

import re

from pennyhost.speech.words import in_digits

# Words that stand for their own first letter, and then those that stand for another character.
_INITIALS = (
    "alpha alfa ay aye bravo bee be charlie cee delta dee echo ee foxtrot golf gee hotel haitch"
    " india juliet juliett juliette jay kilo kay lima mike november oscar oh papa pee pea quebec"
    " queue romeo sierra tango tee tea uniform victor vee whiskey whisky xray yankee zulu zee zed"
)
_OTHERS = (
    "see=c sea=c ef=f eff=f aitch=h eye=i el=l ell=l em=m en=n cue=q are=r ar=r ess=s you=u ex=x"
    " why=y wye=y tree=3 for=4 fore=4 niner=9"
)
SPOKEN = {word: word[0] for word in _INITIALS.split()} | dict(re.findall(r"(\w+)=(\w)", _OTHERS))
# Words that a recogniser writes for a letter. They count as one only where nothing else fits.
SLIPS = {"and": "n", "an": "n", "the": "d", "am": "m", "okay": "k", "age": "h"}
# Characters of a code that a phone line confuses.
SOUND_ALIKE = ("CDEPTV3", "MN", "AHJK", "FX", "QUW")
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
