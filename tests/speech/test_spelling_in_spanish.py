"""Codes, phone numbers, links and fillers in Spanish. The phrases are model-written."""

import random

import pytest

from pennyhost.house.values import CODE_ALPHABET
from pennyhost.speech.codes import hear_characters, hear_code, keyed, say_code, sounds_like
from pennyhost.speech.fillers import is_filler
from pennyhost.speech.links import say_link
from pennyhost.speech.numbers import hear_number, say_number
from pennyhost.speech.words import Unclear

CALLER = "+15555550142"


@pytest.mark.parametrize(
    ("code", "phrases"),
    [
        ("K7QP4M", "k7q-p4m|ka siete cu pe cuatro eme|Ca, 7, qu, pe, 4 y eme.|K 7 Q P 4 y M"),
        ("K7QP4M", "ka de kilo, siete, cu de queso, pe de Pedro, cuatro, M de Madrid"),
        ("K7QP4M", "Sí, mi código de confirmación es el K7Q guion P4M, gracias"),
        ("K7QP4M", "la ka, un siete, la cu, luego pe, el número cuatro y al final una eme"),
        ("K7QP4M", "es kay seven cue, pe, cuatro, M as in Mike|K como en kilo 7 Q P 4 M"),
        ("V3HX9J", "uve tres hache equis nueve jota|ve corta, 3, ache, X, 9, jota de José"),
        ("V3HX9J", "ve chica 3 H X 9 J|be de vaca 3 H X 9 J|be 3 H X 9 J|B3HX9J|V de Víctor 3HX9J"),
        ("W3Y7RF", "doble u, tres, i griega, siete, erre, efe|doble ve tres ye siete ere efe"),
        ("W3Y7RF", "uve doble 3 Y 7 R F|doble u de Washington, 3, y griega de yate, 7, R, F"),
        ("KDD7EM", "ka de de siete e eme|ka, de de dedo, de, 7, e, eme|ka doble de siete e eme"),
        ("EDM7CD", "e de eme siete ce de|e de eme siete se de de dedo"),
        ("A47C93", "a cuarenta y siete ce noventa y tres|a, 47, ce de casa, 93"),
        ("T346NU", "te trescientos cuarenta y seis ene u|té 346 ene de Navarra u"),
        ("V44999", "ve doble cuatro triple nueve|uve, dos cuatros, tres veces nueve"),
        ("X7QP4M", "me dieron el, mmm, equis de México, siete, ehh, cu pe cuatro eme"),
        ("UU3ACD", "doble u tres a ce de"),
    ],
)
def test_codes_by_each_regions_names(code, phrases):
    assert {phrase: hear_code(phrase, "es") for phrase in phrases.split("|")} == dict.fromkeys(
        phrases.split("|"), code
    )


@pytest.mark.parametrize(
    "text",
    [
        *("", "no lo tengo", "ka siete cu pe cuatro", "no es K7QP4M", "K7QP4M doble", "ka " * 90),
        *("te de Pedro, 7, Q, P, 4, M", "be grande 3 H X 9 J", "ve de burro 3 H X 9 J"),
        *("K y 7 Q y 4 M", "ese siete cu pe cuatro eme", "ka siete cu pe cuatro eme o ene"),
    ],
)
def test_what_cannot_be_a_code_is_asked_again_in_spanish(text):
    with pytest.raises(Unclear, match="seis caracteres"):
        hear_code(text, "es")


def test_a_code_is_said_by_its_letters_names():
    assert say_code("K7QVWY", "es") == "ka, siete, cu, ve corta, doble u, i griega"
    assert say_code("K7D", "es", with_words=True) == "ka de kilo, siete, de de dedo"


@pytest.mark.parametrize("language", ["en", "es"])
def test_every_code_is_heard_as_it_was_said(language):
    """Every character beside every other, with the voice's pauses and without."""
    pairs = [one + other for one in CODE_ALPHABET for other in CODE_ALPHABET]
    random.Random(1).shuffle(pairs)
    codes = [*map("".join, zip(*[iter(pairs)] * 3, strict=True)), *(c * 6 for c in CODE_ALPHABET)]
    for code in codes:
        for said in (say_code(code, language), say_code(code, language, with_words=True)):
            assert hear_code(said, language) == code, said
            assert hear_code(said.replace(",", ""), language) == code, said


def test_the_slips_that_are_forgiven_are_those_of_spanish():
    alike = ["ka siete cu te cuatro eme", "a 7 Q P 4 M", "K 6 Q P 4 M", "K 7 Q P 4 efe", "K7QP4S"]
    unlike = ["jota 7 Q P 4 M", "hache 7 Q P 4 M", "K 6 Q T 4 M", "ka siete cu pe cuatro"]
    assert [text for text in alike + unlike if sounds_like(text, "K7QP4M", "es")] == alike
    assert keyed("cinco siete siete siete cuatro seis, gato", "K7QP4M", "es")


def test_another_systems_number_may_hold_any_letter():
    said = "es el be grande, o, ese, cero, doce, zeta, Y, uve doble"
    assert hear_characters(said, "es") == "BOS012ZYW"
    with pytest.raises(Unclear):
        hear_characters("no lo tengo, lo perdí", "es")


@pytest.mark.parametrize(
    ("number", "phrases"),
    [
        ("+13055550123", "tres cero cinco, cinco cinco cinco, cero uno dos tres|(305) 555-0123"),
        ("+13055550123", "trescientos cinco, quinientos cincuenta y cinco, cero uno, veintitrés"),
        ("+13055550123", "tres cero cinco cinco cincuenta y cinco cero uno veintitres"),
        ("+13055550123", "treinta, cincuenta y cinco, cincuenta y cinco, cero uno y veintitrés"),
        ("+13055550123", "Sí, mi celular es el 305, triple cinco, cero ciento veintitrés, gracias"),
        ("+13055550123", "código de área three oh five, 555, cero uno dos tres"),
        ("+13055550100", "llámeme al tres cero cinco, tres cincos, cero uno, doble cero"),
        ("+13055550116", "305 555 cero uno dieciséis"),
        ("+18055550123", "ochocientos cinco, cinco cinco cinco, cero uno dos tres"),
        ("+18005550123", "uno ochocientos cinco cinco cinco cero uno dos tres"),
        ("+525512345678", "más cincuenta y dos, cincuenta y cinco, doce treinta y cuatro, 56 78"),
        (CALLER, "este número|a este mismo|Sí, al mismo número, por favor|con este está bien"),
        (CALLER, "del que estoy llamando|el número desde el que le llamo|este|el que le aparece"),
        (CALLER, "a mi celular|sí, this number|el mismo del que estoy marcando ahorita"),
    ],
)
def test_numbers_in_pairs_and_hundreds(number, phrases):
    assert {hear_number(phrase, "US", CALLER, "es") for phrase in phrases.split("|")} == {number}


@pytest.mark.parametrize(
    "text",
    [
        *("a este número no", "otro número", "el de mi esposa", "este, eh", "cinco cinco cinco"),
        *("305 555 012 o", "305 555 0123 extensión 4", "trescientos cinco, doce, treinta y cuatro"),
    ],
)
def test_what_is_no_whole_number_is_asked_again_in_spanish(text):
    with pytest.raises(Unclear, match="dígito por dígito"):
        hear_number(text, "US", CALLER, "es")


def test_a_number_is_said_digit_by_digit_and_heard_back():
    said = say_number("+13055550123", "US", "es")
    assert said == "tres cero cinco, cinco cinco cinco, cero uno dos tres"
    for number in ("+13055550123", "+18005550100", "+525512345678", "+34912345678"):
        assert hear_number(say_number(number, "US", "es"), "US", None, "es") == number


def test_a_link():
    said = say_link("https://www.casa-sol.example/carta/", "es")
    assert said == "casa guion sol punto example barra carta"


def test_fillers():
    fillers = (
        "no especificado|No proporcionada|desconocido|Ninguno|ninguna|nada|N/D|sin nombre|null"
        "|nombre del cliente|Cliente|por confirmar|aún no indicado|no lo dijo|en blanco|sin cambios"
        "|la misma hora|fecha no especificada|[nombre]|no sé|Anónimo|vacío"
    )
    meant = (
        "Nada|Blanco|Igual|Nadia|Nino|Díaz|Dado|Clemente|el mismo número|teléfono|mañana|Nan|no"
        "|sin gluten|a la hora de cenar|Nada Haddad"
    )
    texts = f"{fillers}|{meant}".split("|")
    assert [text for text in texts if is_filler(text, "es")] == fillers.split("|")
    assert not is_filler("ninguno")
