"""Letters and digits said one at a time: "K as in kite", "kilo", "double four"."""

import re

from pennyhost.speech.grammars import words_of
from pennyhost.speech.words import in_digits, rewritten


def pieces(text: str, language: str) -> list[str]:
    """Plain text as runs of letters and digits, with examples dropped and doubles written out."""
    spelling = words_of(language, "spelling")

    def without_example(found: re.Match[str]) -> str:
        # Where letter and example disagree, one was misheard: leave both to be asked again.
        return found[1] if spelling.SPOKEN.get(found[1], found[1]) == found[2][0] else found[0]

    text = rewritten(text, spelling.REWRITES)
    text = spelling.EXAMPLE.sub(without_example, in_digits(text, language))
    words, times = [], 1
    for word in re.findall("[a-z0-9]+", text):
        if word in spelling.TIMES and times == 1:
            times = spelling.TIMES[word]
            continue
        # "Double 47" is 4, 4, 7.
        words += [word if word in spelling.SPOKEN else word[0]] * (times - 1) + [word]
        times = 1
    return words if times == 1 else [*words, word]
