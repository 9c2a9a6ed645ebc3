"""How a model says that a thing is done, or offers to do it, in English."""

_HAVE = r"\b(?:i|we)(?:'ve| have)? (?:\w+ly |now |just |also |already |gone ahead and )?"
_IS = r"(?:\bis|\bare|'re|'s|\bwas|\bbeen)(?: now| all| already| \w+ly)? "
_TABLE = r"(table|reservation|booking|spot)"
_REQUEST = r"(allerg|request|wheelchair|high ?chair|birthday|anniversary|diet|gluten|vegan)"
CLAIMS = {
    "booked": rf"({_HAVE}|{_IS})(booked|reserved)\b|{_HAVE}(made|confirmed|secured) (a|the|your) "
    rf"{_TABLE}|\b{_TABLE}\b.*{_IS}(confirmed|made|set|secured|complete|finali[sz]ed)\b"
    rf"|\byou('re| are) (all set|confirmed)\b|{_HAVE}(got|put|have) you (down|in|booked)\b"
    rf"|\b(it|that|everything)( has)? ?{_IS}confirmed"
    rf"|^{_TABLE} confirmed|\bconfirmation (code|number) is\b",
    "changed": rf"({_HAVE}|{_IS})(changed|moved|updated|rescheduled|modified|switched)\b"
    rf"|\bchange\b.*{_IS}(confirmed|made|complete)\b",
    "cancelled": rf"({_HAVE}|{_IS})cancell?ed\b"
    rf"|\bcancell?ation\b.*{_IS}(confirmed|complete|processed)\b",
    "message": rf"{_HAVE}(saved|left|passed|taken|recorded|sent|noted)\b.*\bmessage"
    rf"|\bmessage\b.*{_IS}(saved|left|recorded|passed|noted)",
    "waitlist": rf"({_HAVE}(added|put|placed)|{_IS}(added|on))\b.*\bwait(ing)? ?list",
    "text": rf"{_HAVE}(texted|sent\b.*\b(text|sms|confirmation))\b|\b(text|sms)\b.*{_IS}sent",
    "note": rf"{_HAVE}(noted|made a note|added)\b.*{_REQUEST}|{_REQUEST}.*{_IS}noted",
}
# These take a claim back only if they come before its end: "it's booked, if that suits" is one.
HEDGE = (
    r"n't\b|\b(not|no(?! problem| worries|,)|nothing|if|once|until|when|whether|fully|unable)\b"
    r"|^(is|are|was|has|have|do|did|which|what)\b"
)

_SHALL_I = r"\b((shall|should|can|may) i|(like|want)( me)? to) (go ahead and )?"
OFFERS = {
    "booked": rf"{_SHALL_I}(book|reserve|confirm|proceed)\b",
    "changed": rf"{_SHALL_I}(change|move)\b",
    "cancelled": rf"{_SHALL_I}cancel\b",
}
