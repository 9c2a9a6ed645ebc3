"""How a name sounds in English, closely enough to tell homophones from near misses.

Soundex and Metaphone drop vowels, so to them Cole is Kelly and Hall is Hill. These rules keep
the vowels, and write a long one as a capital.
"""

import re
from collections.abc import Callable
from functools import lru_cache

_SHUT = "(?![aeiouyAEIOUW])"  # no vowel follows
_RULES: tuple[tuple[str, str | Callable[[re.Match[str]], str]], ...] = (
    # Spellings that no rule explains.
    ("^nguyen$", "win"),
    ("^leigh$|^lea$", "lee"),
    ("^hugh(?:e(?=s))?", "hew"),
    ("^stuart$", "stewart"),
    ("^(?:sean|shawn)$", "shaun"),
    ("^khan$", "kahn"),
    ("^key(?=s?$)", "kee"),
    ("^bear$", "bare"),
    ("^brien$", "brian"),
    ("^cohen$", "coen"),
    ("^me[iy]er", "myer"),
    ("^stephen", "steven"),
    ("^thom", "tom"),
    ("^mac(?=[^aehiouky].{3})", "mc"),
    ("ould$", "ood"),
    ("eart", "art"),
    # Silent letters, and consonants with two spellings.
    ("^[kg]n", "n"),
    ("^wr", "r"),
    ("^wh", "w"),
    ("(?<=m)b$|(?<=m)p(?=s)|t(?=ch)|(?<=[^aeiou]a)h$|(?<=ng)h$", ""),
    ("ph", "f"),
    ("sch(?!o)", "sh"),
    ("dt", "tt"),
    ("ch(?=r)", "k"),
    ("ch", "C"),
    ("c(?=[eiy])|(?<=[aeiou])s(?=e$)", "S"),
    ("ge$", "je"),
    ("ck|cq", "kk"),
    ("[cq]", "k"),
    ("x+", "ks"),
    ("(?<=e)z$|(?<=t)z", "s"),
    # Long vowels.
    ("eigh|aigh", "A"),
    ("igh", "I"),
    ("(?<=[aeiouyAI])([^aeiouy]+)(?:ey|ie|ee|y|i)$", r"\1E"),
    ("^([^aeiouy]+)[iy](?=[^aeiouy](?:[eo]r|E|le|ons?)$)", r"\1I"),
    ("^([^aeiouy]+)i$", r"\1E"),
    ("^([^aeiouy]+)ye?$", r"\1I"),
    ("[ae]ye?$|ai|[ae]y(?![aeiou])|ae$", "A"),
    ("ee|ea|ei(?=[dlt])|ie(?!r$|$)", "E"),
    ("oo(?=re?$)|oa|oe$|(?<=[lnr])owe?$|(?<!o)o$|(?<!j)oh(?![aeiou])", "O"),
    ("oo|ew|ue$|u$", "U"),
    ("ou(?=ng)", "u"),
    ("ow(?=[nl])|ou(?=[nl]d?)", "W"),
    ("aw|au", "Q"),
    ("(?<=[^aeiou])y(?=the$)|(?<=[^aeiou])y(?![aeiou])", "i"),
    ("(?<=[^aeiou])([aeiou])([^aeiouwyAEIOU])e(?=s?$)", lambda m: m[1].upper() + m[2]),
    # A silent e, and vowels that are only murmured.
    ("(?<=[aeiouAEIOUWQ])([^aeiouAEIOUWQ]+)e$", r"\1"),
    (f"[eiu]r(?!r){_SHUT}", "R"),
    ("(?<=[aeiouAEIOUWQR])([^aeiouAEIOUWQR]+)or$", r"\1R"),
    ("(?<=[aeiouAEIOUWQR])([^aeiouAEIOUWQR]*(?:s|ll|m))[aeo]nn?$", r"\1N"),
    # A doubled consonant is said once, but keeps the vowel before it short: Mason, Masson.
    ("^([^aeiouAEIOUWQR]*[aou])(?=[^aeiouwyAEIOUWQRN][eiouERN][^aeiouAEIOU]*$)", r"\1:"),
    ("S(?!$)|(?<![AEIOUr])S", "s"),  # Mace is not Mays
    (r"([^aeiou])\1", r"\1"),
)


@lru_cache(maxsize=8192)
def sound(letters: str) -> str:
    """A key that two lower-case spellings share only if they are said alike."""
    for pattern, replacement in _RULES:
        letters = re.sub(pattern, replacement, letters)
    return letters


# The key by which a slip is forgiven. In English, no more is forgiven by sound than is accepted.
rough_sound = sound
