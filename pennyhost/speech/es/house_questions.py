"""A question about the house, which a caller may ask beside a yes and mean it no less.

It has a known opening and a topic, and only plain words besides: none that can wish, deny, count,
compare, set a condition, or name a time or the booking.
"""

SEAT = (
    "sill(?:it)?as? (?:altas?(?: para (?:bebes?|ninos?))?|(?:de|para) (?:bebes?|ninos?|ruedas))"
    "|sillitas?|periqueras?|tronas?|andador(?:a|es)?|andaderas?|carriolas?|cochecitos?"
    "|high ?chairs?"
)

# Each of these may be plural.
_QUALITY = (
    "(?:car|barat|economic|costos|romantic|tranquil|ruidos|vegan|vegetarian|organic|alcoholic"
    "|american|italian|mexican|peruan|asiatic|chin|celiac)[oa]|frances|japones|espanola|elegante"
    "|formal|informal|casual|familiar|accesible|picante|kosher|halal|pet friendly|gluten free"
    "|(?:sin|libres? de) (?:gluten|lactosa|lacteos|nueces|alcohol|azucar|carne)"
)
_THING = (
    # Finding it, and reaching it.
    "direccion|ubicacion|ubicad[oa]|calle|zona(?= (?:esta|queda))|barrio|colonia|codigo postal"
    "|entrada|estacionamiento|aparcamiento|parqueo|parqueadero|parking|valet|garaje|cochera"
    "|(?:estacion|aparc|parque)(?:ar(?:me|se|nos)?|o|amos|a)|metro|tren|autobus|estacion|parada"
    "|taxi|pagina(?: web)?|sitio web|instagram|correo|telefono|(?<=su )numero"
    # Paying.
    "|precio|costo|tarjeta|efectivo|visa|mastercard|amex|american express|(?:apple|google) pay"
    "|pago|propina|impuesto|descorche|descuento|cupon|promocion|factura"
    # Eating and drinking.
    "|menu|carta|comida|cocina|plato|platillo|especial|especialidad|chef|porcion|ingrediente"
    "|alergeno|aperitivo|postre|pastel|torta|tarta|vela|velita|pan|queso|sopa|ensalada|pasta|pizza"
    "|hamburguesa|carne|pollo|cerdo|pescado|marisco|ostra|langosta|camaron|sushi|taco|paella"
    "|ceviche|alcohol|licor|vino|champan|champana|cerveza|tequila|mezcal|margarita|bebida|trago"
    "|coctel|cafe|botella"
    # Being there.
    "|resena|calificacion|ambiente|musica|mariachi|banda|jazz|television|vestimenta|etiqueta"
    "|dress code|saco|corbata|jean|wi ?fi|guardarropa|bano|cambiador|escalera|escalon|elevador"
    "|ascensor|rampa|acceso|aire acondicionado|fumar|perro|perrito|mascota|flor|globo"
)
# Asking whether these exist is harmless. Any other mention may ask for them in place of the table.
_OTHER_TERMS = "terraza|patio|jardin|bar|barra|vista|servicio a domicilio|delivery|happy hours"
_THIS_HOUSE = "(?:el|del|al|su) (?:restaurante?|lugar|local)"
_TOPIC = (
    f"(?:{_THING}|{_QUALITY})(?:e?s)?|{SEAT}"
    f"|(?:(?<=tienen )|(?<=tiene )|(?<=hay ))(?:{_OTHER_TERMS})(?! (?:disponible|libre|para|en) )"
    "|(?:(?<=aceptan )|(?<=admiten )|(?<=permiten ))ninos"
)
_MAY_WE = "(?:se )?(?:puedo|podemos|puede|pueden|podria|podriamos)"
_WHETHER = (
    "(?:ustedes )?(?:tienen?|tendran?|hay|habra|cuentan? con|(?:se )?(?:acepta|admite|permite)n?"
    "|reciben|sirven|venden|ofrecen|manejan|cobran(?= (?:el |por el )?(?:descorche|estaciona))"
    f"|{_MAY_WE} (?:pagar|llevar(?! (?:a|un veg\\w+|una veg\\w+) )|traer(?! a )|usar|ver)"
    f"|{_MAY_WE}(?= (?:estacionar|aparcar|parquear|fumar))|hay que (?:ir|llevar|usar)"
    "|necesito (?:llevar|usar))"
    # "Es caro" may be a complaint, so only what nobody complains of can follow "es".
    f"|(?:{_THIS_HOUSE} )?es(?= (?:accesible|(?:in)?formal|casual|pet friendly|facil estacionar))"
)
_TELL = (
    "(?:me|nos) (?:(?:puede|podria|puedes|pueden) (?:decir|dar|indicar|pasar|mandar|repetir)"
    "|dice|das?|indica|pasa|manda|regala|recuerda)|digame|deme"
    "|(?:quisiera|queria|quiero|necesito|me gustaria) (?:saber|preguntar)|sabes?"
)
_OPENING = (
    # "Si tienen terraza" is a condition.
    f"(?:(?:{_TELL}) si |(?<!si ))(?:{_WHETHER})|(?:{_TELL})(?: si)?|cual(?:es)?"
    "|(?:en |por )?donde|como es"
    "|cuanto (?:cuestan?|vale|sale|cobran|es)|que(?= (?:tipo|clase|tal (?:es|esta)) )"
    "|(?:en )?que(?= \\w+ (?:tienen|hay|sirven|aceptan|manejan|ofrecen|estan|queda) )"
)
_PLAIN = (
    f"{_THIS_HOUSE}|por favor|por casualidad|de casualidad|en vivo|del dia|de la casa|por persona"
    "|(?:(?<=menu )|(?<=platos )|(?<=comida ))(?:para|de) ninos|codigo de|(?:formas?|metodos?) de"
    "|para llegar|(?:(?<=miento )|(?<=parking )|(?<=parqueo )|(?<=metro )|(?<=estacionar ))cerca"
    "|(?:de|del|en|con|para|por|y|o)(?! (?:\\d|l[ao]s? \\d|$))"
    f"|{_MAY_WE}(?= (?:estacio|aparc|parq))"
    "|el|la|los|las|un|una|su|sus|mi|nuestr[oa]|propi[oa]|algun[oa]?s?"
    "|algo(?= (?:sin|veg|para veg))"
    "|es|son|esta|estan|queda|quedan|hay|tienen?|sirven|aceptan|manejan|ofrecen|me|se|ustedes|ahi"
    "|alli|cual|donde|que|tal|tipo|clase|opcion(?:es)?|lista|servicio|exact[oa]|exactamente|facil"
    "|disponibles?|gratis|gratuito|incluid[oa]|promedio|credito|debito|infantil|degustacion"
    "|tambien|cumpleanos"
)
_REST = f"(?>(?: (?!(?:es|esta|son|que) (?:car|costos))(?:{_TOPIC}|{_PLAIN})(?= )){{0,24}})"

QUESTION = (
    f"(?:{_OPENING})(?: (?:{_PLAIN})){{0,12}}? (?:{_TOPIC})(?= ){_REST}"
    "(?! (?:mesa|reserv\\w+|entonces \\S+) )"
    f"|(?:(?:{_TELL}) )?(?:(?:en )?donde (?:estan?|quedan?|es|se (?:encuentran?|ubican?))"
    f"(?: ubicados?)?(?: ustedes| {_THIS_HOUSE})?(?: exactamente)?|como (?:llego|llegar|se llega"
    f"|llegamos)(?: {_THIS_HOUSE})?|(?:a|hasta) que hora (?:cierran?|abren|estan abiertos)"
    "(?: la cocina)?|cual es (?:su|el) horario|que horario tienen|que (?:me |nos )?recomiendan?"
    "|como hay que (?:ir vestidos?|vestir(?:se)?))"
)
