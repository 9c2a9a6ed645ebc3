"""How callers speak of what they are after, in Spanish. The patterns read lower-case ASCII."""

from pennyhost.speech.en import errand_grammar as english

_BOOKING = r"(reserva(cion)?|mesa|cita|reservation|booking)"
_IT = r"(l[ao]|mel[ao]|nosl[ao]|sel[ao])"
_CANCEL = r"(cancel|anul)(ar|e|a|en|o|amos|ando|acion)"
_DAY = r"hoy|manana|esta noche|lunes|martes|miercoles|jueves|viernes|sabado|domingo"
_SEND = r"(mand|envi|pas)\w+"
_TEXT = r"(mensaje de texto|texto|mensajito|sms|(?<=por )mensaje)"
_CODE = r"(codigo|clave|confirmacion|folio|numero de (la )?reserva)"

_SPANISH = {
    "leave_waitlist": r"\b(quit|saqu|sac[ae]|borr|salir|elimin|retir|cancel|baja\b)\w*.{0,30}"
    r"(lista de espera|de la lista\b|wait(ing)? ?list)",
    # In much of Latin America "cancelar" is also to pay: "¿puedo cancelar con tarjeta?".
    "cancel": rf"\b{_CANCEL}({_IT}\b|\W*$|\s*[,.!?]| (por favor|porque|para|todo|l[ao] de\w?)\b"
    rf"| (el |este )?({_DAY})\b| (\S+ ){{0,3}}{_BOOKING})(?! (con tarjeta|en efectivo))"
    rf"|\b(dar de baja|eliminar|borrar|quitar) (\S+ ){{0,2}}{_BOOKING}",
    # "Tarde" alone is the afternoon, and "más tarde" asks for another time.
    "late": r"\b(lleg\w+|v(oy|amos|a|an)|ven(go|imos)|and(o|amos)|estoy|estamos|hizo|haciendo|hace)"
    r"( (a|un|unos|poco|poquito|algo|muy|bastante|como|media|hora|\w+ minutos|minutos))* tarde\b"
    r"|\b(retras|atras(?=[aeo])|demor(?!an?\b))\w+|^tarde$",
    "change": rf"\b(cambi(ar|o|e|a|amos)|mover|muev[ae]|modific(ar|acion)|modifique|reprogram(ar|e)"
    rf"|reagend(ar|e)|recorrer|adelantar|posponer|aplazar){_IT}?\b(?<!en cambio)"
    rf"|\b(pasar|pase)({_IT} (a|al|para)\b| (la|mi|nuestra) {_BOOKING})"
    r"|\bl[ao] (\w+ )?pasar? (a|al|para)\b"
    r"|\b(agregar|anadir|sumar|quitar) (a )?\w+ personas?\b",
    "check": rf"\b(confirm|verific|revis|che(c|qu[e])|consult|comprob)ar{_IT}?\b|\ba que hora\b",
    "denial": r"\b(no|nunca|ni|sin|por que|quien)"
    r"( (?!puedo|podemos|podre|porque|asi|y\b)\w+){0,3}"
    r" (cancel|anul|cambi|mov|muev|modifi|tarde\b)"
    r"|\b(cancelaron|cambiaron|siempre si|olvid[ea]lo|(todavia|aun|si) (quiero|queremos|vamos)"
    r" (ir|a ir|la mesa|la reserva\w*))\b",
    "another": rf"\b(otra|segunda|distinta|diferente) {_BOOKING}|\bla otra\b(?! (semana|vez|noche))"
    rf"|\b{_BOOKING} (anterior|distinta|diferente|vieja|existente|que ya ten)",
    "no code": r"\b(no (\w+ ){0,2}(tengo|tenemos|traigo|se|recuerdo|acuerdo|encuentro|llego|dieron"
    r"|mandaron|enviaron|recibi|anote|apunte|guarde)|nunca (\w+ )?(llego|dieron|recibi)"
    rf"|perdi(o|do|mos)?|olvid(e|o|ado)|borr[eo]|sin)( \w+){{0,3}} {_CODE}"
    rf"|{_CODE},? (no (me )?l[oa] (tengo|se|recuerdo|encuentro)|(se me|l[oa]) (perdi|olvid))",
    "both": r"\b(por si(?! (sol|mism))|por las dudas|en caso de|mientras tanto|por mientras"
    r"|de respaldo|de todos modos (dej|manten)|tambien en la lista)",
    "texts": rf"\b(sms|mensajito|por mensaje|whats ?app|{_SEND} (un|el) mensaje)\b",
    "text me": rf"\b((mand|envi)(e|a|ar)(me|nos)(l[oa]s?)?|(me|nos) (l[oa]s? )?(\w+ )?"
    rf"(mand|envi)(e|a|as|ar)) (un|por|en un|(el|la|los|mi) ({_CODE}|datos|detalles) (por|en un))"
    rf" ({_TEXT}|mensaje)(\s*([,.?!]|$)| (por favor|porfa|con|de confirmacion)\b)",
    "no text": rf"\b(no|nunca|ni|sin)\b( \w+){{0,4}} (mensaje|{_TEXT})"
    r"|\bfijo\b|celular|movil|otro (numero|telefono)|\bcarta\b|enlace",
    "allergy": r"alergi|anafila|celia(c|qu)|epinefrina",
    "wheelchair": r"(?<!acceso para )(?<!accesible para )(?<!acceso en )\bsilla de ruedas",
    "sooner day": r"^(este,? )?(est[ea]( mism[oa]| que viene( ahora)?)?|(el de )?esta semana"
    r"|el (primero|mas (cercano|proximo)))(,? por favor)?$",
    "later day": r"^(no,? )?(el (otro|segundo|siguiente|que sigue|de despues)|(el de )?la (otra"
    r"|proxima|siguiente)( semana)?|(el de )?la semana (que viene|que entra))(,? por favor)?$",
    "more": r"\w\W+(y|tambien)\b|\b(ademas|pero|luego|si(?= ?[,.!]|$)|claro|dale|vale|adelante"
    r"|(reserv|apart)(ar|e)\w*|(una|otra|nueva) reserva\w*|personas?|uno|la una|dos|tres|cuatro"
    r"|cinco|seis|siete|ocho|nueve|diez|once|doce|mediodia|mas (tarde|temprano)|otr[oa]|lleg\w+"
    r"|retras\w+|lista de espera|mensaje|recado|texto|mand\w+|envi\w+|avis\w+|anot\w+|alguien"
    r"|gerente|encargad[oa]|hablar|comuni\w+|pas[ae]\w*|adios|hasta luego"
    r"|mesa|somos|mejor (el|a|al|para|en|manana|hoy))\b|^si\b"
    r"|(?<!no )(?<!no l[ao] )\b(cancele|anul|cambi|muev|modifi)",
}
_PICKS = {
    "first": "primer[ao]?",
    "second": "segund[ao]",
    "third": "tercer[ao]?",
    "last": "ultim[ao]",
    "earliest": "((hora|opcion) )?(de )?mas tempran[ao]",
    "latest": "((hora|opcion) )?(de )?mas tard(e|ia)",
}
# "El primero" is a day of the month, and "a primera hora" the earliest that the house has.
_SPANISH |= {
    pick: rf"^(?!.*\b(no|ni|menos)\b)(\w+,? ){{0,3}}?(la|el(?= \w+ (horario|turno)| mas)) {words}"
    r"( (opcion|hora|horario|turno|que (me )?dijo))?(,? (por favor|porfa|gracias|esta bien"
    r"|me (sirve|conviene|queda bien|parece bien)))*$"
    for pick, words in _PICKS.items()
}

SIGNS = {sign: f"{_SPANISH[sign]}|{pattern}" for sign, pattern in english.SIGNS.items()}
# In Mexico "me late" is "I like it".
SIGNS["late"] = f"{_SPANISH['late']}|(?<!me )(?<!nos ){english.SIGNS['late']}"
