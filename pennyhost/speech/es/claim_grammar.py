"""How a model says that a thing is done, or offers to do it, in Spanish.

A model writes its accents, and they tell "reservé" (I booked) from "reserve" (do book).
"""

_ADVERBS = r"((ya|ahora|todo|usted|\w+mente) )*"
_IS = r"\b(est[aá][ns]?|qued(a[ns]?|[oó]|aron|ado)|fue(ron)?|sido|encuentra|tiene|tengo|dejé) "
_IS += _ADVERBS
_TABLE = "(mesa|reserva|reservaci[oó]n|lugar)"
_REQUEST = "(al[eé]rgi|solicitud|petición|silla|cumpleaños|aniversario|dieta|gluten|vegan)"
_READY = "list[oa](?! para (confirmar|reservar))"
_FINISHED = rf"((confirmad|hech|complet(ad)?|realizad|procesad|registrad|asegurad)[oa]|{_READY})\b"
# A hold, or somebody else's party.
_NOT_A_BOOKING = r"(?! (por \w+ minutos|temporalmente|para (un |una )?(evento|fiesta|grupos)))"
_MESSAGE = r"\b(mensaje(?! de (texto|confirmación))|recado)\b"
_TEXT = r"\b(texto|sms|confirmación)\b"


def _done(stems: str) -> str:
    """The ways to say it: "está reservada", "he reservado", "acabo de reservar", "ya reservé"."""
    past = stems.replace("g|", "gu|").replace("c|", "qu|").replace("z|", "c|")
    return (
        rf"(({_IS}|\b(he|hemos|se (le )?han?) {_ADVERBS}|(^|, |¡))({stems})[aií]d[oa]s?\b"
        rf"|\bacab(o|amos) de ({stems})[aei]r\w*|\b({past})[éí]\b|\bse (le )?({stems})i?ó\b"
        rf"|\bya (\w\w ){{0,2}}({stems})[ai]mos\b)"
    )


_SAVED = _done("guard|dej|pas|tom|registr|envi|anot|apunt|transmit")
_NOTED = _done("agreg|anot|apunt|añad|registr|inclu|inscrib")
_SENT = _done("envi|mand")

CLAIMS = {
    "booked": rf"{_done('reserv|apart|agend')}{_NOT_A_BOOKING}"
    rf"|({_done('confirm|asegur|realiz|complet|registr')}|\b(hice|he hecho))"
    rf" (su|tu|la|una) {_TABLE}"
    rf"|(?<!de la )(?<!de su )\b{_TABLE}\b.*({_IS}|\bse ha ){_FINISHED}"
    rf"|^¡?{_TABLE} (confirmada|reservada|hecha|lista)\b|\b(todo|ya) {_IS}{_FINISHED}"
    rf"|(^¡?|, )({_IS}confirmad[oa]|({_IS})?todo {_READY})\b|\bya tiene (su|una|la) {_TABLE}\b"
    rf"|\btiene (su|una|la) {_TABLE} (reservada|confirmada|apartada)"
    rf"|\bquedó (su|tu|la) {_TABLE} para\b|\bya quedó[.!]"
    r"|\b(código|número) de confirmación es\b",
    "changed": rf"{_done('modific|cambi|mov|actualiz|reprogram|reagend')}"
    rf"|\b(cambio|modificación)\b.*({_IS}|\bse ha ){_FINISHED}"
    r"|\b(hice|he hecho|realicé|he realizado) el cambio"
    rf"|^¡?(cambio {_FINISHED}|{_TABLE} (cambiada|modificada|actualizada))",
    "cancelled": rf"{_done('cancel|anul')}|\bcancelación\b.*({_IS}|\bse ha ){_FINISHED}"
    rf"|^¡?({_TABLE} (cancelada|anulada)|cancelación {_FINISHED})",
    "message": rf"{_SAVED}.*{_MESSAGE}|{_MESSAGE}.*{_SAVED}|^¡?{_MESSAGE} (guard|envi|anot)ado",
    "waitlist": rf"({_NOTED}|\b(puse|he puesto)\b|{_IS}en\b).*\blista de espera",
    "text": rf"{_SENT}.*{_TEXT}|{_TEXT}.*{_SENT}",
    "note": rf"({_NOTED}|\b(tomé|he tomado|tomo) nota).*{_REQUEST}|{_REQUEST}.*{_NOTED}",
}
HEDGE = (
    r"¿|\b(no(?! (se preocupe|te preocupes|hay (ningún )?problema)|,)|nada(?<!de nada)|ninguna"
    r"|si(?![,!])|cuando|en cuanto|una vez|hasta que|antes de|apenas|tan pronto"
    r"|(diga|marque) \w+ y)\b"
    # These tell a caller that something is taken.
    r"|\b(todo|todas las mesas|completamente|totalmente|(^|, |pero )(esa hora|ese horario|las \S+))"
    r"( (est[aá]n?|ya))* reservad|\b(lamentablemente|desafortunadamente)\b"
)

# "¿Para qué día quiere reservar?" offers nothing.
_SHALL_I = (
    r"^(?!.*\b(qué|cuál|cuánt[oa]s|cuándo|quién)\b).*"
    r"(\b(quieres?|deseas?|gustaría|gustas?|parece( bien)?|puedo|podemos|debo|proced\w+ a)"
    r"( usted)?( que| si)?( yo)? |¿(entonces,? )?|, )((se|le|les|te) )?(l[ao] )?"
)
OFFERS = {
    "cancelled": rf"{_SHALL_I}((cancel|anul)(o|e|amos|ar\w*)|\w+ (con )?la cancelación)\b",
    "changed": rf"{_SHALL_I}(cambi(o|e|amos|ar\w*)|muev[oa]|mover\w*|modifi(co|que|car\w*)"
    r"|(hag[oa]|hacer|confirm\w+|proced\w+ con) el cambio)\b",
    "booked": rf"{_SHALL_I}((reserv|apart|confirm|agend)(o|e|amos|emos|[aá]r(l[ao]|sel[ao])?)"
    rf"|proced(o|a|emos|er)|(hag[oa]|hacer|hacemos) (la|su) {_TABLE})\b",
}
