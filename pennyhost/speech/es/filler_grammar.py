"""The words that a model sends for an argument when it has nothing to send."""

import re

from pennyhost.speech.en import filler_grammar as english

_WHO = "(?:cliente|usuari[oa]|invitad[oa]|comensal|llamante|persona que llama)"
_DETAIL = (
    "(?:(?:el|la|su|tu|un|una) )?(?:nombre|apellidos?|fecha|d[ií]a|hora|n[uú]mero|tel[eé]fono"
    "|c[oó]digo|notas?|mensaje|valor|texto|respuesta|datos?|informaci[oó]n|detalles?)"
    f"(?: completo| de (?:tel[eé]fono|confirmaci[oó]n|personas|(?:la )?reserva)"
    f"| del? (?:la )?{_WHO})?"
)
_TOLD = (
    "(?:(?:especificad|proporcionad|indicad|mencionad|dad|definid|determinad|confirmad|conocid"
    "|informad|decidid|requerid|facilitad)[oa]s?|disponibles?|aplicable)"
)
_NOTHING = (
    "nul[oa]|nada|nadie|ning[uú]n[oa]?|(?:desconocid|indefinid|vac[ií]|an[oó]nim|omitid)[oa]s?"
    "|en blanco|pendiente|opcional|predeterminad[oa]|por defecto|n d|s n|no aplica|no hay"
    f"|(?:a[uú]n |todav[ií]a )?no (?:(?:fue |est[aá] )?{_TOLD}|(?:l[oa] )?s[eé]|(?:se |l[oa] )?"
    "(?:sabe|dijo|dio|especific[oóa]|proporcion[oóa]|indic[oóa]|mencion[oóa]))"
    f"(?: a[uú]n| todav[ií]a| por (?:el|la) {_WHO})?"
    "|(?:sin|por|a) (?:especificar|definir|determinar|confirmar|indicar)|sin cambios?"
    "|(?:el |la |lo )?(?:mism[oa]|igual)(?: (?:que|de) antes)?"
)
FILLER = re.compile(
    # "El mismo número" is the caller's own, and "teléfono" is something to ask about.
    "(?!(?:el )?(?:mismo )?(?:n[uú]mero|tel[eé]fono|n[uú]mero de tel[eé]fono)$)(?:"
    f"(?:{_DETAIL} (?:es )?)?(?:{_NOTHING})(?: {_DETAIL})?"
    f"|(?:sin |ingrese |inserte )?{_DETAIL}(?: aqu[ií])?"
    f"|(?:el |la )?{_WHO}(?: (?:desconocid|an[oó]nim)[oa])?)"
    f"|{english.FILLER.pattern}"
)
# Written just so, these are names. A model that has nothing to send writes "nada".
NAMES = english.NAMES | {"Nada", "Dia", "Igual"}
