"""How callers agree to a read-back, in Spanish. `answers.py` weighs what these rules find.

As in English, any word that no rule takes is a refusal. The rules read no accents, so "si" may be
"if" and "reserve" may be "I booked". A "_" stands for a comma that tells such readings apart.
"""

import re

from pennyhost.speech.answers import KEEPS, as_role
from pennyhost.speech.en import answer_grammar as english
from pennyhost.speech.es.common_words import KIN, OCCASION
from pennyhost.speech.es.day_grammar import DAY_RULES, WEEKDAY
from pennyhost.speech.es.house_questions import QUESTION, SEAT
from pennyhost.speech.es.time_grammar import TIME_RULES
from pennyhost.speech.meanings import Fields
from pennyhost.speech.words import Rule

REWRITES = (
    *english.REWRITES,
    (re.compile(r"(¿[^¿?,]*),"), r"\1?"),
    (re.compile(r"\b(s[ií]+|no|ya|c[oó]mo) ?[,;:¿]"), r"\1 _ "),
    (re.compile(r", ?(?=s[ií]\b)"), " _ "),
    (re.compile(r"\bpues(?:\.\.\.|…)"), "este."),
    (re.compile(r"\b(reserv|cancel|cambi|confirm|apart)é\b"), r"ya \1e"),
    (re.compile(r"\b(?:o(?:qu|k)[eé][iy]|okis?|o\. ?k)\b"), "ok"),
    (re.compile(r"\b(perfect|exact|correct|list|mism|mer|clar|segur)(?:it|ísim|isim)o\b"), r"\1o"),
    (re.compile("[¿¡]"), " "),
)
# "¿Está bien entonces?" has the very words of an answer.
ASKS_BY_TONE = True
REQUEST = rf"\b(puedes?|podrias?|(me|nos) l[ao]|por favor)\b|{english.REQUEST}"
ARTICLE = "el|la|los|las|the"

_POLITE = "por favor|gracias|muchas|mil|senor\\w*|pues|entonces|nomas|ya|please|thanks?|_"
_ENDS = f"(?= $| (?:{_POLITE}) )"
_VERY = (
    "(?:(?:muy|todo|super|re|mas que|bastante|totalmente|completamente|perfectamente|absolutamente"
    "|realmente|mucho|100 (?:por 100|%)) ){0,3}"
)
_GOOD = (
    "bien|(?:perfect|correct|exact|estupend|fantastic|magnific|maravillos|buenisim|fabulos|barbar"
    "|divin|regi|optim|esplendid|padrisim|chid|confirmad|aprobad|aceptad)[oa]s?"
    "|excelente|genial|fenomenal|ideal|increible|espectacular|impecable|chevere|bacan|bacano|guay"
    "|de (?:maravilla|lujo|10|perlas|pelos)|en orden|ok|okay|super"
    "|buenazo|de primera|a todo dar|hermoso"
)
_TABLE = "(?:(?:la|mi|nuestra|esa|esta) )?(?:mesa|reserva|reservacion|reservation)"
_THAT = (
    "(?:todo )?(?:eso|esto)|todo|(?:todos )?(?:los|esos) (?:datos|detalles)|la informacion"
    "|esa (?:hora|fecha|opcion)|ese (?:dia|horario)|(?:para|por|a) (?:mi|nosotros)|con eso"
)
_IS = (
    "(?:esta|estan|estaria|ta|es|son|seria|suena|se (?:oye|escucha|ve)|queda|quedo|(?:me|nos)"
    " (?:parece|queda|viene|va|vendria|suena|cae))"
)
_I_WANT = "(?:quiero|queremos|quisiera|deseo|necesito|(?:me|nos) gustaria)"
_IT = "(?:me|nos)?l[ao]"
_BEFORE = "(?:(?:me|nos) )?(?:l[ao] )?"
_MAY = "(?:puedes?|podrias?|pueden)"

_YES = (
    "(?:(?:claro|por supuesto|desde luego|seguro|obvio|(?:le |ya )?(?:dije|digo)) )?que si"
    "|(?:ahora |eso |siempre |asi )?si+(?: que si)?|sip|sipi|sipo|afirmativo"
    # "Sí, Simón" may mend the name.
    "|^simon|adelante(?! (?:la|el|l[ao]s) )|(?:^|(?<=si )|(?<=_ )|(?<=ok )|(?<=bien )"
    f"|(?<=ecto )|(?<=claro )|(?<=vale ))(?:l[ao] )?(?:confirmo|acepto|confirmamos)(?: {_TABLE})?"
    f"{_ENDS}"
)
# These may only mean "I heard you".
_OKAY = "aja|aha|uju|ujum|mjm|ta|bien|eso|que (?:bien|bueno)|ya (?:esta|pues|po)|cierto"
_ASSENT = (
    f"claro(?: esta)?|por supuesto|desde luego|como no(?:{_ENDS}|(?= si | claro ))|seguro|obvio"
    "|obviamente|exactamente|tal cual"
    "|efectivamente|en efecto|definitivamente|absolutamente|totalmente|sin duda(?: alguna)?"
    f"|(?:estoy |estamos )?{_VERY}(?:de acuerdo|conforme)(?: con (?:eso|todo))?"
    "|vale|venga|sale(?: y vale)?|va(?: que va)?|orale|andale|andele|hagale|hagamosle|listo|camara"
    "|(?:trato )?hecho|de una(?! vez )|con (?:mucho )?gusto|encantad[oa]|faltaba mas|ya dijo|de ley"
    "|a huevo|pura vida|joya|cabal|(?:me|nos) late|va pues|vaya pues|dele|ni mas ni menos"
    "|sobres|arre|metale|vamos(?= pues | $)|por mi no hay problema|todo (?:claro|listo)"
    # "Yes, it's Dale" mends the name.
    "|(?<!yes )(?<!yeah )(?<!its )(?<!is )(?<!for )(?<!thats )dale"
)
_APPROVAL = (
    f"(?:(?:{_THAT}) )?(?:{_IS} {_VERY}(?:{_GOOD}|bueno|mejor|padre)|{_VERY}(?:me|nos) (?:sirve"
    f"|funciona|conviene|acomoda|encanta(?:ria)?|gusta|cuadra|parece(?! que ))(?: mucho| la idea)?"
    f"|funciona)(?: (?:{_THAT}))?"
    f"|(?:(?:{_THAT}) )?(?!bien ){_VERY}(?:{_GOOD})(?: (?:{_THAT}))?|mucho mejor|{_ASSENT}"
    "|(?:asi|eso|esa|ese) (?:es|mism[oa]|mer[oa])(?: es)?|es (?:eso|asi|esa|cierto|verdad)"
    "|(?:(?:eso )?es )?(?:justo |exactamente |justamente )?lo que (?:quiero|queria|queriamos|pedi"
    "|buscaba|necesito|necesitaba)|justo (?:eso|asi)|(?:tiene|tienes) (?:toda la )?razon"
    f"|(?:lo (?:tiene|anoto|dijo|entendio)|(?:me )?entendio) {_VERY}(?:{_GOOD})|buena idea"
    f"|(?:eso )?(?:quiero|queremos|(?:me|nos) gustaria){_ENDS}|esta {_VERY}listo"
)
_ORDER = (
    f"(?:haga|haz|confirme|confirma|procese){_IT}|hagamosl[ao](?: asi)?"
    f"|(?:{_MAY} )?(?:proceda|procede|procedamos|proceder|prosiga|(?:siga|sigamos|seguir) adelante"
    f"|continue(?! with )|continuar)(?: con (?:eso|ello))?|(?:vamos|vayamos) con (?:eso|esa)|echele"
    f"|(?:(?:l[ao] )?(?:quiero|deseo|(?<=_ )puede|puede(?= confirmarla )) )?"
    f"(?:confirmar(?:l[ao])?|confirm[ea]|siga){_ENDS}"
    f"|{_BEFORE}{_MAY} hacer(?:{_IT})?|(?:vamos a|hay que) hacerl[ao]"
)


def _do(imperative: str, infinitive: str) -> str:
    """The ways to ask for it: "resérvela", "me la puede reservar", "quiero que la reserve"."""
    return (
        f"(?:{imperative})(?:{_IT}|(?:me|nos)? {_TABLE})|(?:me|nos) l[ao] (?:{imperative})s?"
        f"|{_I_WANT} que {_BEFORE}(?:{imperative})(?: {_TABLE})?"
        f"|{_BEFORE}(?:{_MAY}|{_I_WANT}|vamos a|hay que|favor de|(?:proceda|procede) a)"
        f" (?:{infinitive})(?:{_IT}| {_TABLE})?"
    )


_BOOK = (
    _do(
        "(?:reserv|apart|agend|anot|apunt|guard|confirm|registr)(?:[ea]|emos)|haga|haz",
        "(?:reserv|apart|agend|anot|apunt|guard)ar|(?:hacer|confirmar)(?= (?:la|mi) reserva)",
    )
    + "|(?<!la )(?<!mi )(?:reserv[ea](?:me|nos)?|reservar(?:la)?)|(?:anot|apunt)[ea](?:me|nos)"
    f"|(?:adelante|proceda|siga|continue) con {_TABLE}|l[ao] (?:tomo|tomamos)|(?:de|da)(?:me|nos)la"
    f"|(?:ponga|pon){_IT}(?= a (?:mi )?nombre )"
    f"|(?:tomo|tomamos) {_TABLE}"
)
_WANTED = (
    f"l[ao] (?:quiero|queremos)|{_I_WANT} (?:la|esa) (?:mesa|reserva|reservacion)|esa quiero"
    "|cuente con nosotros"
)
# To a change, these may mean the booking as it was.
_KEPT = (
    f"(?:me|nos) (?:la (?:quedo|quedamos)|(?:quedo|quedamos) con (?:esa|ella|{_TABLE}))"
    f"|dej[ea]{_IT} (?:reservada|apartada|confirmada)|(?:asi|en eso) quedamos|quedamos asi"
    f"|{_TABLE} {_IS} {_VERY}(?:{_GOOD})|{_IS} {_VERY}(?:{_GOOD}) {_TABLE}"
)
_MOVE = (
    _do("cambi[ea]|cambiemos|muev[ea]|pas[ea]|modifi(?:que|ca)", "(?:cambi|pas|modific)ar|mover")
    + f"|(?:haga|haz|hagame|hagamos|confirme|confirmo|(?:{_MAY}|{_I_WANT}) hacer|{_I_WANT}"
    "|(?:adelante|proceda) con) (?:el|ese) cambio"
)
_CANCEL = (
    _do("(?:cancel|anul|borr|elimin|quit)(?:[ea]|emos)", "(?:cancel|anul|borr|elimin|quit)ar")
    + "|(?:cancel|anul)(?:[ea]|ar(?:l[ao])?)(?! eso )(?: todo)?|(?:de|da)l[ao] de baja"
    "|(?:haga|confirme|confirmo|(?:adelante|proceda|siga|continue) con) la cancelacion"
)
# These agree, but are also how people politely decline.
_MILD = (
    "todo bien|no hay (?:ningun )?(?:problema|lio|bronca|inconveniente)|(?:sin|ningun) problemas?"
)
# To a change or a cancellation, this may mean "leave it as it is".
_AS_IT_IS = f"asi (?:{_IS} )?{_VERY}(?:{_GOOD})|(?:{_IS} )?{_VERY}(?:{_GOOD}|bueno) asi"

_MY_KIN = f"(?:mis?|nuestr[oa]s?|el|la) (?:{KIN}|nin[oa]|bebe|senora|familia|invitad[oa])s?"
_HUM = f"e+h+|e+m+|este+(?! (?:{WEEKDAY}|fin|mes|dia|proximo) )|bueno|o sea|mire|mira|oiga|oye|vera"
_ONE_THING = (
    "(?:(?:tengo|solo|nomas|nada mas) )?(?:una|otra) (?:ultima )?(?:pregunta|preguntita|duda|cosa"
    "|cosita|consulta)(?: mas| rapida)?"
)
_SORRY = "perdon|perdone|disculpe|disculpa"
# These take back a yes, and only a plainer one can follow them.
_SECOND_THOUGHT = (
    f"(?:{_HUM}|{_ONE_THING}|hola|y|a|para|de|en|es|el|la)(?= $)|(?:{_SORRY})(?! (?:por |la ))"
    "|esper[ea](?:me|se|te)?|aguarde|ya va|(?:(?:deme|dame|permitame) )?(?:un|1) (?:momento"
    "|momentito|segundo|segundito|minuto|minutito)|permitame|tantito"
    # Not "déjeme ver si está bien".
    "|(?:a ver|(?:dejeme|dejame|deje) (?:ver|pensar(?:lo)?|revisar|checar|pregunt(?:ar|o)(?:le)?)"
    f"(?: (?:a|con) {_MY_KIN}| (?:mi|la|el) (?:agenda|calendario))?)(?= $| _ | si _ | ok )"
)

# Asides: what a guest may say beside a yes, and mean it no less.
_WHO = f"(?:(?:yo|el|ella|nosotros|{_MY_KIN}|(?:1|una|2) de (?:nosotros|nosotras|ellos)) )?"
_FOOD = (
    "(?:(?:el|la|los|las) )?(?:nuez|nueces|mani|cacahu[ae]tes?|frutos secos|mariscos?"
    "|camaron(?:es)?|pescado|gluten|lacteos|lactosa|leche|huevos?|so[yj]a|ajonjoli|carne|cerdo)"
)
_GLAD = "(?:muy |super )?(?:feliz|felices|(?:content|emocionad|encantad|ilusionad|ansios)[oa]s?)"
_THERE = "(?:ahi|alli|alla)"
_NEWS = (
    f"{_WHO}(?:(?:soy|es|somos|son) (?:muy )?(?:(?:alergic[oa]|intolerante)s?(?: al? {_FOOD})?"
    f"|(?:vegan|vegetarian|celiac|diabetic)[oa]s?)|(?:tengo|tiene|tenemos) (?:una )?alergias?"
    f"(?: al? {_FOOD})?|no (?:como|come|comemos|(?:puedo|puede) comer) {_FOOD}|esta embarazada"
    f"|(?:se va a poner|va a estar|estoy|estamos|esta|estara) {_GLAD})"
    f"|(?:a {_MY_KIN} )?(?:le|les|nos) va a (?:encantar|gustar)"
    "|(?:anote|apunte|tome nota de|tenga en cuenta|le (?:aviso|comento)|es) que"
    "(?= (?:mi|soy|somos|es) )"
    f"|{_WHO}cumpl(?:e|o|imos) (?:\\d\\d? )?anos(?: de casados)?|(?:me|nos) hace (?:mucha )?ilusion"
    f"|(?:{_THERE} )?(?:llegaremos|llegamos|estaremos|seremos) (?:puntuales|a tiempo)"
    "|(?:me|nos) han hablado (?:muy bien|maravillas)(?: de ustedes| del restaurante)?|me salvo"
    "|que (?:bueno|bien|suerte) que (?:habia|hay|hubo|tenian|tienen) (?:lugar|mesa|espacio|sitio)"
    f"|(?:es|sera)(?: para| por)? {OCCASION}(?: para {_MY_KIN})?"
    "|(?:(?:vamos a|es para) celebrar|celebramos"
    f"|estamos celebrando|(?:vamos a|es para) festejar)(?: {OCCASION})?"
    f"|{_WHO}(?:(?:(?:vamos a|voy a) )?(?:necesit|ocup)(?:o|a|amos|ar|aremos|ariamos) |usa |uso "
    "|(?:va|voy|viene|anda) en |llevamos |con )?"
    f"(?:(?:una|un|1) )?(?:{SEAT})(?! for )(?: para {_MY_KIN})?"
    f"|(?:{_THERE} )?nos vemos(?: {_THERE}| pronto)?|{_THERE} (?:estaremos|estare|estamos|llegamos)"
    f"|(?:estaremos|estare) {_THERE}|hasta (?:entonces|el(?= (?:{WEEKDAY}) ))"
    "|que (?:emocion|ilusion)"
    "|(?:tengo|tenemos) (?:muchas )?ganas(?: de ir)?"
    "|es (?:mi|nuestra|la) primera vez(?: que vamos)?"
    "|(?:me|nos) l[oa]s? (?:recomendaron|han recomendado)(?: mucho)?|para que (?:lo )?sepan?"
    "|(?:me|nos) encanta (?:su|el|ese|la) (?:comida|restaurante|lugar)"
)
# "Cancele eso" may take back the request itself, so it needs a yes beside it.
_NOT_COMING = (
    "cancel[ea] eso|(?:es que |porque )?(?:(?:ya |al final )?no (?:(?:(?:vamos|voy) a poder|puedo"
    "|podemos|podre|podremos)(?: (?:ir|asistir|llegar|venir))?|(?:vamos|voy) a ir|iremos"
    "|la (?:necesito|necesitamos|vamos a (?:usar|necesitar))|(?<=ya no )la (?:quiero|queremos))"
    # Not "no la quiero cancelar".
    r"(?! (?:a )?\w+[aei]r(?:l[ao])? )"
    "|(?:se )?(?:me |nos )?(?:surgio|salio|presento|complico)(?: algo| un imprevisto| un compromiso"
    "| una emergencia| un viaje)?"
    "|(?:tuve|tuvimos|tengo|tenemos|hubo) (?:un imprevisto|una emergencia)"
    f"|{_WHO}(?:(?:estoy|esta|estamos) enferm[oa]s?|se enfermo(?: {_MY_KIN})?|me enferme)"
    "|(?:hubo (?:un )?)?cambio de planes|(?:cambiaron|cambiamos de) (?:los |nuestros )?planes)"
    "|lamentablemente|desafortunadamente|por desgracia|que (?:pena(?: con usted(?:es)?)?|lastima)"
    "|lo (?:siento|lamento)(?: mucho)?|(?:sera )?(?:para |en )otra ocasion"
)
_CONFIRMATION = (
    "(?:(?:un|una|el|la|los) )?(?:mensaje|mensajito|texto|sms|correo|confirmacion|codigo"
    "|recordatorio|datos|detalles)"
)
_SEND_IT = (
    f"(?:(?:mand|envi)[ea](?:me|nos)|(?:me|nos) (?:(?:{_MAY}|van? a) (?:mandar|enviar|llegar)"
    f"|(?:manda|envia|llega)[ns]?)|{_MAY} (?:mandar|enviar)(?:me|nos)) {_CONFIRMATION}"
    f"(?: (?:de|por|con) {_CONFIRMATION}){{0,2}}"
)
_SMALL_TALK = (
    f"(?<!si )(?:{_SEND_IT})|adios|chao|chau|hasta (?:luego|pronto)|buenas (?:noches|tardes)"
    "|(?:que (?:tenga|pase) (?:una? )?(?:buena?|lind[oa]|bonit[oa])|feliz) (?:dia|tarde|noche)"
    "|cuidese|que (?:(?:le|te) vaya|este) (?:muy )?bien|ni modo|(?:por que no|why not)(?= $)"
    "|por (?:toda )?(?:su|tu|la) (?:ayuda|atencion|tiempo|paciencia|amabilidad)|por ayudarme"
    "|(?:estoy|estamos) segur[oa]s?|(?<=si _ )no se preocupe"
    "|(?:necesita|ocupa|falta) (?:algo mas|algun otro dato|mi (?:telefono|numero|correo))"
    "|(?:me da|deme|digame|cual es) (?:el|mi) (?:codigo|numero(?= de conf))(?: de confirmacion)?"
)
_COURTESY = (
    "(?:(?:muchas|muchisimas|mil|un millon de|1000) )?gracias(?: por (?:todo|confirmar|eso))?"
    "(?: a (?:usted|ti))?|por (?:favor(?:cito)?|fa|fis)|plis"
    "|(?:es usted |eres |que )?(?:muy )?amable"
    "|(?:se|te|le) (?:lo )?(?:agradezco|agradeceria|agradece|encargo)(?: mucho)?|muy agradecid[oa]"
    "|si (?:me )?haces? (?:el|ese) favor|haga(?:me)? el favor|si (?:es|fuera|eres) tan amable"
    f"|si no es (?:mucha )?molestia|si (?:se puede|puedes?|es posible|gusta){_ENDS}"
    "|(?:eso )?(?:es|seria) todo|nada mas|nomas|no mas(?= $)|sin cambios"
    "|nada que (?:cambiar|agregar)"
    f"|(?:{_SORRY}) (?:por )?las? molestias?"
    "|(?<!el )(?<!la )(?<!al )(?:senor(?:a|ita)?|joven|caballero|amig[oa]|mij[oa]|hombre|maestro)"
    "|mi (?:amor|vida|reina)|che|hola|buen dia|pues|pos|po|pe|entonces|ya(?: mismo)?|a+h+|ay|uy"
    f"|{_HUM}|{_ONE_THING}|por cierto|de (?:una|1) vez|ahora mismo|de verdad|la verdad|entendido"
    "|igualmente|(?:tal )?como (?:usted )?(?:lo )?(?:dijo|dice)|usted|_"
    "|(?:que )?dios (?:l[aoe]|te) bendiga|bendiciones|primero dios|si dios quiere|dios mediante"
    "|no (?:hay|tengo) (?:nada que (?:cambiar|agregar)|(?:mas )?(?:dudas?|preguntas|cambios))"
    "|gracias a dios|sin falta|guap[oa]|carino|corazon|querid[oa]"
)
_GUESTS = "personas?|adultos|comensales|gentes?|invitados"

RULES: tuple[Rule[Fields], ...] = (
    # No yes, though made of words that are harmless elsewhere.
    (
        "(?:ya|yo|(?<!que )l[ao]) (?:l[ao] )?(?:reserve|cancele|cambie|confirme|aparte)"
        "|ya esta (?:bien|bueno|confirmad[oa])|ya vale|(?<!la )tarde"
        "|y (?:para )?(?:\\d+ (?!de )\\w+|una mesa)"
        f"|y si(?! _ | $)|si (?:es|son|somos)(?= (?:el|en|a|para|de|con|\\d+) )"
        "|(?<= )si no(?! (?:es molestia|es mucha|hay problema) )|(?:me|nos) lo confirmas?"
        f"|hasta manana|asi asi|{_I_WANT} \\w+ una",
        lambda: None,
    ),
    (
        f"(?:{_SORRY}|tambien)(?= (?:y |{_ONE_THING} )?"
        "(?:tienen?|hay|aceptan|puedo|se|me|cual|donde|como|a que) )",
        as_role("courtesy"),
    ),
    (_NEWS, as_role("aside", *KEEPS)),
    (_NOT_COMING, as_role("aside", "cancellation")),
    (_SECOND_THOUGHT, as_role("second thought")),
    (QUESTION, as_role("aside", *KEEPS)),
    (f"(?=si )(?:{_COURTESY})", as_role("courtesy")),
    (_CANCEL, as_role("order", "cancellation")),
    (_MOVE, as_role("order", "change")),
    (f"(?:haga|confirme|confirma){_IT}", as_role("order")),
    (_BOOK, as_role("order", *KEEPS)),
    (_ORDER, as_role("order")),
    (_YES, as_role("yes")),
    (_KEPT, as_role("approval", "booking")),
    (_WANTED, as_role("approval", *KEEPS)),
    (f"(?:{_MILD}|asi (?:esta|estamos) bien)(?= (?:muchas )?gracias )", as_role("courtesy")),
    (_MILD, as_role("mild", silent_on=("cancellation",))),
    (_AS_IT_IS, as_role("approval", silent_on=("change", "cancellation"))),
    ("todo esta bien|esta todo bien", as_role("approval", silent_on=("cancellation",))),
    (_SMALL_TALK, as_role("aside")),
    ("(?:eso )?(?:es|seria) todo(?! (?:correcto|perfecto) )", as_role("courtesy")),
    (f"(?!(?:ok|okay) (?!(?:para|por) (?:mi|nosotros) ))(?:{_APPROVAL})", as_role("approval")),
    (
        f"{_OKAY}|^(?:por favor|si (?:me hace el favor|es tan amable)|hagame el favor)"
        "(?= $| (?:y )?gracias )",
        as_role("okay"),
    ),
    (
        rf"(?:(?:somos|seremos|seriamos|vamos a ser|para|mesa de|(?:para )?(?:los|nosotros)) )"
        rf"(\d\d?)(?! (?:[ap]m|y|de la|\d\d) )(?: (?:{_GUESTS}))?|(\d\d?) (?:{_GUESTS})",
        lambda one, other: {"party_size": int(one or other)},
    ),
    ("(?:solo|solamente) yo|yo sol[oa]|una persona", lambda: {"party_size": 1}),
    (f"(?<!y )(?:para )?mi (?:{KIN}) y (?:yo|para mi)", lambda: {"party_size": 2}),
    (
        r"(?:a nombre de|(?:mi|el) (?:nombre|apellido) es|me llamo|soy) (\w+)",
        lambda word: {"name": word},
    ),
    (f"{_COURTESY}|a mi nombre", as_role("courtesy")),
)
TERMS = (*DAY_RULES, *TIME_RULES)
JOINS = f"(?:una )?{_TABLE}|para (?:mi|nosotros)|y|el|la|del|de|en|para|al|a|es|esa"
JOINS += f"|dia(?= (?:{WEEKDAY}|\\d+) )|(?:(?<=_ )|(?<=si ))asi"
