"""The words that callers put around a name, and a spelling within it."""

import re

from anyascii import anyascii

from pennyhost.speech.en import name_grammar as english
from pennyhost.speech.en.spelling import SPOKEN as _ENGLISH_LETTERS
from pennyhost.speech.es.spelling import SPOKEN as _LETTERS
from pennyhost.speech.words import any_of

TITLES = english.TITLES | frozenset(
    re.findall(
        r"\w+",
        "senor senora senorita senores sr sra srta don dona doctora dra licenciado licenciada lic"
        " ingeniero ingeniera ing profesor profesora familia",
    )
)
SUFFIXES = english.SUFFIXES | {"hijo", "padre"}
DOUBTFUL = english.DOUBTFUL
PARTICLES = re.compile(f"{english.PARTICLES.pattern}|viuda|vda|san|santa")
ASIDES = re.compile(
    r"^\W*(?:el|la|los) (?=senor|sra?\b|doctor|dra?\b|licenciad|ingenier|profesor|familia)"
    rf"|(?<=\w)[ ,]+(?:y familia|(?:mesa|grupo) (?:de|para) \w+)\W*$|{english.ASIDES.pattern}"
)
# Words that join two names, or offer a choice of them.
AND, OR = english.AND, (*english.OR, "o")

_SECOND_NAMES = (
    "jose|maria|luis|luisa|carlos|antonio|manuel|miguel|angel|jesus|javier|francisco|pablo|pedro"
    "|juan|alberto|eduardo|enrique|fernando|alejandro|andres|david|daniel|diego|felipe|gabriel"
    "|ignacio|mario|rafael|ramon|ricardo|roberto|sebastian|armando|arturo|alfredo|ernesto|emilio"
    "|carmen|elena|isabel|teresa|fernanda|guadalupe|cristina|eugenia|victoria|alejandra|sofia"
    "|laura|lucia|paula|patricia|carolina|gabriela|beatriz|ines|ana|alicia|camila|andrea|dolores"
)
# The given names that open a name, where they are known to be more than one word.
FIRST_NAMES = re.compile(
    rf"(?:maria (?:del|de l[ao]s?|de) (?:angeles|luz|pilar|rosario|mar|lourdes|socorro|rocio)\b"
    rf"|juan de dios\b|\w+)(?: (?:del? )?(?:{_SECOND_NAMES})\b)*"
)
# Words that are surely surnames, wherever they stand. Cruz and Martín are first names too.
SURNAME = re.compile(
    r"(?!inez|ynez|jabez)\w{2,}ez|garcia|gonzales|torres|flores|rivera|diaz|morales|ortiz|ramos|ruiz"
    "|castillo|moreno|romero|herrera|medina|aguilar|vargas|castro|guzman|munoz|rojas|salazar|garza"
    "|soto|contreras|silva|delgado|pena|rios|mendoza|ortega|guerrero|estrada|sandoval|alvarado|vega"
    "|espinoza|espinosa|molina|navarro|campos|cabrera|acosta|fuentes|maldonado|mejia|figueroa"
    "|carrillo|cortes|serrano|padilla|pacheco|aguirre|cardenas|ochoa|trujillo"
    "|cervantes|orozco|zamora|escobar|villarreal|trevino|rosales|lozano|iglesias|arias|acevedo"
)

_OPENER = "(?:s[ií]|claro|bueno|pues|este|hola|vale|ok|eh|mire|por favor)"
_HONORIFIC = r"(?:(?:el|la|los) )?(?:se[nñ]or(?:a|ita|es)?|sr(?:a|ta)?\.?|familia)"
_UNDER = (
    r"(?:(?:(?:p[oó]nga|an[oó]te|ap[uú]nte|h[aá]ga)(?:me)?(?:l[ao])?"
    r"|(?:me )?(?:l[ao] )?(?:puede poner|pone|hice)"
    r"|(?:(?:la|mi) (?:reserva|reservaci[oó]n|mesa) )?(?:est[aá]|es|va|ser[ií]a)) )?"
    r"(?:(?:a|al|bajo(?: el)?|con el) (?:nombre|apellido)(?: del?(?= ))?|a mi nombre|de parte del?"
    r"|bajo)"
)
AROUND = re.compile(
    rf"^¿?(?:{_OPENER}\W+)*(?:(?:{_UNDER}|(?:yo )?(?:me llamo|me apellido|soy(?: yo)?)"
    r"|(?:le )?habla|me dicen|p[oó]nga(?:le)?|para|mi (?:espos[oa]|marido|mujer|hij[oa]|mamá|papá)"
    r"|(?:(?:mis?|el|los|su) )?(?:primer )?(?:nombre|apellido)s?(?: completo)?(?: es| son)?"
    rf"|(?:no,? )?es|ser[ií]a|{_HONORIFIC}|(?:el|la)(?= (?:doctor|licenciad|ingenier|profesor)))"
    r"[\s,:]+(?=\w))+"
    rf"|^(?:{_OPENER}, *|pues )+(?=\w)|(?<=\w)(?:, (?:se[nñ]orita|joven)\W*|\?)$"
    r"|(?<=\w)[\s,.]+(?:y )?(?:(?:mi |el |de )?apellido(?: es)?|me apellido)(?= \w)"
    r"|(?<=\w)(?:[\s,.]+(?:por favor|(?:muchas )?gracias|nada m[aá]s|para servirle"
    r"|a sus [oó]rdenes))+\W*$"
    f"|{english.AROUND.pattern}",
    re.IGNORECASE,
)

_NAMES = {
    **{name: letter for name, letter in _LETTERS.items() if name not in _ENGLISH_LETTERS},
    **{"be": "b", "eñe": "ñ", "elle": "ll", "che": "ch", "i griega": "y", "y griega": "y"},
    **{f"{be} {size}": "b" for be in ("be", "b", "ve") for size in ("grande", "larga", "alta")},
    **{f"{ve} {size}": "v" for ve in ("ve", "v", "be") for size in ("corta", "chica", "baja")},
    **dict.fromkeys(("doble u", "doble ve", "doble uve", "uve doble", "ve doble"), "w"),
    **{"i latina": "i", "dos eles": "ll", "dos erres": "rr", "dos eses": "ss"},
}
_NAME = rf"(?:{any_of(_NAMES)}|[a-zñáéíóúü])(?![\w'\u2019])"
# "Ge de gato", "doble ele", "i con acento". In "a de e", the "de" is a letter too.
_LETTER = re.compile(
    rf"(doble )??({_NAME})( con (?:acento|tilde))?"
    rf"(?:,? (?:de|como en|como) (?!{_NAME}|doble)([^\W\d_])\w{{2,}})?",
    re.IGNORECASE,
)
# A last "de" may be a name's own: "Ana de la O y de Paz".
_LETTERS_IN_A_ROW = re.compile(
    rf"(?<![\w'\u2019])(?P<told>(?:y )?(?:se (?:escribe|deletrea)|(?:se |te )?lo deletreo)[:,]? )?"
    rf"(?P<letters>{_LETTER.pattern}(?:[\s,.-]+{_LETTER.pattern})+)(?!(?<= de) \w)",
    re.IGNORECASE,
)
SPELLING = english.SPELLING
spelled = english.spelled

# What may follow a name and is none of it: "Olga Ríos, y soy alérgica a los mariscos".
REQUEST = re.compile(
    r"(?<=\w)(?:[,.;] (?:(?:y|pero|tambi[eé]n|ah),? )*| (?:y|pero) )"
    r"((?:(?:soy|somos|es|son) )?(?:al[eé]rgi|cel[ií]ac|vegetarian|vegan|diab[eé]tic|intoleran)"
    r"|es (?:mi|su|el|nuestro|un) (?:cumplea|aniversario)|con (?:una )?silla|sin gluten"
    r"|(?:tengo|tenemos|necesit(?:o|amos)|quiero|queremos|quisiera|quisi[eé]ramos|vamos|venimos"
    r"|(?:me|nos) gustar[ií]a|llevo|llevamos|celebramos|prefiero|preferimos)\b"
    r"|(?:mi|un[oa]?) (?!(?:\w+ )?(?:nombre|apellido))\w+ (?:es|tiene|necesita|usa)\b)"
    f"|{english.REQUEST.pattern}",
    re.IGNORECASE,
)

_ONE_HINT = (
    r"(?:(?:acento|tilde)(?: en la \w)?\b"
    rf"|(?:una? |la )?(?:doble |ce (?=hache))?{_NAME}(?: de \w{{3,}})?)"
    rf"(?: al (?:final|principio|inicio))?(?:,? (?:y )?no (?:con )?{_NAME})?"
)
# "Vázquez con ve chica y zeta", "Elena sin hache", "Baca, be de burro". In a spelling, "i con
# acento" is one letter.
HINTS = (
    rf"(?!(?<=\b\w )con (?:acento|tilde))(?:con|sin) {_ONE_HINT}"
    rf"(?:(?:,? y (?:con |sin )?|,? (?:con|sin) ){_ONE_HINT})*"
    rf"|(?<=, )(?:[bv]|{any_of(_NAMES)}) de \w{{3,}}\b(?![\s,.-]+{_NAME})|{english.HINTS}"
)
HINT = re.compile(
    rf"(?<=\w)[\s,(]+(?:(?:pero|es|va|se escribe|escrito|spell?(?:ed|t)) )*({HINTS})[),.]*",
    re.IGNORECASE,
)
BETWEEN_HINTS = re.compile(
    r"(?<!\bcon)(?<!\bno)(?:,? (?:y|and) (?!griega)|,? (?=(?:con|sin) )|, )", re.IGNORECASE
)
# Where a letter that is hinted at goes, in a name that was written without it.
_PLACES = {
    "b": "v",
    "v": "b",
    "z": "s(?!s)|c(?=[eiéí])",
    "s": "z|c(?=[eiéí])",
    "c": "[sz](?=[eiéí])|k",
    "k": "c(?![ehiéí])",
    "ch": "sh",
    "g": "j(?=[eiéí])",
    "j": r"g(?=[eiéí])|\bx",
    "x": r"\bj",
    "y": r"ll|i\b|\bi",
    "i": r"y\b",
    "ll": "y(?=[aeiouáéíóú])|(?<=[aeiou])l(?=[aeiou])",
    "rr": "(?<=[aeiou])r(?=[aeiou])",
    "ss": "(?<=[aeiou])s(?=[aeiou])",
    "ñ": "(?<=[aeiouáéíóú])n(?=[aeiouáéíóú])",
    "h": r"\b(?=[aeiouáéíóú])(?!ester\b)|(?<=\bmart|\bbert)(?=a\b)|(?<=\best)(?=er\b)",
}
_AT_THE_END = {"z": "s$", "s": "z$", "h": "(?<=[at])$", "y": "i$", "i": "y$"}


def in_letters(text: str) -> str:
    """The text, with any spelling in it as `SPELLING` reads one."""

    def letters(run: re.Match[str]) -> str:
        word = "".join(map(_letter, _LETTER.finditer(run["letters"])))
        set_apart = text[: run.start()].endswith(", ") and run.end() >= len(text) - 1
        initials = run["letters"].isupper() and "." in run["letters"]
        if initials or not (word[2:] or set_apart):
            return run[0]
        return "spelled " * bool(run["told"]) + " ".join(word.upper())

    return _LETTERS_IN_A_ROW.sub(letters, text)


def hinted(name: str, hint: str) -> tuple[str, str | None]:
    """The letter that a hint puts in a name, and a pattern for where, if the name lacks it."""
    name, hint = name.lower(), hint.lower()
    found = _LETTER.match(re.sub("^(?:con |sin )?(?:una? |la )?", "", hint))
    if not found or re.match(r"an? \w", hint):
        return english.hinted(name, hint)
    letter = "ch" if "ce hache" in hint else _letter(found)
    if hint.startswith("sin"):
        return "", "(?<!c)h" if letter == "h" else None
    # "Gonzales con zeta" has one already, and means the last.
    if hint.endswith("final") or (letter == "z" and name.endswith("es")):
        return letter, _AT_THE_END.get(letter)
    return letter, None if letter in name else _PLACES.get(letter)


def _letter(found: re.Match[str]) -> str:
    double, name, accent, example = (part and part.lower() for part in found.groups())
    letter = _NAMES.get(name, name)
    # An example is heard more surely than its letter, and only it tells "be" from "ve".
    if example and len(letter) == 1 and letter != "ñ":
        letter = anyascii(example)
    if accent:
        letter = letter.translate(str.maketrans("aeioun", "áéíóúñ"))
    return letter * (2 if double else 1)
