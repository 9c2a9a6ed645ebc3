"""How callers say who is coming, in Spanish. `parties.py` adds up the terms that these rules find.

The English rules are tried after these, and take a number alone.
"""

import re

from pennyhost.speech.en import common_words as english
from pennyhost.speech.es.common_words import AFTERTHOUGHT, CHAT, KIN, RETRACTION, ROUGHLY
from pennyhost.speech.es.day_grammar import MONTH, WEEKDAY
from pennyhost.speech.es.house_questions import SEAT
from pennyhost.speech.es.time_grammar import CLOCK
from pennyhost.speech.meanings import Term
from pennyhost.speech.words import Rule

IN_ALL = "en total"
WE_ARE = "somos|seremos|ser[ií]amos"
OF_WHOM = "con|conmigo|incluyendo|contando"
UNSURE = "por ahora|de momento|tal vez|quiz[aá]s?|a lo mejor"

_YOUNG = (
    "nin(?:it)?[oa]|bebe|bebit[oa]|nen[ea]|menor(?: de edad)?|pequen[oa]|peque|cri[oa]|chiquit[oa]"
    "|chiquill[oa]|chamac[oa]|adolescente|infante|criatura"
)
_ADULT = "adult[oa]|grande|mayor"
_ANYONE = "persona|personita|comensal|gente|cubierto"
_PERSON = (
    f"{KIN}|{_YOUNG}|{_ADULT}|{_ANYONE}|invitad[oa]|chic[oa]|muchach[oa]|joven|hombre|senora?|dama"
    "|caballero|estudiante|integrante|miembro"
)
_PEOPLE = f"(?:{_PERSON})(?:e?s)?"
_SORT = (
    "(?: (?:mayor(?:es)?|menor(?:es)?|pequen[oa]s?|chiquit[oa]s?|chic[oa]s?|grandes?|adult[oa]s?"
    r"|mi[oa]s?|del? (?:la )?(?:trabajo|oficina|brazos)"
    r"|de \d\d?(?: y \d\d?)? (?:anos?|anitos|meses)))?"
)
_SORTS = re.compile(rf"(?P<adult>{_ADULT})|(?P<young>{_YOUNG})|(?P<kin>{KIN})")
_WHOSE = "(?:mis?|sus?|nuestr[oa]s?)"
_NUMBER = r"(\d{1,3}|media docena(?: de)?|una (?:docena|decena)(?: de)?|un par(?: de)?|una?)"
# "Dos más" are two others, but "dos más un niño" is a sum.
_MORE = r"(?:mas(?! (?:\d+|una?|mis?|yo|el|la|los|las|o menos|bien) )|adicional(?:es)?|extras?)"
_GOING = "voy(?: a ir)?|ire|iria|vengo|vendre|estare"
_WE_ARE = (
    "somos|seremos|seriamos|(?:vamos|van) a (?:ser|ir)|son|seran|serian|sean|seamos|vamos|iremos"
    "|iriamos|venimos|vendremos|estaremos|estamos|van|iran|vienen|asistiremos|asistiran"
)
_WHEN = (
    rf"(?:a|para|sobre|a eso de|tipo) las? {CLOCK}|(?:el|este) (?:dia )?\d\d?(?: de (?:{MONTH}))?"
    rf"|(?:el |este )?(?:proximo |dia )?(?:{WEEKDAY})(?: \d\d? de (?:{MONTH})| que viene| proximo)?"
    "|hoy|(?:pasado )?manana|(?:esta|(?:por|en|a) la) (?:noche|tarde|manana)|al? mediodia"
)
_FILLER = (
    f"(?:con|y|mas) (?:una?|\\d) (?:{SEAT})"
    r"|(?:eramos|ibamos a ser|era para) \d\d?(?: personas)?(?: en total)?(?: pero| y)?"
    "(?= ahora | al final )|en total|total|(?:por|entre) todos|todos(?: adultos)?|puros adultos"
    "|entre (?:adultos|ninos|grandes|chicos) y (?:adultos|ninos|grandes|chicos)"
    "|(?:y )?(?:sin ninos|nadie mas)"
    "|(?:(?:un|una|el|mi|nuestro) )?(?:grupo|familia|total)(?: grande| pequeno)? de|el grupo"
    r"|(?:un )?grupo(?: grande)?(?= somos | \d)|(?:en|de) (?:la |mi )?familia|de nosotr[oa]s"
    r"|nosotr[oa]s|(?:un[oa]s|l[oa]s)(?= \d)|(?<=\d )no mas|no mas(?= \d| yo | para | somos )"
    f"|(?:lugar|sitio|espacio)(?= para )|{_WE_ARE}|{CHAT}|{ROUGHLY}|ahora|esta vez|de momento"
    r"|(?:a )?(?:cenar|comer|almorzar|desayunar)|(?:una |la )?(?:cena|comida)|este|para|(?<!\d )de"
    rf"|a(?= {_WHOSE} | mi | l[oa]s? | una? )|al(?= bebe | nino )|apenas|justo|exact[oa]s"
)
_NOT_COMING = (
    "(?:ya |al final )?no (?:(?:puede|podra|va a poder|van a poder)n?(?: (?:ir|venir|asistir))?"
    "|(?:viene|va|vendra|ira)n?(?: a (?:ir|venir))?)|cancel(?:o|aron)"
    "|se (?:bajo|bajaron|cayo|cayeron)"
)


def _count(words: str) -> int:
    if words.isdigit():
        return int(words)
    sizes = {"media": 6, "docena": 12, "decena": 10, "par": 2}
    return next((size for word, size in sizes.items() if word in words), 1)


def _people(kind: str, size: int, who: str, *more: str | None) -> Term:
    sort = _SORTS.match(who)
    return Term("more" if any(more) else kind, size, (sort and sort.lastgroup) or "")


def _some(whose: str | None, other: str | None, number: str, of: str | None, *who: str) -> Term:
    """Counted people. One relative or friend is somebody's company."""
    noun, more = who
    alone = number in ("un", "una") and re.fullmatch(KIN, noun) and noun != "mujer"
    kind = "total" if re.fullmatch(f"(?:{_ANYONE})(?:e?s)?", noun) else "group"
    return _people("company" if whose or of or alone else kind, _count(number), noun, other, more)


TERMS: tuple[Rule[Term], ...] = (
    (_WHEN, lambda: Term("when")),
    (
        rf"(?:mi (?:{KIN}) (?:que )?)?cumpl(?:e|o|imos) (?:\d\d?(?: anos)?|anos)",
        lambda: Term("filler"),
    ),
    (
        rf"(?<!y )(?<!con )(?<!mas )(?:1|un[ao](?: persona)?)(?: de (?:ellos|nosotros))? "
        f"(?:(?:va|viene|anda|esta) en|usa|necesita|en)(?: una?)? (?:{SEAT})"
        rf"|(?:y )?(?:necesit|ocup)(?:o|amos) (?:una?|\d) (?:{SEAT})",
        lambda: Term("filler"),
    ),
    # "Nosotros" may be any number, and those who come "conmigo" are on top of the caller.
    ("(?:nosotr[oa]s|vamos|venimos|iremos|somos)(?: a ir)? con|mejor que(?! sean? )", lambda: None),
    (
        r"(?:^|(?<=somos )|(?<=emos )|(?<=iamos )|(?<=ser )|(?<=para ))(\d\d?)(?: personas)?"
        "(?: en total)? conmigo",
        lambda number: Term("total", int(number)),
    ),
    (
        "(?:ya )?(?:contandome|incluyendome|(?:contando|incluyendo) conmigo)(?: a mi| yo)?"
        "|(?:incluid[oa]|contando|incluyendo) (?:yo|a mi(?= $| somos ))|yo incluid[oa]"
        f"|conmigo(?= (?:{_WE_ARE}|\\d+) )|conmigo incluid[oa]|incluid[oa]s?(?= $)"
        rf"|(?:(?:ya )?(?:incluyendo|contando|incluid[oa]s)(?: a| con)?|ya con) (?:l[oa]s|mis)"
        f" {_PEOPLE}",
        lambda: Term("filler"),
    ),
    (
        rf"(?:y )?(?:de l[oa]s cuales |de ell[oa]s )?{_NUMBER} (?:de (?:ell[oa]s|nosotros) )?"
        rf"(?:son|es) (?:una? )?{_PEOPLE}|{_NUMBER} de ell[oa]s {_PEOPLE}",
        lambda one, other: Term("including", _count(one or other)),
    ),
    ("(?:(?<=somos )|(?<=en )|(?<=para ))pareja|ambos|ambas", lambda: Term("total", 2)),
    (
        rf"(?:(otra|otras \d)|(\d\d?|una?)) (?:parejas?|matrimonios?)( {_MORE})?",
        lambda other, number, more: Term(
            "more" if other or more else "group",
            2 * _count((other or number).split()[-1]),
            "couple",
        ),
    ),
    (
        f"{_WHOSE} (?:papas|padres|papis|viejos|suegros|abuel(?:it)?os|gemel[oa]s|melliz[oa]s)",
        lambda: Term("company", 2, "kin"),
    ),
    (
        f"(?:({_WHOSE}) )?(?:(otr[oa]s) )?{_NUMBER} (?:(?:de )?({_WHOSE}) )?(?:sol[oa] )?"
        f"({_PEOPLE}){_SORT}( {_MORE})?",
        _some,
    ),
    (
        rf"otr[oa]s {_NUMBER}|{_NUMBER} {_MORE}|otr[oa] (?:{_PERSON})(?: mas)?|alguien mas",
        lambda one, other: Term("more", _count(one or other or "1")),
    ),
    (
        f"(?:mi|su|nuestr[oa]) (?:mejor )?({_PERSON}|{english.KIN}){_SORT}|(?:el|ella)(?= y yo )"
        "|(?<=yo y )(?:el|ella)(?= $)",
        lambda who: _people("company", 1, who or ""),
    ),
    (
        f"(?:el|la|(?<=al )) ?({_YOUNG}){_SORT}",
        lambda who: _people("group", 1, who),
    ),
    (
        rf"{_NUMBER} (?:lugares|lugar|puestos?|plazas?|asientos?|sillas)|(media docena"
        "|una (?:docena|decena|sola)|un par|un[ao]?(?= $| por favor | nada mas | nomas ))",
        lambda one, other: Term("total", _count(one or other)),
    ),
    (
        f"(?:yo )?(?:{_GOING})(?: yo)?(?: sol(?:it)?[oa]|(?= con | y ))|yo sol(?:it)?[oa]"
        "|(?:estoy|ceno|soy)(?: yo)? sol[oa](?! yo )|mi sol(?:it)?[oa]|una? servidora?"
        "|^sol(?:it)?[oa](?= $)"
        "|mi(?= $| (?:y|mi|mis|mas|con|nada|nomas|solamente|por|gracias) )",
        lambda: Term("caller", 1, "caller"),
    ),
    (
        r"(?:tal vez|talvez|quizas?|a lo mejor|(?:posible|probable)mente|puede que)(?= \S)",
        lambda: Term("maybe"),
    ),
    (RETRACTION, lambda: Term("no", 1)),
    (f"{_FILLER}|(?:soy|{_GOING})(?= yo | solo yo | 1 | una )", lambda: Term("filler")),
    ("no(?! (?:kids|children|1) )", lambda: None),
    (AFTERTHOUGHT, lambda: Term("no")),
    ("yo", lambda: Term("caller", 1, "caller")),
    ("y|e|mas|ademas de", lambda: Term("and")),
    ("(?:junto )?con|acompanad[oa] (?:de|por)", lambda: Term("with")),
    (
        "incluyendo|contando(?: con)?|incluid[oa]s?|entre ell[oa]s|de los cuales",
        lambda: Term("including"),
    ),
)

_FEW = r"(\d\d?|una?)"
_THEM = f"(?: (?:{_PEOPLE}|lugar(?:es)?|puestos?|sillas?|de (?:nosotr|ell)[oa]s))?"
_ADD = (
    "(?:(?:se )?(?:nos )?(?:agregu?|anad|sum|aument|apunt|un)(?:ar|ir|an?|en?|o|aron|io|ieron)"
    "(?:le|me|nos)?(?<!una)(?<!uno))(?: a)?"
)
_DROP = "(?:quit|rest|sac|saqu)(?:ar|a|e)(?:le|me|nos)?(?: a)?"

# How many more are coming than before. Talk is an empty list.
CHANGES: tuple[Rule[list[int]], ...] = (
    ("otra pareja(?: mas)?|una pareja mas", lambda: [2]),
    (f"{_FEW}{_THEM} {_MORE}{_THEM}", lambda n: [_count(n)]),
    (f"(?:{_ADD}|^mas|otr[oa]s) {_FEW}{_THEM}(?: mas)?", lambda n: [_count(n)]),
    (f"(?:{_ADD} )?otr[oa](?: (?:{_PERSON}))?(?: mas)?", lambda: [1]),
    (f"(?:{_DROP}|se (?:bajo|bajaron|cayo|cayeron)|^menos) {_FEW}{_THEM}", lambda n: [-_count(n)]),
    (f"{_FEW}{_THEM} (?:menos{_THEM}|{_NOT_COMING})", lambda n: [-_count(n)]),
    (f"(?:mi|nuestr[oa]) (?:{KIN}) (?:{_NOT_COMING})", lambda: [-1]),
    (
        "(?:l[oa]s mism[oa]s|el mismo numero|la misma cantidad)(?:(?: de)? personas)?|igual",
        lambda: [0],
    ),
    (f"(?:que|de) antes|viene|va|{_FILLER}|{AFTERTHOUGHT}", list),
)
