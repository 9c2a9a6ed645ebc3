"""How callers speak of what they are after, in English. The patterns read lower-case ASCII."""

_IT = r"(?:\W*$|\s*[,.!?]| (?:it|that|us|for|on|please|\w*(?:day|night|morrow))\b)"
_BOOKING = r" (?:\S+ ){0,3}(?:booking|reservation|table)"

SIGNS = {
    "leave_waitlist": r"\b(off|leave|leaving|remove|cancel\w*)\b.{0,30}wait(ing)? ?list",
    "cancel": rf"\bcancel(l?ing|l?ation)?({_IT}|{_BOOKING})",
    "late": r"(?<!too )\b(late|delayed|running behind)\b",
    "change": r"\b(change|changing|move|modify|reschedule|push|switch|make it)\b",
    "check": r"\b(check|confirm|what time)\b",
    "denial": r"(n't|\bdont|\bnot|\bnever|\bno need|\bdid|\bwhy)\b( \w+){0,3}"
    r" (cancel|chang|mov|late)|\b(still (want|coming)|after all|never ?mind)\b",
    "another": r"\b(other|another|different|second|existing|old|previous)"
    r" (one|booking|reservation)",
    "no code": r"(\bno|n'?t (have|got|get|know|remember|find)|never (got|had)|lost|forgot)"
    r"( \w+){0,2} (code|confirmation)",
    "both": r"\b(in case|as well|back ?up|fall ?back|meantime|meanwhile)\b",
    "texts": r"\btext",
    "text me": r"\b(text (it |that )?(to )?(me|us)|(send|get) (me |us )?a text)"
    r"(\s*([,.?!]|$)| (that|it|please|with|(the|a|my) (confirmation|details|code))\b)",
    "no text": r"(n't|\bnot?|\bnever)\b( \w+){0,3} text|landline|cell|mobile|menu|link",
    "allergy": r"allerg(y|ic|ies)|anaphyla|epi-?pen|co?eliac|intoleran",
    "wheelchair": r"wheelchair\b(?! access)",
    "sooner day": r"^(oh,? |um,? )?(the )?(this( coming)?|coming|first|earlier|sooner|nearer)"
    r"( one| week)?(,? please)?$",
    "later day": r"^(oh,? |um,? )?(the )?((other|second|later|latter|following)( one| week)?"
    r"|(one |week )?after( that| this( one)?)?|(one )?next week)(,? please)?$",
    # Anything beside a question or a dismissal: a second thing, an assent, a value, an errand.
    "more": r"\d|\w\W+(and|also)\b|\b(plus|too|but|then|instead|yes|yeah|yep|sure|go ahead|table"
    r"|book|reserve|(a|new|another) (reservation|booking)|party|people|of us|two|three|four|five"
    r"|six|seven|eight|nine|ten|eleven|twelve|(for|at) one|noon|midnight|earlier|later|different"
    r"|make it|running|(?<!open )(?<!how )late|wait ?list|message|text|send|tell (the|them)|note"
    r"|person|human|some(one|body)|manager|staff|speak|talk|transfer|bye|goodbye)\b"
    r"|(?<!n't )(?<!dont )(?<!not )\b(cancel(?!e)|chang|mov(e\b|ing)|resched|switch|push)",
}
# Each of these is the whole of what was said.
SIGNS |= {
    pick: rf"^(\w+'?\w*,? ){{0,3}}?the {pick} (one|option|time)(,? please| is fine| works)?$"
    for pick in ("first", "second", "third", "last", "earliest", "latest")
}
