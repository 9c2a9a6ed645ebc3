"""Days and times that lean on the ones in hand ("una hora más tarde"), or that are left open."""

from pennyhost.speech.es.day_grammar import SPAN, WEEKDAY, read_span, weekday
from pennyhost.speech.es.time_grammar import DURATION, read_minutes
from pennyhost.speech.meanings import Fields
from pennyhost.speech.words import Rule

_LATER = "mas tarde(?:cito)?|despues|mas adelante|mas noche"
_EARLIER = "mas tempran(?:it)?o|mas pronto|antes"
# With "de" or "que" after them, these count from something else.
_WAY = f"({_LATER}|{_EARLIER})(?: de es[oa]| que es[oa]|(?! (?:del?|que) ))"
# "Recorrer" and "correr" go either way, so no rule takes them.
_MOVE = (
    "(?:(?:me |nos )?l[ao] )?(atras|retras|pospon|aplaz|adelant)(?:ar|er|a|e|ga)(?:me"
    "|nos)?(?:l[ao])?"
)
_FREE = "libre|disponible|posible"
_YOU_HAVE = (
    "(?:que (?:tengan?|tengas|tienen?|haya|hay|se pueda|este)|con)"
    f"(?: (?:{_FREE}|lugar|sitio|espacio|cupo|hueco|mesa|algo|disponibilidad))?"
)
_NEXT = "(proxim[oa]|siguiente|primera?)"
_NEXT_WEEK = "(?:de |pero )?la (?:(?:proxima|otra) semana|semana (?:que viene|que entra|proxima))"


def _sign(way: str) -> int:
    return (
        -1 if way in ("antes", "anterior", "adelant") or way.startswith(("mas te", "mas p")) else 1
    )


def _moved(span: str, way: str) -> Fields:
    return {"moved": read_span(span, _sign(way))}


def _offset(length: str, way: str) -> Fields:
    return {"offset": read_minutes(length) * _sign(way)}


def _lean(way: str) -> Fields:
    return {"lean": "later" if _sign(way) > 0 else "earlier"}


def _open(which: str, name: str) -> Fields:
    days = {"open": "next" if which.startswith(("proxim", "siguiente")) else "any"}
    return days if name in ("dia", "fecha") else days | weekday(name)


RELATIVE_RULES: tuple[Rule[Fields], ...] = (
    # Days left open.
    (f"{_NEXT} ({WEEKDAY}|dia|fecha) (?:{_FREE}|{_YOU_HAVE})", _open),
    (f"(cualquier|algun) ({WEEKDAY}|dia|fecha)(?: (?:{_FREE}|{_YOU_HAVE}))?", _open),
    (
        f"(?:un )?({WEEKDAY}|dia|fecha) (?:que sea|cualquiera|mas (?:cercan|proxim)[oa]"
        f"(?: {_YOU_HAVE})?)",
        lambda name: _open("", name),
    ),
    (f"(dia|fecha) {_YOU_HAVE}", lambda name: _open("", name)),
    (
        f"lo (?:primero|proximo|mas proximo) (?:{_FREE}|{_YOU_HAVE})|{_NEXT} disponibilidad"
        f"|(?:proxim[oa]|siguiente) (?:mesa|hora|horario|turno|hueco) (?:{_FREE}|{_YOU_HAVE})",
        lambda _: {"lean": "opening"},
    ),
    # From the day in hand.
    (f"mismo dia {_NEXT_WEEK}", lambda: {"moved": (0, 7)}),
    (f"misma hora {_NEXT_WEEK}(?= $)", lambda: {"moved": (0, 7), "weeks_on": 1, "offset": 0}),
    ("mismo dia y (?:a la misma )?hora", lambda: {"moved": (0, 0), "offset": 0}),
    (
        "(?:es[ea] )?(?:mismo dia|misma (?:fecha|noche))|es[ea] (?:dia|noche)",
        lambda: {"moved": (0, 0)},
    ),
    (f"{SPAN} {_WAY}", _moved),
    (f"{_MOVE} {SPAN}", lambda way, span: _moved(span, way)),
    (
        "(dia|noche|(?<!de la )semana) (siguiente|anterior|despues|antes)(?! (?:del?|al) )"
        "(?! a (?!las? ))",
        lambda unit, way: _moved(f"un {unit}", way),
    ),
    ("siguiente dia|al otro dia|dia que sigue", lambda: {"moved": (0, 1)}),
    ("(?<!de la )siguiente semana(?= $| por favor | a la)", lambda: {"moved": (0, 7)}),
    (
        f"({WEEKDAY}) anterior(?! al? )",
        lambda name: {"moved": (0, 0), "beside": (weekday(name)["weekday"], -1)},
    ),
    # From the time in hand.
    ("(?:misma hora|mismo horario)(?: de antes)?|esa hora", lambda: {"offset": 0}),
    (f"(?:un[oa]s )?{DURATION} {_WAY}", _offset),
    (f"{_MOVE} {DURATION}", lambda way, length: _offset(length, way)),
    (f"{_MOVE}(?: un (?:poco|poquito))?(?= $| por favor )", _lean),
    (
        r"(?:mover|correr|recorrer|cambiar|pasar)l[ao]"
        rf"(?= (?:\S+ ){{0,5}}(?:{_LATER}|{_EARLIER}) )",
        dict,
    ),
    # "Diez más tarde" is not 10 PM.
    (rf"(?<!las )(?<!la )\d+ (?:{_LATER}|{_EARLIER})(?! (?:del?|que) )", lambda: None),
    (f"(?:(?:algo|un poco|un poquito|tantito|un rato|un pelin) ){{0,2}}{_WAY}", _lean),
)
