"""Patterns that several of the Spanish grammars use."""

import re

from pennyhost.speech.en import common_words as english

HUM = f"e+h+|e+m+|ee+|mm+|estee+|{english.HUM}"
HUMS = re.compile(rf"\b(?:(?<!\d )(?:{HUM}) |(?:{HUM}) (?!\d))")
# Only a pause tells "el sábado, no, el viernes" (Friday) from "el sábado, no el viernes".
PAUSES = (
    (re.compile(r"(?:, ?\??|\?)no\?\s*$"), ""),
    (re.compile(r"\bno(?= ?[,.;!])"), "nope"),
)

AFTERTHOUGHT = (
    "perdon(?:e|a|eme|ame)?|disculp[ea](?:me)?|(?:o )?(?:mejor(?: dicho)?|mas bien)|digo"
    "|pensandolo (?:bien|mejor)|en realidad|al final(?! de)|(?:cambi|mov|muev|pas)(?:a|e|ar|er)"
    "(?:me|nos)?l[ao](?= al? | para )"
)
RETRACTION = (
    f"no(?= (?:no )?(?:nope|{AFTERTHOUGHT}|esper[ea]|que sean?|wait|{english.AFTERTHOUGHT}) )"
    "|esper[ea](?:me)?|quise decir|quiero decir|me equivoque|me confundi|corrijo|miento"
)
ROUGHLY = (
    "a (?:eso|golpe|cosa) del?|como|alrededor del?|cerca del?|sobre|hacia|tipo|mas o menos"
    "|aproximadamente|aprox"
    "|en torno al?|por (?:ahi|alli|alla|eso)(?: del?)?|(?:ahi|alla) por|por(?= las? \\d)"
)
KIN = (
    "espos[oa]|marido|mujer|novi[oa]|pareja|prometid[oa]|polol[oa]|enamorad[oa]|mama|papa|mami|papi"
    "|madre|padre|hij(?:it)?[oa]|herman(?:it)?[oa]|abuel(?:it)?[oa]|niet(?:it|ecit)?[oa]|ti[oa]"
    "|prim[oa]|sobrin(?:it)?[oa]|suegr[oa]|cunad[oa]|yerno|nuera|compadre|comadre|padrino|madrina"
    "|ahijad[oa]|amig[oa]|cuate|pana|companer[oa]|colega|jef[ea]|soci[oa]|client[ea]|vecin[oa]"
    "|acompanante|pariente|familiar"
)
OCCASION = (
    r"(?:(?:una?|el|la|mi|su|nuestr[oa]) )?(?:(?:cena|comida|fiesta) de )?"
    r"(?:(?:\d\d?|primer|segundo|tercer|cuarto|quinto|sexto|septimo|octavo|noveno|decimo) )?"
    "(?:cumpleanos|cumple|aniversario(?: de bodas)?|graduacion|celebracion|sorpresa|bautizo"
    f"|ocasion especial)(?: de (?:mi|una?) (?:{KIN}))?"
)

_GOOD = (
    "(?:muy |super |mas que )?(?:bien|buen[oa]|perfect[oa]|genial|ideal|excelente|estupendo"
    "|fenomenal|buenisimo|chevere|barbaro|padre|correcto|de maravilla|de lujo)"
)
_WISHING = (
    "quiero|queremos|quisiera(?:mos)?|queria(?:mos)?|querria(?:mos)?|necesit(?:o|amos|aria|aba)"
    "|ocup(?:o|amos)|dese(?:o|amos|aria|aba)|prefiero|prefer(?:imos|iria|iriamos)"
    "|busc(?:o|amos|aba)"
    "|(?:estaba|estabamos|estoy|estamos|ando) (?:pensando|buscando)(?: en)?|creo|creemos|pienso"
    "|(?:pensaba(?:mos)?|pensamos|pense|habia(?:mos)? pensado)(?: en)?|supongo|calculo|diria"
    "|(?:le |te )?(?:dije|decia)|(?:llamo|llamaba|hablo|hablaba)(?= para | por )"
    "|(?:tenia|teniamos|tengo) (?:pensado|en mente)"
)
_SUITING = (
    "(?:(?:a mi |a nosotros )?(?:me|nos) )(?:gusta(?:ria)?|encantaria|interesa(?:ria)?|conviene"
    "|convendria|sirve|serviria|funciona(?:ria)?|acomoda(?:ria)?|late|apetece|cuadra"
    f"|(?:viene|vendria|va|iria|queda|quedaria|parece|cae) (?:{_GOOD}|mejor))"
)
_BOOKING = (
    "(?:(?:me|nos) )?(?:l[ao] )?(?:reserv|apart|agend|anot|apunt|program)(?:ar|a|e|as|aria)"
    "(?:me|nos)?(?:l[ao])?|(?:pon|ponga|poner|haz|haga|hacer|deja|deje|dejar)(?:me|nos|mos)?"
    "(?:l[aoe])?|(?:me|nos) (?:l[ao] )?(?:das?|pones?|haces?|regalas?)|de(?:me|nos)|da(?:me|nos)"
    "|ir|venir|pasar|lleg(?:ar|amos|o|aria|ariamos|aremos|are)|comer|cenamos|comemos|pedir"
    "|conseguir|tener"
)
# Talk that may stand around any value. Spanish denies with "no", "ni" or "tampoco", and none of
# those is here, so most words can go singly. "Mejor que" and "menos" compare, and are left out.
CHAT = (
    "(?:y )?(?:por favor|(?:muchas |muchisimas |mil )?gracias)|si(?: es tan amable| no es molestia"
    "| (?:me|nos) hace el favor| dios quiere)?|muy amable|hola|buen(?:as|os)? (?:dias?|tardes"
    "|noches)|buenas|senorita|(?<!un )(?<!mi )senor|(?<!una )(?<!mi )senora|ahi|pues|pos"
    "|po|ah|ay|aja"
    "|claro|vale|dale|listo|orale|sale|de acuerdo|entonces|o sea|osea|digamos|a ver|vamos a ver"
    "|dej[ea]me (?:ver|pensar)|veamos|mir[ea]|oiga|oye|fij(?:ese|ate)|vera|sabes? que|la verdad"
    "|a lo mejor|tal vez|talvez|quizas?|(?:probable|posible|preferible|preferente|ideal|segura"
    "|exacta|unica|sola|definitiva)mente|de preferencia|de ser posible|ojala|solo|nada mas|nomas"
    "|o (?:algo )?asi|o por ahi|por (?:ahora|el momento|lo pronto)|que tal"
    "|(?:que )?(?:le|te) parece"
    f"|(?:(?<!y )yo )?(?:l[ao] )?(?:{_WISHING})|{_SUITING}|{_BOOKING}|{_GOOD}|{OCCASION}"
    "|celebrar|festejar"
    "|(?:(?:me|nos) )?(?:se )?(?:l[ao] )?(?:puedes?|pueden|podria[sn]?|podriamos|podemos|puedo"
    "|podra|pudiera)|posible|saber|ver|(?:tienen?|tienes|teneis|tendr(?:a|ia)[sn]?|hay|habra|habria"
    "|queda)(?: (?:algo|lugar|sitio|espacio|cupo|hueco|campo|disponibilidad|mesas?))?"
    "(?: (?:libres?|disponibles?))?"
    "|(?:(?:una|la|mi|nuestra) )?(?:mesa|mesita|reserva|reservacion|cita)(?! \\d)"
    "|(?:es|seria|esta|estaria|queda|suena|va) mejor|es|era|sera|seria|sean?|fuera|ser|esta|estaria"
    "|estara|suena|funciona|va a ser|lo(?= ideal | mejor )|(?<=lo )mejor|que|ya|usted(?:es)?"
)
