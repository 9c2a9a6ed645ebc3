"""How callers speak of a day, in Spanish. Each rule fills fields of `DayWords`.

The English rules are tried after these, so each rule here needs a Spanish word, or figures.
"""

import re

from babel.dates import get_day_names, get_month_names

from pennyhost.speech.meanings import Fields
from pennyhost.speech.words import Rule, any_of, plain

_WEEKDAYS, _MONTHS = (
    {
        plain(name, ""): number
        for language in ("es", "en")
        for number, name in names(locale=language).items()
    }
    for names in (get_day_names, get_month_names)
)
_OWN_WEEKDAY, _OWN_MONTH = any_of([*_WEEKDAYS][:7]), any_of([*_MONTHS][:12])
_MONTHS |= {"mar": 3, "ago": 8}
_UNITS = {"dia": (0, 1), "noche": (0, 1), "semana": (0, 7), "mes": (1, 0), "ano": (12, 0)}

WEEKDAY, MONTH = any_of(_WEEKDAYS), any_of(_MONTHS)
_NTH = {"primer": 1, "segundo": 2, "tercer": 3, "cuarto": 4, "quinto": 5, "ultimo": -1}
_NTH |= {"primero": 1, "tercero": 3}
_NUMBER = r"(\d\d?|primero|(?:segundo|tercero|cuarto|quinto)(?= de (?!hora)))(?:st|nd|rd|th)?"
# A number is no day of the month when it goes on to be a time or a party.
_MONTHDAY = (
    rf"{_NUMBER}(?! (?:[ap]m|horas|oclock|personas|menos|con|en punto|y (?:media|cuarto)"
    "|de la (?:manana|tarde|noche)) )"
)
_YEAR = r"(?: (?:del? (?:ano )?(20 ?\d\d)|(20\d\d))(?! (?:[ap]m|horas) ))?"
_LENGTH = rf"(?:\d{{1,3}}|un par de|una?) (?:{any_of(_UNITS)})(?:e?s)?"
SPAN = rf"({_LENGTH}(?: y {_LENGTH})?)"
_SPAN_PART = re.compile(rf"(\d+|un par|una?)(?: de)? ({any_of(_UNITS)})")
_NEXT = "proxim[oa]"
_COMING = f"que (?:viene|entra|sigue)|entrante|{_NEXT}|venider[oa]"
_OF = "(?:de|del|en|de la|en el)"
# "El viernes después de las 8" counts no days.
_A_DAY_FOLLOWS = (
    rf"(?= (?:hoy|manana|pasado|este|{_NEXT}|dia|{WEEKDAY}|\d\d? de|navidad|noche\w*|san|pascua"
    "|accion|ano|reyes|thanksgiving|halloween) )"
)
# By custom a week is "ocho días", counting both ends, and a fortnight is "quince".
_WEEKS = {"8": 7, "15": 14, "22": 21}


def _on(month: int, monthday: int) -> Fields:
    return {"month": month, "monthday": monthday}


def _near_easter(days: int) -> Fields:
    return {"holiday": "easter", "shift": (0, days)}


def _or_on(holiday: str, month: int, monthday: int) -> Fields:
    return {"holiday": holiday, "otherwise": (("holiday", None), *_on(month, monthday).items())}


_HOLIDAYS: dict[str, Fields] = {
    "noche ?buena": {"holiday": "christmas eve"},
    "(?:cena|noche) de navidad": _or_on("christmas", 12, 24),
    "navidad": {"holiday": "christmas"},
    "noche ?vieja|(?:noche|cena|dia) de fin de ano|ano viejo|ultimo dia del ano": _on(12, 31),
    "(?:(?<=dia de )|(?<=vispera de )|(?<=vispera del ))ano nuevo": {"holiday": "new years day"},
    "ano nuevo": _or_on("new years day", 12, 31),
    "noche de reyes": _on(1, 5),
    "(?:los )?reyes(?: magos)?": _on(1, 6),
    "candelaria": _on(2, 2),
    "san valentin|los enamorados|amor y (?:de )?(?:la )?amistad": {"holiday": "valentines"},
    "dia (?:internacional )?de la mujer": _on(3, 8),
    "san patricio": {"holiday": "patricks"},
    "miercoles de ceniza": _near_easter(-46),
    "domingo de ramos": _near_easter(-7),
    "jueves santo": _near_easter(-3),
    "viernes santo": {"holiday": "good friday"},
    "sabado (?:santo|de gloria)": _near_easter(-1),
    "lunes de pascua": {"holiday": "easter monday"},
    "pascua(?: de resurreccion)?|resurreccion": {"holiday": "easter"},
    # Mexico and Central America keep these on days of their own.
    "dia de las? madres?": _or_on("mothers day", 5, 10),
    "dia del trabaj(?:o|ador)": _or_on("labor day", 5, 1),
    "dia del? (?:los )?padres?": {"holiday": "fathers day"},
    "noche de brujas": {"holiday": "halloween"},
    "todos los santos": _on(11, 1),
    "dia de (?:los )?muertos": _on(11, 2) | {"otherwise": (("monthday", 1),)},
    "dia de los veteranos": {"holiday": "veterans day"},
    "accion de gracias|dia de gracias|dia del pavo": {"holiday": "thanksgiving"},
    "viernes negro": {"holiday": "black friday"},
    "(?:virgen de )?guadalupe": _on(12, 12),
}


def say_monthday(day: int) -> str:
    return "primero" if day == 1 else str(day)


def read_span(words: str, sign: int = 1) -> tuple[int, int]:
    months = days = 0
    for amount, unit in _SPAN_PART.findall(words):
        count = sign * int({"un": 1, "una": 1, "un par": 2}.get(amount, amount))
        months, days = months + count * _UNITS[unit][0], days + count * _UNITS[unit][1]
    return months, days


def weekday(name: str, **more: object) -> Fields:
    return {"weekday": _WEEKDAYS[name], **more}


def _year(*digits: str | None) -> Fields:
    year = "".join(filter(None, digits)).replace(" ", "")
    return {"year": int(year)} if year else {}


def _count(number: str) -> int:
    return _NTH.get(number) or int(number)


def _monthday(number: str) -> Fields:
    return {"monthday": _count(number)}


def _dated(monthday: str, month: str, *year: str | None) -> Fields:
    return _monthday(monthday) | {"month": _MONTHS[month]} | _year(*year)


def _ahead(span: str, **more: object) -> Fields:
    count, _, unit = span.partition(" ")
    by_custom = unit == "dias" and count in _WEEKS
    otherwise = {"otherwise": (("ahead", (0, _WEEKS[count])),)} if by_custom else {}
    return {"ahead": read_span(span), **otherwise, **more}


def _sign(side: str) -> int:
    return -1 if side in ("antes", "anterior") else 1


def _period(name: str, count: int) -> Fields:
    return {{"semana": "weeks_on", "mes": "months_on", "ano": "years_on"}[name]: count}


DAY_RULES: tuple[Rule[Fields], ...] = (
    *(
        (f"(?:{names}){_YEAR}", lambda *year, day=day: day | _year(*year))
        for names, day in _HOLIDAYS.items()
    ),
    ("(?:la )?vispera del?", lambda: {"shift": (0, -1)}),
    # Today, tomorrow, and the weeks that are counted from a day.
    (
        r"(?:pasado|(?:dia )?despues de) manana|pasadomanana|(?:^|(?<=para )|(?<= o ))pasado(?= $)",
        lambda: {"named": "tomorrow", "shift": (0, 1)},
    ),
    ("(?:hoy|este dia)(?: mismo)?", lambda: {"named": "today"}),
    ("esta (?:misma )?(?:noche|nochecita)", lambda: {"named": "tonight", "part": "tonight"}),
    ("esta madrugada", lambda: {"named": "tonight", "half": "am"}),
    ("esta (?:misma )?manana", lambda: {"named": "today", "part": "before lunch"}),
    ("esta (?:misma )?tarde", lambda: {"named": "today", "part": "until dark"}),
    ("este(?= mediodia )", lambda: {"named": "today"}),
    # "La mañana" is the morning, and in the south so is "el sábado de mañana".
    (
        r"la manan(?:it)?a|(?:(?<=es )|(?<=do )|(?<=go ))de manana(?! en )",
        lambda: {"part": "before lunch"},
    ),
    ("manana(?: mismo)?", lambda: {"named": "tomorrow"}),
    (
        r"(?:(?<=hoy )|(?<=ana )|(?<=es )|(?<=do )|(?<=go ))en (8|15|22)(?: dias)?"
        "(?! (?:minutos|horas|semanas|meses) )",
        lambda days: {"shift": (0, _WEEKS[days])},
    ),
    (rf"(?:(?<=hoy )|(?<=manana ))(?:en|a) {SPAN}", lambda span: {"shift": read_span(span)}),
    # Dates. Spanish puts the day first, but a caller in the US may have taken up the local way.
    (
        r"(\d{1,4}[-/.]\d\d?[-/.]\d{1,4}|\d\d?/\d\d?)(?: t)?",
        lambda text: {"figures": text, "otherwise": (("day_first", True),)},
    ),
    (
        rf"({any_of(_NTH)}|[1-5]) ({WEEKDAY})(?= {_OF} (?:{MONTH}|(?:(?:este|{_NEXT}) )?mes) )",
        lambda nth, name: weekday(name, nth=_count(nth)),
    ),
    ("(primer|ultimo)(?: dia)?(?= del? )", _monthday),
    (rf"{_NUMBER} (?:del?(?: mes de| {_NEXT})?) ({MONTH})(?: {_NEXT})?{_YEAR}", _dated),
    (rf"{_NUMBER} (?:[-/] )?({_OWN_MONTH}|mar){_YEAR}", _dated),
    (
        rf"({_OWN_MONTH}) (?:el )?{_MONTHDAY}{_YEAR}",
        lambda month, day, *year: _dated(day, month, *year),
    ),
    (
        rf"{_NUMBER} del (0?[1-9]|1[0-2]){_YEAR}",
        lambda day, month, *year: _monthday(day) | {"month": int(month)} | _year(*year),
    ),
    (
        rf"(?:mes de )?({_OWN_MONTH})(?: {_NEXT})?{_YEAR}",
        lambda month, *year: {"month": _MONTHS[month]} | _year(*year),
    ),
    (
        rf"(?:(?<=\bel )|(?<=\bdel )|(?<=\bal )|(?<=dia )|(?<=este )|(?<=proximo )){_MONTHDAY}"
        rf"(?! (?:{MONTH}) )",
        _monthday,
    ),
    (rf"{_NUMBER}(?= (?:de este|del (?:\w+ )?(?:mes|corriente|presente)|de los) )", _monthday),
    ("(primero)", _monthday),
    # Counting from today, or from another day.
    (
        rf"(?:en|dentro de) (\d\d?) ({WEEKDAY})s?",
        lambda count, name: weekday(name, count=int(count)),
    ),
    (
        rf"(?:en |dentro de )?{SPAN} (?:a partir de|desde|despues de|de) (?:ahora|ahorita|ya)",
        _ahead,
    ),
    (
        rf"(?:en |dentro de )?{SPAN} (?:contando |contados )?(a partir|desde|despues|antes|(?=de ))"
        rf" ?(?:del?|el)?{_A_DAY_FOLLOWS}",
        lambda span, side: {"shift": read_span(span, _sign(side))},
    ),
    (rf"(?:en|dentro de|de (?:aqui|aca) (?:a|en)|despues de) (?:un[oa]s )?{SPAN}(?: mas)?", _ahead),
    (r"de (?:aqui|aca) (?:a|en) (8|15)", lambda days: {"ahead": (0, _WEEKS[days])}),
    (rf"^(?:para )?{SPAN}(?= (?:por favor )?$)", lambda span: _ahead(span, adrift=True)),
    (
        rf"(dia|noche|semana) (despues|antes|anterior|siguiente) (?:del?|al?){_A_DAY_FOLLOWS}",
        lambda unit, side: {"shift": read_span(f"un {unit}", _sign(side))},
    ),
    # Weekdays and weeks.
    (
        rf"({WEEKDAY}) (despues|antes|anterior|siguiente) (?:del?|al?){_A_DAY_FOLLOWS}",
        lambda name, side: {"beside": (_WEEKDAYS[name], _sign(side))},
    ),
    # "El otro viernes" is the coming one in some countries, and the one after in others.
    (
        rf"otro ({WEEKDAY})|({WEEKDAY}) de arriba",
        lambda one, other: weekday(one or other, which="coming", otherwise=(("shift", (0, 7)),)),
    ),
    (
        rf"este (?:{_NEXT} ({WEEKDAY})|({WEEKDAY}) (?:{_COMING}))",
        lambda one, other: weekday(one or other, which="coming"),
    ),
    (rf"(?:este|this) (?:mismo |dia )?({_OWN_WEEKDAY})", lambda name: weekday(name, which="this")),
    (
        rf"(?:{_NEXT} (?:dia )?|next (?={_OWN_WEEKDAY}))({WEEKDAY})(?: que viene)?"
        rf"|({WEEKDAY}) (?:{_COMING})(?! (?:semana|mes) )",
        lambda one, other: weekday(one or other, which="next"),
    ),
    (
        rf"siguiente ({WEEKDAY})|({WEEKDAY}) siguiente(?! semana )",
        lambda one, other: weekday(one or other, which="following"),
    ),
    # "El viernes 20 para las 9" may be the 20th at 9, or 8:40.
    (rf"(?:{WEEKDAY}) (?:5|10|15|20|25)(?= para las? )", lambda: None),
    (
        rf"({_OWN_WEEKDAY}) (\d\d?)(?= (?:a|para|por|en|como|sobre) las? )",
        lambda name, day: weekday(name) | _monthday(day),
    ),
    (rf"({_OWN_WEEKDAY})", weekday),
    (
        f"(?:({_NEXT}) )?(?:fin de semana|finde)(?: ({_COMING}))?",
        lambda *later: {"weekend": True, "which": "next" if any(later) else "this"},
    ),
    (
        "(?:est[ae]|presente) (?:mism[oa] )?(semana|mes|ano)(?! nuevo )"
        "|(semana|mes|ano) (?:en curso|actual)",
        lambda one, other: _period(one or other, 0),
    ),
    ("corriente(?: mes)?|los corrientes|presente", lambda: _period("mes", 0)),
    (
        f"(?:{_NEXT}|(?<=la )otra|(?<=el )otro|entrante) (semana|mes|ano)"
        f"|(semana|mes|ano) (?:{_COMING})",
        lambda one, other: _period(one or other, 1),
    ),
    # With a day in hand, these might count from that.
    (
        "siguiente (semana|mes)|(semana|mes) siguiente",
        lambda one, other: _period(one or other, 1) | {"adrift": True},
    ),
    ("(?<=del )mes", dict),
)
