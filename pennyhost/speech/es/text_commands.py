"""The commands that a guest may text, as patterns for their capitals with no spaces."""

# STOP, START, INFO and NO are here too, since they don't show that a guest writes English.
VERBS = {
    "stop": "STOP|ALTO|PARA|PARAR|PARE|BAJA|BASTA",
    # Not ALTA, which is one slip of a thumb from ALTO.
    "start": "START|UNSTOP|INICIAR|COMENZAR|EMPEZAR|REANUDAR",
    "help": "AYUDA|INFO|INFORMACION",
    "yes": "SI|(?:SI)?(?:CONFIRM(?:AR|O|A|AD[OA]|AMOS)|ACEPT(?:AR|O|AMOS))",
    "no": "NO|RECHAZ(?:AR|O)",
    # Alone, CANCELAR stops texts as CANCEL does. The rest speak of a table, so they need its code.
    "cancel": "CANCELAR|(?:CANCEL(?:O|A|E|EN|AMOS)|ANULAR)(?=.)",
}
COURTESY = (
    "HOLA|BUENOS DIAS|BUENAS(?: TARDES| NOCHES)?|PERDON|LO SIENTO|POR ?FAVOR|PORFA|FAVOR DE|"
    "(?:MUCHAS )?GRACIAS|(?<!NO )(?:QUIERO|QUISIERA|DESEO|NECESITO)|(?:(?:CON )?EL |CON )?CODIGO|"
    "(?:(?:MI|NUESTRA|LA) )?(?:RESERVA|RESERVACION|MESA)"
)
# Words that follow a command and have the shape of a code.
NOT_CODES = ("MANANA", "PUEDEN", "CUENTA")
