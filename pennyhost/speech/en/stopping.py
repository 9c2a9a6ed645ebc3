"""The ways of asking for no more texts. A full stop is a word wherever a clause ends."""

import re

_POLITE = (
    "please|pls|plz|kindly|just|now|ok|okay|no|yes|hi|hello|hey|sorry|thank you|thanks|thx|ty|"
    "i said|already|all|it|this|that|these|them|and|but|so|(?:can|could|will|would) (?:you|u)"
)
_STOP = r"s+t+o+p+(?:all)?|stp|un ?sub?s?c?ribe|unsub|opt ?out"
_KEYWORD = rf"{_STOP}|end|quit|revoke|remove"
_TEXTS = (
    r"(?:(?:booking|reservation) )?(?:texts|messages|reminders|updates)|subscription|"
    r"(?:te?xt|messag|msg|sms|remind|notif|alert|contact|communicat|spam)"
    r"(?:e|es|s|ed|ing|ming|er|ers|y|ying|ications?|ions?)?"
    r"(?! (?:my (?!phone|number)|(?:him|her|the)\b))|"
    r"(?:bother|harass|pester|bug)(?:g?ing)? (?:me|us)"
)
_BETWEEN = (
    "send|sending|me|us|my|the|these|this|those|all|any|anymore|more|your|of|with|from|to|be|ever|"
    "further|future|other|another|receive|receiving|getting|automated|automatic|confirmation|"
    "(?:call|calling|calls) (?:me )?(?:or|and)|fucking|damn|stupid|annoying|so many"
)
_NOT = "dont|do not|never|no longer|not"
_ENDING = (
    rf"{_STOP}|quit|cease|end|cancel|discontinue|disable|halt|revoke|(?:turn|switch|shut) off|"
    "no more|no further|enough|(?:remove|take|opt) (?:me|us|my number|this number)(?: off| out)?|"
    rf"(?:{_NOT}) (?:want|wanna|wish|need|consent)(?: to get| you)?|want out|no need (?:to|for)|"
    "(?:rather|prefer|mind)(?: you)? (?:not|didnt)(?: (?:to )?get)?|dont|do not|"
    "you stopped|(?:you|please) not|done with|sick of|tired of|(?:removed|taken off|opted out)|"
    r"never(?= (?:te?xt|message|contact|send)\b)"
)
_LIST = (
    r"(?:your|this|the|all|any|ur)(?: (?:text|mail|messag|contact|market|sms|phone)\w*)? "
    "(?:lists?|system|database|records|contacts)"
)
_CLAUSE = rf"(?:^|(?<=\. ))(?:(?:{_POLITE}) ){{0,6}}"
_END = rf"(?: (?:{_POLITE}|anymore)){{0,3}}(?= \.|$)"

BARE = re.compile(rf"(?:(?:{_POLITE}|\.) )*(?:{_KEYWORD})(?: (?:{_POLITE}|{_KEYWORD}|me|\.))*")
_ASKS = [
    # "Stop" leads a sentence, and is not "stop by" or "stop the booking".
    rf"{_CLAUSE}s+t+o+p+(?:all)?"
    r"(?! (?:by|in|over|at|off|on|for|a?round|past|the|my|our|an?|sign|light|and|to|\w+ing)\b)",
    "(?:please|pls|off and|said|make (?:it|them)|(?:you|this|these|them|id like) to|"
    rf"you (?:can|should)) stop{_END}",
    rf"(?:stop|dont|do not) (?:send|sending|write|writing|getting|receiving)"
    rf"(?: (?:{_BETWEEN}|them|stuff|things|anything|else|again)){{0,4}}{_END}",
    rf"(?:{_ENDING})(?: (?:{_BETWEEN})){{0,6}} (?:{_TEXTS})",
    rf"(?:no more of|enough of|(?:{_NOT}) want(?: any more of)?) these{_END}",
    rf"(?:{_TEXTS}) (?:(?:need|needs|have|has) to|to|must|should) (?:stop|end)(?! (?:by|in|at)\b)",
    rf"(?:turn|switch|shut) (?:these|(?:(?:{_BETWEEN}) ){{0,2}}(?:{_TEXTS})) off",
    r"un ?subscribe|opt(?:ing)? (?:me |us )?out(?! of)",
    rf"(?:remove|take|delete|get) (?:me|us|(?:my|this) (?:phone )?number) (?:off|from)(?: of)? "
    rf"{_LIST}",
    rf"(?:remove|delete|lose|block|take) (?:me|(?:my|this) (?:phone )?number)(?: off)?{_END}",
    r"(?:delete|lose|block) (?:my|this) (?:phone )?number",
    r"leave (?:me|us) alone|(?:revoke|withdraw) (?:my )?consent",
    rf"(?:{_NOT}) (?:want|wish) to hear from you",
    rf"{_CLAUSE}(?:no (?:texts|texting|text messages|sms|reminders)|go away){_END}",
    rf"^(?:(?:{_POLITE}|\.) ){{0,6}}(?:(?:you (?:have|got)|youve got|this is) (?:the |a )?)?"
    rf"(?:wrong number|no more|enough)(?: (?:{_POLITE}|\.)){{0,6}}$",
]
REQUEST = re.compile(rf"\b(?:{'|'.join(_ASKS)})\b")
# A phone quotes our own text when its owner reacts to it, and "don't stop" is no request.
NO_REQUEST = re.compile(
    r"(?<=.)reply stop to opt out|(?<=\. )you will get no more texts from us"
    r"|(?<=. )we can send no more texts today"
    r"|\b(?:dont|do not|never|not|didnt|did not)(?: (?:want|mean|meant|you|them|to|ever)){0,4}"
    rf" (?:{_STOP}|cancel|end|turn off|remove|take|delete)\b"
)
