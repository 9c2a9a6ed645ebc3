"""The words that callers put in and around a phone number."""

import re

from pennyhost.speech.en import number_grammar as english

# Words for a digit or a sign, besides the plain numbers. "O" is a choice between two numbers.
SIGNS = {"oh": "0", "un": "1", "plus": "+", "mas": "+"}
AROUND = english.AROUND | frozenset(
    re.findall(
        r"\w+",
        "me nos puede pueden llamar llamarme llameme llamenme llame marcar marqueme marquenme"
        " marque a al el la mi es seria son numero telefono celular cel movil de del en con area"
        " codigo clave lada prefijo indicativo pais guion y luego despues por favor gracias si"
        " claro bueno pues este eh vale mire anote apunte use usar usen esta bien sirve mismo"
        " le doy dejo whatsapp",
    )
)
_PHONE = "(?:numero|telefono|celular|cel|movil|linea)"
THIS_NUMBER = re.compile(
    rf"\b(?:(?:est[ea]|ese) (?:mism[oa] )?{_PHONE}|(?:este|ese|el|al|del) mismo|mismo {_PHONE}"
    r"|(?:desde |con )?(?:el |del |de el )?(?:que|cual|donde) (?:les? |te )?"
    r"(?:(?:estoy|estamos) (?:llamando|marcando|hablando|usando)|llamo|llame|marco|hablo)"
    r"(?: ahora| ahorita)?|(?:el )?que (?:les? )?(?:aparece|sale|tiene)"
    r"(?: ahi)?(?: en (?:la )?pantalla)?"
    # "Este" alone is as often a hum.
    rf"|(?:a|con|en|es|use) este|este(?= esta bien| sirve)|^este$|mi {_PHONE}$|el mio|aqui)\b"
    f"|{english.THIS_NUMBER.pattern}"
)
# A free number's 800, which runs into the digits after it: 805 is also an area code.
FREEPHONE = re.compile(rf"\bochocientos\b|{english.FREEPHONE.pattern}")
