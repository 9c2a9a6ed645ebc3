"""How Spanish text is made ready for a grammar. `words.py` applies these, in this order.

The text has no accents by now. "Un", "una", "cuarto" and the ordinals stay words, since they are
seldom counts; but "uno" and "la una" are 1.
"""

import re

from pennyhost.speech.en import tidying as english

MIXED_IN = ("en",)

REWRITES = (
    (re.compile(r"\b(?:(p)e|(a)) eme\b"), r"\1\2m"),
    *english.REWRITES,
    (re.compile(r"\b1\.?(?:e?ro|o|deg)\b"), "primero"),
    (re.compile(r"\b1\.?er\b"), "primer"),
    (re.compile(r"(?<=\d)\.?(?:[dtmvn]?o|e?ro|er|deg)\b(?! ?(?:\d|las?\b|clock))"), ""),
    (re.compile(r"\b1/2 h(?:ora)?\b"), "media hora"),
    (re.compile(r"\b([13])/4 (?:de )?h(?:ora)?\b"), r"\1 cuartos de hora"),
    (re.compile(r"\balas\b"), "a las"),
    (re.compile(r"\bmedio dia\b"), "mediodia"),
    (re.compile(r"\bmedia noche\b"), "medianoche"),
    (re.compile(r"\b(\d\d?) ?h ?([0-5]\d)\b"), r"\1:\2"),
)

_UNITS = "uno|dos|tres|cuatro|cinco|seis|siete|ocho|nueve"
_TENS = "treinta|cuarenta|cincuenta|sesenta|setenta|ochenta|noventa"
_CARDINAL = (
    f"(?:{_TENS})(?: y (?:{_UNITS}))?|cero|{_UNITS}|diez|once|doce|trece|catorce|quince|veinte"
    r"|(?:dieci|veinti)\w+|cien|(?:dos|tres|cuatro|seis|sete|ocho|nove)?cient[oa]s?|quinientos|mil"
)
_ENGLISH = (
    "zero|one|two|three|four|five|six|seven|eight|nine|ten|eleven|twelve|[a-z]+teen(?:th)?|hundred"
    "|(?:twen|thir|for|fif|six|seven|eigh|nine)t(?:y|ieth)|thousand|first|second|third"
    "|(?:four|fif|six|seven|eigh|nin|ten|eleven|twelf)th"
)
_AFTER_AN_HOUR = (
    rf"(?:y |menos |con )?(?:media|cuarto|diez|quince|veint\w+|{_TENS}|\d\d)|(?:y|menos) cinco"
    "|de la (?:tarde|manana|madrugada)|del mediodia|[ap]m|en punto"
)
NUMBER_REWRITES = (
    *english.NUMBER_REWRITES,
    (re.compile(r"\b(?:(?<=\bla )|(?<=\blas )|(?<=nta y ))una?\b"), "uno"),
    (re.compile(rf"\buna(?= (?:{_AFTER_AN_HOUR})\b)"), "uno"),
    (re.compile(r"(?<!las )(?<!entre )\bdiez y (?=(?:seis|siete|ocho|nueve)\b)"), "dieci"),
    (re.compile(rf"\b(?:veinte y |veinti |v[ei]nti ?|beinti)(?=(?:{_UNITS})\b)"), "veinti"),
    # text2num knows these only with their accents.
    (re.compile(r"\bveintiuna?\b"), "veintiuno"),
    (re.compile(r"\bveintidos\b"), "veintidós"),
    (re.compile(r"\bveintitres\b"), "veintitrés"),
    # "Entre siete treinta y ocho" does not start at 7:38.
    (re.compile(rf"\b(entre (?:las? )?\w+ (?:y )?(?:{_TENS})) y (?!\w+ y )"), r"\1, y "),
)
NUMBERS = {
    "es": re.compile(rf"\b(?:{_CARDINAL})\b(?: (?:{_CARDINAL})\b)*"),
    "en": re.compile(rf"\b(?:{_ENGLISH})\b(?: (?:{_ENGLISH})\b)*"),
}
WORD = english.WORD
# "Mar" may be martes or marzo.
SPELLINGS = {short: word for short, word in english.SPELLINGS.items() if short != "mar"} | {
    variant: word
    for word, variants in {
        "lunes": "lun",
        "miercoles": "mie mier miercole",
        "jueves": "jue jueve",
        "viernes": "vie vier vierne biernes",
        "sabado": "sab savado sabao",
        "domingo": "dom",
        "enero": "ene",
        "abril": "abr",
        "septiembre": "setiembre",
        "diciembre": "dic",
        "hoy": "oy",
        "manana": "maniana manyana mnn",
        "proximo": "prox",
        "minutos": "min mins",
        "horas": "h hs hr hrs",
        "nomas": "namas",
        "personas": "pers pax",
        "para": "pa",
        "para el": "pal",
        "por favor": "porfavor porfa porfis xfa xfavor",
        "por": "x",
        "que": "q",
        "y": "&",
        "mas": "+",
    }.items()
    for variant in variants.split()
}
