"""The words for letters said one at a time, and those that stand around a code."""

import re

from pennyhost.speech.en import spelling as english
from pennyhost.speech.words import any_of

# Each region's names, and the words that a recogniser writes for them.
_NAMES = dict(
    re.findall(
        r"(\w+)=(\w)",
        "be=b ce=c se=c de=d efe=f ge=g je=g hache=h ache=h jota=j ka=k ca=k ele=l eme=m ene=n pe=p"
        " cu=q ku=q qu=q ere=r erre=r ese=s te=t ve=v uve=v ube=v equis=x ekis=x ye=y lle=y"
        " zeta=z ceta=z seta=z",
    )
)
SPOKEN = english.SPOKEN | _NAMES
# Words that a recogniser writes for a letter. They count as one only where nothing else fits.
SLIPS = english.SLIPS | {"y": "y", "eh": "e", "he": "e", "ah": "a", "ha": "a"}
# Characters of a code that a phone line confuses.
SOUND_ALIKE = ("CDEPTV", "FMN", "AK", "QU", "UVW", "36", "67")
# Letters whose names are said exactly alike: one that no code holds, and the one that it then is.
HOMOPHONES = {"b": "v"}

_DIGITS = "cero|uno|dos|tres|cuatro|cinco|seis|siete|ocho|nueve"
REWRITES = (
    *english.REWRITES,
    # Only what follows "be" or "ve" tells which it is. "Bravo" is a B that can't be taken for a V.
    (re.compile(r"\b[bv]e? (?:(?:grande|larga|alta|labial)\b|de b(?!e\b)[a-z]+)"), "bravo"),
    (re.compile(r"\b[bv]e? (?:(?:corta|chica|baja|pequena|chiquita)\b|de v(?!e)[a-z]+)"), "uve"),
    (re.compile(r"\b[iy] ?griega\b"), "ye"),
    (re.compile(r"\b(?:x|equis) de mexico\b"), "equis"),
    (re.compile(r"\b[iy] latina\b"), "i"),
    (re.compile(rf"\bdos (?:veces (?:el )?({_DIGITS})|({_DIGITS})e?s)\b"), r"doble \1\2,"),
    (re.compile(rf"\btres (?:veces (?:el )?({_DIGITS})|({_DIGITS})e?s)\b"), r"triple \1\2,"),
)
# A letter, and a word that starts with it. "E de eme" is three letters.
EXAMPLE = re.compile(
    r"\b([a-z]+),? (?:de|como(?: en| de)?|as in|as for|like in|like|for) (?:the |la |el |una? )?"
    rf"(?!(?:{any_of(_NAMES)}|doble|triple)\b)([a-z]{{3,}})\b"
)
TIMES = english.TIMES | {"doble": 2}
# A name of W that may also be two other letters, or one before a double: "ve, doble cuatro".
_U = "(?:u|u?[bv]e|v)"
W = re.compile(rf"\b(?:doble ?{_U}|{_U} doble(?! {_U}\b))\b|{english.W.pattern}")
ZERO = english.ZERO
AROUND_A_CODE = re.compile(
    r"\b(?:(?:mi |el |la )?(?:codigo|numero|clave|folio|localizador)"
    r"(?: de (?:la |mi )?(?:confirmacion|reserva|reservacion))?|es|son|seria|era|creo que|tengo"
    r"|me dieron|(?:mi|la) reserva|(?:empieza|termina) (?:con|en)|y es|e+h+m+|e+hh+|e?mmm+"
    r"|dice|aqui|(?:la )?letra|mayusculas?|minusculas?|guion|raya|espacio|(?:y )?(?:luego|despues)"
    r"|(?:y )?al final|por favor|(?:muchas )?gracias|si|claro|bueno|pues|este|vale|mire|a ver"
    rf"|el|la|una?|gato|numeral|almohadilla)\b|{english.AROUND_A_CODE.pattern}"
)
