"""How a model says that a thing is done, or offers to do it, in Spanish.

The patterns read no accents, so "reservé" (I booked) and "que reserve" (that I book) look alike.
"""

_ADVERBS = r"((ya|ahora|todo|bien|\w+mente) )*"
_IT = r"((se|le|les|te) )?((l[ao]s?) )?"
_IS = rf"\b(esta[ns]?|qued(a[ns]?|o|aron|ado)|fue|fueron|sido|encuentra|tiene|deje) {_ADVERBS}"
_TABLE = r"(mesa|reserva|reservacion|lugar)"
_REQUEST = (
    r"(alergi|solicitud|peticion|pedido|silla|periquera|cumpleanos|aniversario|dieta|gluten|vegan"
    r"|celiac)"
)
_LIST = r"\blista de espera"


def _done(stems: str) -> str:
    """The ways to say it: "está reservada", "he reservado", "acabo de reservar", "ya reservé"."""
    past = stems.replace("c|", "qu|").replace("g|", "gu|")
    return (
        rf"(({_IS}|\b(he|hemos|se ha|se han) {_ADVERBS}|(^|[,!] ?))({stems})[ai]d[oa]s?\b"
        rf"|\bacab(o|amos) de ({stems})[aei]r\w*"
        rf"|(^!?|, |\b(ya|y|listo|tambien) ){_IT}({past})[ei]\b"
        r"(?! (usted|en linea|con (tiempo|anti)))"
        rf"|\b(ya {_IT}|se (le )?)({stems})i?o\b|\bya {_IT}({stems})[ai]mos\b)"
    )


# "La terraza está reservada para un evento" tells of somebody else's booking.
_NOT_THEIRS = r"(?! (para (un |una )?(evento|fiesta|grupos)|por completo))"
_FINISHED = r"(confirmad|hech|list|complet(ad)?|realizad|procesad|registrad|asegurad)[oa]\b"
_SAVED = _done("guard|dej|pas|tom|registr|envi|anot|apunt|transmit")
_NOTED = _done("agreg|anot|apunt|anad|registr|inclu")

CLAIMS = {
    "booked": rf"{_done('reserv|apart|agend')}{_NOT_THEIRS}"
    rf"|({_done('confirm|asegur|realiz|complet|registr')}|\b(hice|he hecho))"
    rf" (su|tu|la|una) {_TABLE}\b"
    rf"|(?<!de la )(?<!de su )\b{_TABLE}\b.*{_IS}{_FINISHED}"
    rf"|^!?{_TABLE} (confirmada|reservada|hecha|lista)\b|\b(todo|ya) {_IS}(listo|confirmad[oa])\b"
    rf"|(^!?|, ){_IS}(todo listo|confirmad[oa])\b|\bya tiene (su|una|la) {_TABLE}\b"
    rf"|\btiene (su|una|la) {_TABLE} (reservada|confirmada|apartada)"
    r"|\b(codigo|numero) de confirmacion es\b",
    "changed": rf"{_done('modific|cambi|mov|actualiz|reprogram|reagend')}"
    rf"|\b(cambio|modificacion)\b.*{_IS}{_FINISHED}|\b(hice|he hecho|realice|he realizado)"
    r" el cambio"
    rf"|^!?(cambio {_FINISHED}|{_TABLE} (cambiada|modificada|actualizada))",
    "cancelled": rf"{_done('cancel|anul')}|\bcancelacion\b.*{_IS}{_FINISHED}"
    rf"|^!?({_TABLE} (cancelada|anulada)|cancelacion {_FINISHED})",
    "message": rf"{_SAVED}.*\b(mensaje(?! de (texto|confirmacion))|recado)"
    rf"|\b(mensaje(?! de (texto|confirmacion))|recado)\b.*{_SAVED}"
    r"|^!?(mensaje|recado) (guardado|enviado|anotado)",
    "waitlist": rf"({_done('agreg|anot|apunt|anad|inscrib|registr|inclu')}|\b(puse|he puesto)\b"
    rf"|{_IS}(usted )?en\b).*{_LIST}",
    "text": rf"{_done('envi|mand')}.*\b(texto|sms|confirmacion)\b"
    rf"|\b(texto|sms|confirmacion)\b.*{_done('envi|mand')}",
    "note": rf"({_NOTED}|\b(tome|he tomado|tomamos) nota).*{_REQUEST}|{_REQUEST}.*{_NOTED}",
}
# A "?" before the claim's end opened a question. "Sí," and "no se preocupe" take nothing back.
HEDGE = (
    r"\?|\b(no(?! (se preocupe|te preocupes|hay (ningun )?problema)|,)|nada(?<!de nada)|ningun[ao]?"
    r"(?! problema)|si(?![,!]| (ya|senor\w*)\b)|cuando|en cuanto|una vez|hasta que|antes de"
    r"|para que|apenas|tan pronto|lamentablemente|desafortunadamente)\b"
    r"|\b(todo|todas las mesas|completamente|totalmente)( (esta|estan|ya))* reservad"
)

_SHALL_I = (
    r"(\b(quieres?|deseas?|gustaria|gustas?|parece( bien)?|puedo|podemos|debo|proced\w+ a)"
    rf"( usted)?( que| si)?( yo)? |\?(entonces,? )?|^|, ){_IT}"
)
OFFERS = {
    "cancelled": rf"{_SHALL_I}((cancel|anul)(o|e|amos|ar\w*)|\w+ (con )?la cancelacion)\b",
    "changed": rf"{_SHALL_I}(cambi(o|e|amos|ar\w*)|muev[oa]|mover\w*|modifi(co|que|car\w*)"
    r"|(hag[oa]|hacer|confirm\w+|proced\w+ con) el cambio)\b",
    "booked": rf"{_SHALL_I}((reserv|apart|confirm|agend)(o|e|amos|emos|ar(l[ao]|sel[ao])?)"
    rf"|proced(o|a|emos|er)|(hag[oa]|hacer|hacemos) (la|su) {_TABLE})\b",
}
