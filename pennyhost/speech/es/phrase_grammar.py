"""All the rules for a phrase about when, in order, with the talk that may stand around it."""

from pennyhost.speech.es.common_words import AFTERTHOUGHT, CHAT, KIN, RETRACTION, ROUGHLY
from pennyhost.speech.es.day_grammar import DAY_RULES, MONTH, WEEKDAY
from pennyhost.speech.es.relative_grammar import RELATIVE_RULES
from pennyhost.speech.es.time_grammar import TIME_RULES
from pennyhost.speech.meanings import Fields
from pennyhost.speech.words import Rule

ANY_TIME = "a cualquier hora"

_PARTY = (
    r"(?:somos|seremos|seriamos|vamos a ser|(?:mesa|mesita) (?:para|de)) \d\d?"
    r"(?: personas| adultos|(?! (?:[ap]m|y|horas) ))|(?:\d\d?|una) (?:personas?|adultos)"
    f"|para (?:mi(?! (?:{KIN}) )|nosotros)"
)
_FILLER = (
    f"{CHAT}|{ROUGHLY}|(?:a )?mi (?:{KIN}) (?:prefiere|quiere|dice)|en punto|exactas?|justo|puntual"
    "|algo|ahora|(?:estoy|estamos) (?:libres?|disponibles?)|disponibles?|vamos|voy|iriamos"
    "|iremos|estaremos|(?:una |la )?comida|una(?= cena )|un(?= almuerzo | desayuno )|dia|fecha"
    "|hora|horario|mismo"
    rf"|proxim[oa](?= dia de | navidad | noche\w| pascua | (?:dia )?(?:\d|primero|{MONTH}))"
    r"|para|por|durante|el|la|del?|al|este"
    r"|a(?! (?:2nd|week|fortnight|month|day|couple|half|quarter|bit|little|table) )"
    r"|y(?= a | para )"
    r"|en(?! \d+ (?!de ))|(?<=\d )proximo|son(?= las )|clavadas|mero|del ano"
)

RULES: tuple[Rule[Fields], ...] = (
    # "El sábado mejor que el viernes" is no change of mind, and "cerca del 5" names no day.
    ("mejor que(?! sea )", lambda: None),
    (
        rf"(?:alrededor|cerca|sobre|hacia|por ahi) (?:del?|el)(?= (?:\d\d? de|{WEEKDAY}|navidad) )"
        r"|(?:alrededor del|cerca del|sobre el|hacia el|por ahi del)(?= \d)",
        lambda: None,
    ),
    (_PARTY, dict),
    *RELATIVE_RULES,
    *DAY_RULES,
    *TIME_RULES,
    (
        r"para (\d\d?)(?= (?:$|(?:a|para|como|sobre|el|este|esta|hoy|manana|por|en la) ))",
        lambda number: {"number": number, "or_people": True},
    ),
    (RETRACTION, lambda: {"turn": "retraction"}),
    ("no(?! (?:later|earlier|preference) )", lambda: None),
    (AFTERTHOUGHT, lambda: {"turn": "afterthought"}),
    (_FILLER, dict),
    ("[ou]", lambda: {"turn": "or"}),
)
