"""The words for letters said one at a time, and those that stand around a code."""

import re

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
# Letters whose names are said exactly alike: one that no code holds, and the one that it then is.
HOMOPHONES: dict[str, str] = {}

REWRITES = (
    (re.compile("'"), ""),
    (re.compile(r"\bx[ -]ray\b"), "xray"),
    # "Eight hundred five five five" is 800 555, where text2num would hear 805.
    (
        re.compile(
            r"(hundred|thousand)(?=[ -]+(?:one|two|three|four|five|six|seven|eight|nine)\b)"
        ),
        r"\1,",
    ),
)
# A letter, and a word that starts with it.
EXAMPLE = re.compile(r"\b([a-z]+),? (?:as in|as for|like in|like|for),? (?:the |an? )?([a-z]{2,})")
TIMES = {"double": 2, "triple": 3, "treble": 3}
# A name of W that may also be two other letters.
W = re.compile(r"\bdouble[ -]?(?:u|you)\b")
# In another system's number, which may hold one, "oh" is a zero unless it opens a sentence.
ZERO = re.compile(r"(?!^oh\W+(?:it|my|the|ye))\boh\b")
AROUND_A_CODE = re.compile(
    r"\b(?:(?:my |the )?(?:(?:confirmation|booking|reservation) )?(?:code|number)(?: is|s)?"
    r"|its|it is|thats|i think|(?:the )?letter|capital|upper ?case|lower ?case|dash|hyphen"
    r"|space|then|please|thanks|thank you|yes|yeah|ok|sure|um+|uh+|pound|hash"
    r"|^oh(?= its? | my | the | ye))\b"
)
