"""What shows that a caller speaks Spanish, or asks in Spanish for some language."""

from pennyhost.speech.language import entries

NAMES = entries("spanish espanol castellano")
NUMBERS = entries(
    "cero uno dos tres cuatro cinco seis siete ocho nueve diez once doce trece catorce quince"
    " dieciseis diecisiete dieciocho diecinueve veinte veintiuno veintidos veintitres veinticuatro"
    " veinticinco veintiseis veintisiete veintiocho veintinueve treinta cuarenta cincuenta"
)
SURE = entries(
    "quiero quisiera queria queremos quisieramos gustaria necesito necesitamos ocupo tengo tenemos"
    " tenia tiene tienen tendra tendran puedo puede pueden podria podemos podrian somos seremos"
    " me_llamo aceptan a_nombre mi_nombre como_dice comunica reservela reservemela apartela"
    " cancelela cambiela"
)
TELLING = SURE | entries(
    "seriamos estoy estamos estan estaba sera seria voy vamos_a hacer hice hablar hablo habla"
    " llamo llamar llamando saber decir dejar llegar llegamos reservar reservacion"
    " apartar cancelar cambiar confirmar mover ayudar gusta parece prefiero entiendo disculpe"
    " perdon oiga mire fijese digame buenas buenas_tardes buenas_noches buenos_dias buen_dia"
    " yo usted ustedes nosotros nos les mis nuestra nuestro una unos unas esta esto eso esa es"
    " que cual cuando donde cuanto cuantos quien porque pero para hasta desde entre sobre tambien"
    " entonces pues muy mejor menos algo alguien otra otro mismo todo todavia aqui ahora ahorita"
    " personas adultos ninos nombre apellido numero codigo mensaje telefono esposa esposo hijo"
    " hija cumpleanos lugar disponible abren cierran afuera adentro hora horas minutos temprano"
    " hoy manana tarde noche mediodia medianoche almuerzo y_media y_cuarto semana proximo proxima"
    " viene pasado lunes martes miercoles jueves viernes sabado domingo enero febrero marzo junio"
    " septiembre octubre noviembre diciembre primero primera ultima a_las las_0 la_0 el_0 0_de"
    " la_reserva mi_reserva una_mesa la_mesa de_acuerdo"
)
# Names, dishes and places have most of these: "Maria de la Cruz", "arroz con pollo".
WORDS = (
    TELLING
    | NUMBERS
    | entries(
        "si no ok okay gracias muchas por favor hola adios bueno bien claro vale perfecto correcto"
        " a al de del el la las los lo le un y o en con sin mi me su se te ya mas como este ese"
        " son soy hay mesa reserva patio cena comida dia fin media cuarto am pm p m abril"
        " julio agosto"
    )
)

BESIDE_A_NAME = (
    "en|el|al|a|para|por|favor|porfa|si|bueno|pues|este|hola|oiga|perdon|disculpe|gracias|mejor|solo"
    "|solamente|puro|nomas|y|ahora|yo|quiero|quisiera|prefiero|preferiria|necesito|idioma|se"
    "|puede|puedes|podria|ser|es|posible|esta|bien|para mi|tiene|tienen|hay|otra vez|de nuevo|que"
    "|sea|buenas|buenos|dias|tardes|noches|senorita|mas facil"
)
_A_THING = "(?! (?:el|la|los|las) (?:menu|carta|meser)\\w* )"
ASKS = (
    # Not "mi mamá habla español", nor "¿los meseros hablan español?".
    "(?:(?:,|usted|ustedes|tu|yo|si|no|que|alguien|solo|solamente|nomas|hola|oiga|disculpe|perdon"
    "|favor|mejor|tardes|noches|dias|se|me)"
    " (?:habl(?:[aeo]|as|an|amos|emos|[ae]me)|entiendes?|sabes?)"
    "|hablar(?:me|le|nos)?|seguir|sigamos|siga|seguimos|continu(?:ar|e|emos|amos)|volv(?:er|amos)"
    "|cambi(?:ar|e|emos)|(?:atender|ayudar|decir|repetir|explicar|hacer)(?:me|nos)?(?:lo)?"
    "|atiende|atienden|(?:diga|repita|explique|atienda)me(?:lo)?|prefiero|comod[oa])"
    f"(?: (?:usted|ustedes|conmigo|con alguien|eso|esto|mejor|solo|puro|en|el|al|a)){{0,3}}"
    f" LANGUAGE{_A_THING}|, (?:en )?LANGUAGE por favor"
)
DECLINES = (
    "(?:no (?:(?:le|lo|te) )?(?:hablo|hablamos|entiendo|entendemos|se|sabemos|comprendo|domino"
    "|puedo|quiero|me hables?|se me da)(?: (?:hablar|muy|bien|mucho|nada|de|el|en|casi|tanto))*"
    "|(?:hablo|entiendo|se|,) (?:(?:muy|solo|un) )*(?:poco|poquito|mal)(?: de| el)?"
    "|me cuesta(?: mucho)?(?: hablar)?(?: el)?|, (?:nada de|no en)) LANGUAGE"
    "|mi LANGUAGE (?:no|(?:es|esta) (?:muy )?(?:mal|malo|poco|basico|limitado|pesimo))"
    "|LANGUAGE no(?= , | por favor | (?:lo )?(?:hablo|entiendo|se) )"
)
