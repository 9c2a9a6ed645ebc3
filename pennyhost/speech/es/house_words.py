"""What callers call the parts of a house, and the topics that they ask about.

Patterns are matched against words without case, accents or apostrophes.
"""

from pennyhost.speech.en import house_words as english

ARTICLE = r"(?:el|la|los|las) "  # at the start of a name, as it is written

_OUTSIDE = (
    *("afuera", "fuera", "aire libre", "exterior", "exteriores", "terraza", "patio"),
    *("outside", "outdoor"),
)
AREAS: dict[str, tuple[str, ...]] = {
    "inside": (
        *("adentro", "dentro", "interior", "interiores", "comedor", "salón", "bajo techo"),
        *english.AREAS["inside"],
    ),
    **dict.fromkeys(("outside", "patio", "terrace", "deck", "garden", "porch"), _OUTSIDE),
    "courtyard": ("patio", "afuera", "aire libre"),
    "rooftop": ("techo", "roof", *_OUTSIDE),
    "sidewalk": ("banqueta", "vereda", *_OUTSIDE),
    "bar": ("barra", "cantina"),
    "counter": ("mostrador",),
    "private_room": ("privado", "sala privada", "cuarto privado", "comedor privado"),
    "upstairs": ("planta alta", "segundo piso"),
    "downstairs": ("planta baja", "primer piso"),
}
NO_AREA: tuple[str, ...] = (
    *("que fuera", "si fuera", "no fuera", "fuera de", "fuera del", "dentro de", "dentro del"),
    "salón de",
)
_AGAINST = (
    r"(?<!si )(?<!por que )no(?! (hay problema|(me|nos) (molesta|importaria)))|ni|nunca|tampoco"
    r"|nada|sin|(?<!lo )(?<!al )(?<!o )menos|excepto|salvo|lejos|evit\w+|odi\w+|vez de|lugar de"
)
TURNED_DOWN = (
    rf"\b({_AGAINST})( (?!mejor|sino|pero|asi que|entonces)\S+)* @"
    # "Afuera no" is as common as "no afuera".
    r"|@( mejor| si que| si)? (no|nunca|tampoco|para nada)"
    r"($| (por favor|gracias|porque|mejor|sino|hace|quier|quer|pued|pod|(me|nos|le|les) gust))"
    r"|# (\S+ )?que (en )?(el |la )?@"
    rf"|{english.TURNED_DOWN.replace('not|no|', 'not|')}"
)
ANYWHERE = (
    r"\b(cualquier\w*|donde (sea|haya|quiera|guste"
    r"|caiga|se pueda|tengan?)|dondequiera|lo que (sea|haya|tengan?)|da (igual|lo mismo)|es igual"
    r"|no ((me|nos) )?importa|(sin|ninguna|no tengo|no tenemos) preferencia|indiferente)\b"
    rf"|{english.ANYWHERE}"
)
SPOT = rf"\b(cerca|lejos|junto|al lado|tranquil\w+|ventana|rincon|esquina)\b|{english.SPOT}"
CONDITION = (
    r"\b(menos|excepto|salvo|pero|que no|mientras|siempre que|con tal)\b"
    rf"|{SPOT}|{english.CONDITION}"
)

_WHERE = (
    r"\b(direccion(?! de (correo|email))|(?<!a )domicilio|ubicacion|ubicad[oa]s?"
    r"|como (llego|llegar|llegamos|se llega))\b"
    r"|\bdonde (es|estan?|quedan?|se encuentran?)( ustedes| (el|su) restaurante| exactamente)*$"
)
# The more particular come first.
TOPICS = {
    "walk_in_wait": (
        r"\b((?<!lista de )espera|esperar|(hay|hacer|mucha|la) (fila|cola)"
        rf"|sin (reserva|reservar|reservacion|cita))\b|{english.TOPICS['walk_in_wait']}"
    ),
    "parking": r"\b(estacion[ae]\w+|parque[ao]\w*|aparca\w+|valet|(el|mi) (carro|auto|coche))\b",
    "dietary": r"\b(vegan[oa]s?|vegetarian[oa]s?|gluten|celiac[oa]s?|alergi\w+|dietas?|lactosa)\b",
    "access": r"\b(sillas? de ruedas|accesible|rampas?|escaleras|escalones|discapaci\w+)\b",
    "corkage": r"\bpropi[oa] (vino|botella)\b",
    "wine_list": r"(?<!propio )\bvinos?\b",
    "menu": r"\bcarta\b(?! de)",
    "dress_code": r"\b(vestimenta|vestir\w*|etiqueta)\b",
    "dogs": r"\b(perr(it)?[oa]s?|mascotas?)\b",
    "pets": r"\bperr(it)?[oa]s?\b",
    "children": r"\b(ninas?|bebes?)\b",
    "takeout": r"\bpara llevar\b",
    "delivery": r"\b(a domicilio|entregas?)\b",
    "gift_cards": r"\b(tarjetas?|certificados?) de regalo\b",
    **dict.fromkeys(("location", "address", "directions"), _WHERE),
    **dict.fromkeys(("patio", "terrace", "outside"), r"\b(afuera|aire libre|terraza|patio)\b"),
    "hours": r"\b(abren?|cierran?|abiert[oa]s?|cerrad[oa]s?|que horas? (sirven|atienden))\b",
}

ASKING = (
    r"a|acepta[ns]?|al|alg(o|un|una)|como|con|cual|cuanto|de|del|el|en|es|estan?|favor|hay|las?|le"
    r"|llevar|los?|me|mis?|nos|o|ofrecen|para|permiten?|podemos|por|pueden?|puedo|que|quer(ia|emos)"
    r"|quiero|quisiera|restaurante|saber|se|si|sirven|sus?|tienen?|traer|una?|ustedes|y"
)
