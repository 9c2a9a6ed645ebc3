"""The words that a model sends for an argument when it has nothing to send."""

import re

_WHOSE = "(?:(?:the|a|your|their|caller|customer|guest|user|client)s? )*"
_DETAIL = (
    f"{_WHOSE}(?:(?:first|last|full|phone|callback|confirmation|reservation|booking) )?"
    "(?:name|surname|date|day|time|party size|size|number|phone|code|note|message|value|text|input"
    "|answer|data|info|information|details?)"
)
_TOLD = (
    "(?:provided|given|specified|stated|mentioned|said|supplied|known|set|available|applicable"
    "|collected|entered|defined|determined|confirmed|decided|disclosed|needed|required|changed)"
)
_NOTHING = (
    "null|nil|nan|none|nothing|undefined|unknown|unspecified|unstated|unnamed|unset|unavailable"
    "|empty|missing|blank|void|omit|omitted|default|placeholder|string|str|optional|required"
    "|false|true|n ?a|tbd|tba|tbc|todo|x{3,}|unchanged|anonymous|pending|not sure|(?:i )?dont know"
    f"|(?:not|not yet|to be|none|nothing) {_TOLD}(?: yet)?(?: by {_WHOSE}\\w+)?"
    "|no changes?|(?:keep |the |keep the )?(?:same|current|existing|original)(?: as before)?|as is"
)
FILLER = re.compile(
    # "Same number" is the caller's own, and "phone" is something to ask about.
    "(?!(?:the )?(?:(?:same|current) )?(?:phone|number|phone number)$)(?:"
    f"(?:{_DETAIL} (?:is |was )?)?(?:{_NOTHING})(?: {_DETAIL})?"
    f"|(?:no |insert |enter )?{_DETAIL}(?: {_TOLD}| here| yet)?"
    "|(?:the |unknown |unnamed |anonymous )?(?:caller|customer|user|guest))"
)
# Written just so, these are names. A program writes "NaN", "NA" or "nil".
NAMES = frozenset({"Nan", "Na", "Nil", "Day", "Blank", "True"})
