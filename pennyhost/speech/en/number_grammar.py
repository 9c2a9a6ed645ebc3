"""The words that callers put in and around a phone number."""

import re

# Words for a digit or a sign, besides the plain numbers.
SIGNS = {"oh": "0", "o": "0", "plus": "+"}
AROUND = frozenset(
    re.findall(
        r"\w+",
        "you can call text reach me us back at on my the is its it thats number phone cell mobile"
        " area country code dash hyphen dot and then please thanks yes yeah ok okay sure um uh just"
        " use fine good best works will do same",
    )
)
THIS_NUMBER = re.compile(
    r"\b(?:(?:this|(?:my )?current) (?:same )?(?:(?:cell |mobile |phone )*number|1|phone|line|cell)"
    r"|(?:number|1|phone) (?:that )?(?:im|i am|i|we are|were) (?:(?:calling|called|ringing)"
    r"(?: you)? (?:from|on|with)|on|using)(?: right)?(?: now)?"
    r"|same (?:number|1)|(?:my )?caller id|my number$|here)\b"
)
# A free number's 800, which runs into the digits after it.
FREEPHONE = re.compile(r"\beight hundred\b")
