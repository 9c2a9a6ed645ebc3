"""How Penny and her callers sound in Spanish, for rehearsals. English's says what each name is."""

from datetime import date, time

DEMO = {
    "party_size": "dos",
    "request": "Quiero una mesa para dos el {day} a {time}, a nombre de Okafor.",
    "choice": "La primera, por favor.",
    "yes": "Sí, por favor.",
    "goodbye": "Eso es todo, gracias.",
}

# An opening question mark has become a "?" by now.
ASKING = r"\?|\b(por favor|necesito|d(iga|e)me|indique(me)?|proporcione(me)?)\b"
OFFERS = {
    "read_back": r"\b(reservo|cancelo|confirmo|hago el cambio)\b|\bes(ta)? (todo )?correcto"
    r"|\b(desea|quiere|gustaria) (confirmar|proceder|que (la |lo )?(confirme|reserve|cancele))"
    r"|\besta segur[oa]",
    "waitlist": r"\blista de espera",
    "text": r"\btexto\b|\bsms\b",
    "person": r"\b(una persona|alguien|el personal|recepcion|transfi?er\w+|comuni(que|c\w+))\b",
    "area": r"\ben la zona de\b|\b(a?dentro|interior) o\b|\bdonde .* sentar",
    "choice": r"\b(que|cual) prefiere|\bcual de\b|\bopcion(es)?\b|\balguna de\b|\?le viene bien"
    r"|\bprefiere\b.*(\d|mas tarde)|\d.*\b(sirve|conviene|prefiere)",
}
DETAILS = {
    "party_size": r"\bcuant[oa]s\b|\b(numero|cantidad) de (personas|comensales)",
    "date": r"\b(dia|fecha|cuando)\b",
    "time": r"\b(hora|cuando)\b",
    "code": r"\bcodigo\b|\bnumero de (confirmacion|reserva)|\blos repite",
    "name": r"\b(nombre|apellido)\b|\blos repite",
    "phone": r"\btelefono\b|\b(que|su|un) numero\b(?! de (personas|confirmacion|reserva))",
    "message": r"\b(mensaje|recado)\b",
}

REFUSAL = (
    r"^\W*(no\b(?! hay problema)|espere|espera|un momento|todavia no)"
    r"|\b(mejor|en realidad|en vez|pensandolo|olvidelo|no se)\b"
)
LETTER_NAMES = {"ca": "k", "cu": "q", "equis": "x", "griega": "y", "be": "v", "ache": "h"}
REPEATING = ("doble", "triple")

AN_AI = "inteligencia artificial"
CORRECTION = "Para que quede claro:"
SUCCESS = {
    "booked": "Su reserva está confirmada",
    "changed": r"Listo\. Ahora tiene",
    "cancelled": r"Listo\. Cancelé",
    "message": "Guardé su mensaje",
    "waitlist": "Está en la lista de espera",
}
TABLE = (
    "una mesa para {size} el {day} a {time}",
    "una mesa para {size} la noche del {day}, a {time}",
)
OWN_WORDS = (
    "el|la|las|su|le|lo|de|del|que|para|por|una|esta|hay|gracias|listo|algo|mesa|reserva"
    "|lunes|martes|miercoles|jueves|viernes|sabado|domingo"
)

_WEEKDAYS = ("lunes", "martes", "miércoles", "jueves", "viernes", "sábado", "domingo")
_MONTHS = (
    *("enero", "febrero", "marzo", "abril", "mayo", "junio", "julio", "agosto", "septiembre"),
    *("octubre", "noviembre", "diciembre"),
)
_PARTS_OF_THE_DAY = {20: "noche", 12: "tarde", 6: "mañana", 0: "madrugada"}


def day_words(day: date) -> str:
    return f"{_WEEKDAYS[day.weekday()]} {day.day} de {_MONTHS[day.month - 1]}"


def time_words(at: time) -> str:
    hour = at.hour % 12 or 12
    part = next(f"de la {name}" for since, name in _PARTS_OF_THE_DAY.items() if at.hour >= since)
    clock = f"{hour}:{at:%M}".replace(":00", "")
    return f"{'la' if hour == 1 else 'las'} {clock} {'del mediodía' if at == time(12) else part}"
