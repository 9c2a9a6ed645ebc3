"""The ways of asking for no more texts. A full stop is a word wherever a clause ends.

Every house reads these, so none may match English: "Palo Alto", "Baja tacos".
"""

import re

_POLITE = (
    "por ?favor|porfa|favor de|(?:muchas )?gracias|hola|ya|ok|no|si|ahora|todo|esto|y|pero|"
    "dije|les? (?:dije|pido)(?: que)?|please"
)
_STOP = "stop|a+l+t+o+|basta|baja|parar|paren?|detener|detengan?se|detente"
_KEYWORD = (
    f"{_STOP}|para ya|fin|salir|terminar|finalizar|eliminar|quitar|borrar|remover"
    "|no molest(?:ar|en)|(?:dar(?:me|se)?|de[mn]+e|dame) de baja|baja del servicio"
)
_TEXTS = (
    "mensajes?|mensajitos?|textos?|sms|msjs?|msgs?|recordatorios?|notificacion(?:es)?|avisos|"
    "alertas|publicidad|spam|su[bs]+cripcion"
)
_BETWEEN = (
    "mas|ya|nunca|ningun|ninguna|otro|otros|tantos?|el|la|los|las|sus?|tus|mis?|est[eao]s?|es[ao]s|"
    "todos|todas|de|con|a|tipo|envio|recibir|recibiendo|seguir|malditos|pinches"
)
_SEND = "(?:mand|envi)"
_WRITE = "(?:escrib|contact|molest|texte|mensaje)"
_TO_DO = "(?:[ai]r|ando|iendo)(?:me|nos)?"
# Requests that need what is sent to be named, or else to end there: not "no me manden el código".
_SENDING = (
    rf"n[oi] (?:me|nos) {_SEND}e[ns]?|no {_SEND}(?:e[ns]|ar(?:me|nos)?)|"
    rf"(?:no (?:me |nos )?(?:vuelva[ns]? a|siga[ns]?|este[ns]?)|(?:dej|par)(?:e[ns]?|ar?) de) "
    rf"{_SEND}{_TO_DO}|dejar de recibir|"
    "(?:no (?:quiero|queremos|deseo|necesito|autorizo)|prefiero no) (?:recibir|seguir recibiendo)|"
    rf"(?:no (?:quiero|queremos|deseo|hace falta) que|prefiero que no) (?:me|nos) "
    rf"(?:{_SEND}e[ns]?|lleguen|siga[ns]? (?:{_SEND}|lleg)ando)"
)
_ENDING = (
    rf"{_SENDING}|{_STOP}|no mas|(?:cancel|desactiv|quit|elimin)(?:ar|en?|a)|suspend(?:er|an?)|"
    "detengan?|no (?:quiero|queremos|deseo|necesito|me interesan?)|(?:hart|cansad)[oa]s? de"
)
_REMOVE = "(?:quit|saqu|sac|borr|elimin|remuev|remov|bloque)(?:[ae]n?|[ae]r)"
_LIST = (
    "(?:sus?|tu|la|esta|el|este) (?:listas?(?! de espera)|base de datos|sistema|contactos|servicio)"
)
_NUMBER = "(?:mi|este) (?:numero|telefono|celular)"
_CLAUSE = rf"(?:^|(?<=\. ))(?:(?:{_POLITE}) ){{0,6}}"
_END = rf"(?: (?:{_POLITE}|mas|nada|nunca|a {_NUMBER})){{0,4}}(?= \.|$)"

BARE = re.compile(rf"(?:(?:{_POLITE}|\.) )*(?:{_KEYWORD})(?: (?:{_POLITE}|{_KEYWORD}|\.))*")
_ASKS = [
    rf"{_CLAUSE}(?:{_STOP}){_END}",
    rf"(?:{_SENDING}){_END}",
    rf"(?:{_ENDING})(?: (?:{_BETWEEN})){{0,6}} (?:{_TEXTS})",
    r"n[oi] (?:quiero que |deseo que )?(?:me|nos) "
    r"(?:escriba|(?:contact|molest|texte|mensaje)e)[ns]?",
    rf"(?:no (?:me |nos )?(?:vuelva[ns]? a|siga[ns]?|este[ns]?)|(?:dej|par)(?:e[ns]?|ar?) de) "
    rf"{_WRITE}{_TO_DO}",
    # A booking can be "dada de baja" too.
    rf"(?:(?:dar(?:me|nos)?|de[mn]+e|dame|me (?:den?|doy)|den) de|(?:quiero|solicito|pido) la) baja"
    rf"(?:{_END}| (?:de |del |a )?(?:(?:{_BETWEEN}) ){{0,2}}"
    rf"(?:{_TEXTS}|{_LIST}|{_NUMBER}|servicio))",
    r"des?u[bs]+crib\w+|desinscrib\w+",
    rf"(?:{_REMOVE}(?:me|nos| {_NUMBER})|me (?:pueden? )?{_REMOVE}) de {_LIST}",
    rf"{_REMOVE}(?:me| {_NUMBER}){_END}",
    r"(?:dej[ae]n?(?:me|nos)|me dejen) (?:en paz|tranquil[oa]s?)",
    r"(?:retiro|revoco) (?:mi |el )?(?:consentimiento|autorizacion|permiso)",
    rf"{_CLAUSE}(?:no|sin) (?:mensajes|textos|recordatorios){_END}",
    rf"^(?:(?:{_POLITE}|\.) ){{0,6}}(?:(?:tienen? |es )?(?:el |un )?numero "
    rf"(?:equivocado|incorrecto)|se (?:equivoco|equivocaron) de numero|no mas|suficiente)"
    rf"(?: (?:{_POLITE}|\.)){{0,6}}$",
]
REQUEST = re.compile(rf"\b(?:{'|'.join(_ASKS)})\b")
# A phone quotes our own text when its owner reacts to it, and "no dejen de avisarme" is no
# request. Nor is asking for texts in another language.
NO_REQUEST = re.compile(
    r"(?<=.{20})stop para darse de baja"
    r"|\b(?:no|nunca)(?: (?:quiero|quise|queria|pedi|que|me|nos|vayan a)){0,4}"
    rf" (?:dej(?:e[ns]?|ar) de|(?:dar(?:me)?|den?) de baja|par(?:en|ar)(?= \w)|cancel(?:en?|ar)"
    rf"|desactiven?|{_REMOVE}(?:me)?|des?u[bs]+crib\w+)\b"
    r"|\b\w+(?= en (?:ingles|espanol)\b)|\b(?:el|mi) mensaje\b"
)
