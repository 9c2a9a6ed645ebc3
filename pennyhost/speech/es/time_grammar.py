"""How callers speak of a time, in Spanish. Each rule fills fields of `TimeWords`.

The English rules are tried after these, and take a time that is all figures, such as "7:30 pm".
"""

import re
from functools import partial

from pennyhost.speech.es.common_words import ROUGHLY
from pennyhost.speech.es.day_grammar import MONTH, WEEKDAY
from pennyhost.speech.meanings import DAY, NOON, Fields, Readings, readings
from pennyhost.speech.words import Rule, any_of

# The hours that each of these can name, which run past 24.
_HOURS = {
    "madrugada": range(7),
    "manana": range(1, 12),  # "las 12 de la mañana" is noon to some, and midnight to others
    "mediodia": range(11, 17),
    "dia": range(8, 17),
    "tarde": range(12, 24),
    "noche": range(17, 28),
}
_PARTS = {
    "tarde noche": "evening",
    "tarde|tardecita": "until dark",
    "noche|nochecita": "night",
    "desayuno|desayunar": "breakfast",
    "almuerzo|almorzar|lonche|lonchar|hora de (?:comer|la comida)": "lunch",
    "cena|cenar": "dinner",
}
_FRACTIONS = {"cuarto": 15, "media": 30, "medio": 30}

_NOT_A_COUNT = f"(?! (?:personas|adultos|ninos|de (?:{MONTH})) )"
_FRACTION = "(?:un )?cuarto|3 cuartos|medi[ao]"
_PAST = (
    rf"(?:y|con) (?:{_FRACTION}|\d\d? minutos|(?:[0-5]\d|5){_NOT_A_COUNT})|con \d{_NOT_A_COUNT}"
    rf"|menos (?:(?:un )?cuarto|\d\d?(?: minutos)?)|media|[0-5]\d(?: minutos)?{_NOT_A_COUNT}"
)
_TO = (
    r"(?:(?:un )?cuarto(?: de hora)?|\d\d? minutos|5|10|15|20|25) (?:para|antes del?)"
    r"|(?:un )?cuarto a|media hora antes del?"
)
_AFTER = (
    r"(?:(?:un )?cuarto(?: de hora)?|\d\d? minutos|media(?: hora)?) (?:despues del?|pasad[ao]s?)"
)
_FACE = (
    r"(?:12 (?:del? |de la )?)?(?:mediodia|medianoche)|\d\d?[:.]\d\d(?::00)?|\d{3,4}|(?:0 )?\d\d?"
)
_OF_THE = (
    rf"(?:(?:de|en|por|a) la|del(?! dia (?:\d|de |{WEEKDAY}))|al(?= medio)"
    r"|de(?= tarde| noche| madrugada))"
)
_PERIOD = any_of(_HOURS)
_HALF = "[ap]m|m|md"


def _clock_pattern(group: str) -> str:
    """A clock time. `group` opens each of its parts, so "(" takes it apart."""
    return (
        rf"(?:{group}{_TO}|{_AFTER}) (?:las? |el )?)?{group}{_FACE})(?: horas)?"
        rf"(?: {group}{_PAST}))?(?: horas| oclock)?(?: en punto)?(?: ish)?"
        rf"(?: {group}{_HALF}))?(?: {_OF_THE} {group}{_PERIOD}))?"
    )


CLOCK = _clock_pattern("(?:")
_CLOCK_PARTS = re.compile(_clock_pattern("("))
_AT = f"(?:(?:{ROUGHLY}|para|al?|at|around) ){{0,3}}(?:las? |el (?=medio))?"
# "Las" or "la" makes a number a time. Without it, the words after the number must.
_WORDED = (
    rf"(?=(?:{_TO}|{_AFTER}) (?:las? |el |medi)|(?:un )?cuarto para |medi[oa]\w"
    r"|[\d:.]+ (?:\d\d )?(?:[ap]m )?(?:y|con|menos|media|en punto|medi[oa]\w+|m|md"
    rf"|{_OF_THE} (?:{_PERIOD})) "
    r"|(?:[\d:. ]{4,5}|1[3-9]|2[0-4]) horas )"
)
_LENGTH = (
    r"media hor(?:it)?a|(?:un|1|3) cuartos? de hora|(?:(?:una|\d) )?horas? y (?:media|cuarto)"
    r"|(?:\d{1,3}(?:\.\d\d?)?|un par de|una?) (?:hor(?:it)?as?|minut(?:it)?os?)"
)
DURATION = rf"((?:{_LENGTH})(?: (?:y |con )?\d\d? minutos| y \d\d)?)"
_FREE = "(?:libres?|disponibles?)"
_HAVE = "(?:(?:les? |me )?(?:tien(?:e|es|en)|teneis|teng(?:a|as|an|ais)|hay|haya|qued[ae]n?))"
_YOU_CAN = f"(?:posible|que (?:se )?pueda[sn]?|que {_HAVE}|que sea posible)"
_SLOT = "(?:horas?|horarios?|turnos?|mesas?)"


def _minutes(words: str) -> int:
    if number := re.search(r"\d+(?! cuartos)", words):
        return int(number[0])
    return 45 if "cuartos" in words else next(n for w, n in _FRACTIONS.items() if w in words)


def _readings(words: str) -> Readings:
    """The readings of words that match CLOCK: none for "las 25" or "las 14 de la mañana"."""
    parts = _CLOCK_PARTS.fullmatch(words)
    if not parts:
        return ()
    before, face, after, half, period = parts.groups()
    if face.endswith(("mediodia", "medianoche")) or (face == "12" and half in ("m", "md")):
        hours: Readings = (0,) if face.endswith("noche") else (NOON,)
    else:
        hours = readings(face.replace(" ", ""), half[0] if half in ("am", "pm") else None)
    if period:
        hours = tuple(at for at in hours if {at // 60, at // 60 + 24} & {*_HOURS[period]})
    if not (said := before or after):
        return hours
    minutes = _minutes(said)
    if minutes > 59 or (before and after) or any(at % 60 for at in hours):
        return ()
    sign = -1 if re.search(r"menos|para|antes| a$", said) else 1
    return tuple((at + sign * minutes) % DAY for at in hours)


def read_minutes(words: str) -> int:
    length = 0.0
    pattern = r"(un par|una?|[\d.]+)?(?: de)? ?(cuarto|medi|hor|minut|(?<=\d)$)"
    for amount, unit in re.findall(pattern, re.sub(r"(cuartos?|media)(?: de)? hor", r"\1", words)):
        count = float({"un par": 2, "un": 1, "una": 1, "": 1}.get(amount, amount))
        length += count * {"cuarto": 15, "medi": 30, "hor": 60}.get(unit, 1)
    return round(length)


def _delay(words: str) -> Fields:
    return {"delay": read_minutes(words)}


def _clock(words: str, **more: object) -> Fields:
    return {"clock": _readings(words), **more}


def _range(start: str, end: str) -> Fields:
    return _clock(start, until=_readings(end))


def _a_little_after(words: str) -> Fields:
    return _clock(words, until=tuple((at + 30) % DAY for at in _readings(words)))


TIME_RULES: tuple[Rule[Fields], ...] = (
    # From now.
    (rf"(?:en |dentro de )?{DURATION} (?:a partir de|desde|de) (?:ahora|ahorita|ya)", _delay),
    (
        r"(?:en|in|dentro de|de (?:aqui|aca) a"
        rf"|despues de(?= un| medi)) (?:(?:{ROUGHLY}|un[oa]s) )?"
        rf"{DURATION}(?: mas(?! (?:tarde|temprano|o) ))?",
        _delay,
    ),
    (
        "(?:ahora|ahorita|ya) mismo|ahora(?= $| por favor | si )|de inmediato|inmediatamente"
        "|en este momento|(?<=para )ya|^ya(?= $)|en ?seguida",
        lambda: {"delay": 0},
    ),
    # These tell the day, or leave it clear, but give no time.
    ("(?:al|en un|dentro de un|mas al) rat(?:it|ic)?o", lambda: {"named": "today", "clock": ()}),
    (
        "a (?:esta(?: misma)? hora|estas horas)|al (?:anochecer|atardecer|salir del trabajo)"
        "|(?:antes|despues|luego|saliendo) del? (?:la )?(?:anochecer|atardecer|trabajo|trabajar"
        "|cenar?|comer|comida|almuerzo|almorzar|misa|teatro|cine|partido|concierto)",
        lambda: {"clock": ()},
    ),
    # Ranges and bounds.
    (
        rf"(?:entre|de|desde) {_AT}({CLOCK}) (?:y el|al|hasta el|hasta que) (?:cierre|cierren)",
        lambda clock: _clock(clock, bound="after"),
    ),
    (rf"entre {_AT}({CLOCK}) (?:y|a) {_AT}({CLOCK})", _range),
    (rf"(?:de|del(?= medi)|desde) {_AT}({CLOCK}) (?:al?|hasta) {_AT}({CLOCK})", _range),
    (rf"{_AT}({CLOCK}) (?:a(?! las? )|hasta) (?:las? )?({CLOCK})", _range),
    (
        rf"{_AT}({CLOCK}) [ou] {_AT}({CLOCK})(?! de (?:{MONTH}) )",
        lambda start, end: _range(start, end) | {"either": True},
    ),
    (rf"(?:{_AT})pasad[ao]s? (?:de )?{_AT}({CLOCK})", _a_little_after),
    (
        rf"{_AT}({CLOCK}) (?:y (?:pico|piquito|algo|tantos|poco)|pasad(?:it)?as)",
        _a_little_after,
    ),
    (
        "(?:no (?:antes|mas temprano) (?:del?|que)"
        "|(?:(?:un )?poco |un poquito )?(?:despues|luego) del?"
        "|a partir del?|desde|mas tarde (?:del?|que)|como (?:muy )?pronto"
        f"|(?:como )?minimo) {_AT}({CLOCK})",
        lambda clock: _clock(clock, bound="after"),
    ),
    (
        "(?:no (?:despues|mas tarde) (?:del?|que)|(?:(?:un )?poco |un poquito )?antes del?"
        "|a mas tardar"
        f"|hasta|mas temprano (?:del?|que)|como (?:muy )?tarde|(?:como )?maximo) {_AT}({CLOCK})",
        lambda clock: _clock(clock, bound="before"),
    ),
    (
        "en adelante|o (?:un poco )?(?:despues|mas tarde)|como (?:muy )?pronto|como minimo",
        lambda: {"bound": "after"},
    ),
    (
        "o (?:un poco )?(?:antes|mas temprano)|a mas tardar|como (?:muy )?tarde|como maximo",
        lambda: {"bound": "before"},
    ),
    # "A mediodía, a las dos": in Spain it is all of lunchtime.
    (f"(?:al? |el )?mediodia(?= (?:(?:{ROUGHLY}|a|para) ){{1,2}}las? )", lambda: {"part": "lunch"}),
    # "Para cinco para las ocho" may be five people.
    (r"para (?:5|10|15|20|25)(?= para las? )", lambda: None),
    (rf"(?:faltando|faltan?|al) (?=(?:{_TO}) (?:las? |el ))({CLOCK})", _clock),
    (rf"{_AT}(?:(?<=las )|(?<=la ))(?:at )?({CLOCK})", _clock),
    (rf"{_AT}{_WORDED}({CLOCK})", _clock),
    (rf"(?:a|{ROUGHLY}) ({CLOCK})(?! (?:personas|de) )", _clock),
    # Vague times.
    ("ahorita", lambda: {"named": "today", "lean": "soonest"}),
    (r"(?:es|esta|seria|era) (?:muy |algo |un poco )?(?:tarde|temprano|pronto)", lambda: None),
    (
        f"lo (?:mas (?:pronto|rapido)|antes)(?: {_YOU_CAN})?|cuanto antes"
        "|(?:en cuanto|tan pronto como|apenas) (?:se )?pueda",
        lambda: {"lean": "soonest"},
    ),
    (
        f"(?:lo|(?:la|el) {_SLOT}) mas (tempran[oa]|tarde)(?: {_YOU_CAN}| {_FREE})?",
        lambda how: {"lean": "last" if how == "tarde" else "first"},
    ),
    (
        f"(primera?|ultim[oa]) (?:{_SLOT}|reserva|reservacion)(?: que {_HAVE})?(?: {_FREE})?",
        lambda which: {"lean": "first" if which.startswith("primer") else "last"},
    ),
    (
        "(?:pero )?(?:que )?no (?:sea )?(?:muy|tan|demasiado) (tarde|temprano|pronto)",
        lambda how: {"lean": "not late" if how == "tarde" else "not early"},
    ),
    ("media manana", lambda: {"part": "before lunch", "lean": "mid"}),
    ("media(?= tarde )", lambda: {"lean": "mid"}),
    # "A las 7 de la mañana, no, de la noche."
    ("(?:(?<=nope )|(?<=perdon )|(?<=digo ))de la (?:tarde|noche)(?= $)", lambda: {"half": "pm"}),
    ("(?:(?:de|en|por|a) )?(?:la )?madrugada", lambda: {"half": "am"}),
    (
        "(?:(?:muy|bien|algo|un poco|mas bien) )?(?:tempran(?:it)?o|pronto)|principio|comienzo",
        lambda: {"lean": "early"},
    ),
    (
        r"(?:^|(?<=para )|(?<=noche )|(?<=cenar ))tarde(?! noche )|(?:muy|bien|algo|un poco) tarde"
        "|tardecito|final(?= de la (?:tarde|noche|manana) )",
        lambda: {"lean": "late"},
    ),
    *((names, partial(dict, part=part)) for names, part in _PARTS.items()),
    (
        f"(?:a )?cualquier(?:a| (?:{_SLOT}|momento))|(?:a )?la (?:hora )?que (?:sea|{_HAVE}|guste)"
        f"|cuando (?:sea|(?:se )?pueda|{_HAVE}(?: (?:lugar|sitio|espacio|mesa))?)|todo el dia"
        f"|(?:(?:a )?que {_SLOT}|cuales {_SLOT}|que disponibilidad|lo que|^que) {_HAVE}"
        f"(?: {_FREE})?|lo que sea|no (?:me |nos )?importa(?: la hora)?"
        "|(?:(?:me|nos) )?(?:da|es) (?:igual"
        "|lo mismo|indiferente)(?: la hora)?|(?:soy|somos) flexibles?|(?:no tengo|sin) preferencia",
        lambda: {"lean": "any"},
    ),
)
