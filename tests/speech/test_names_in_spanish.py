"""The phrases are model-written."""

import pytest

from pennyhost.speech.names import (
    corrected_name,
    hear_name,
    name_and_request,
    surname_is_near,
    surname_matches,
)


@pytest.mark.parametrize(
    ("name", "phrases"),
    [
        ("María García", "a nombre de María García|Sí, me llamo María García, gracias"),
        ("María García", "mi nombre es María García|póngala a nombre de María García, por favor"),
        ("María García", "María, de apellido García|habla María García|it's under María García"),
        ("García", "soy la señora García|a nombre del señor García|la familia García|es García"),
        (
            "García",
            "García, ge a erre ce i a|García, G de gato, A, R, C, I, A|mi apellido es García",
        ),
        ("García", "Garcia, ge, a, erre, ce, i con acento, a|ge a erre ce i con tilde a"),
        ("Juan de la Cruz", "a nombre de Juan de la Cruz|soy Juan de la Cruz, para servirle"),
        ("doctora Ruiz", "a nombre de la doctora Ruiz"),
        (
            "Ana López",
            "Ana Lópes con zeta|Ana Lópes, con z al final|Ana López con zeta, no con ese",
        ),
        ("Ana López", "Ana Lópes, se escribe ele o pe e zeta|Ana López, con acento en la o"),
        ("Hernández", "Ernándes, con hache y con zeta|Hernández con hache y zeta"),
        ("Ana Ruiz", "¿Me la pone a nombre de Ana Ruiz?|Bueno, Ana Ruiz, señorita|para Ana Ruiz"),
        ("Ana Ruiz", "está a nombre de mi esposa, Ana Ruiz|Ana Ruiz, erre de Roma"),
        ("Vázquez", "Vázquez con ve chica y zeta|Bázques con uve, y con zeta al final"),
        ("Elena Chávez", "Elena Chávez con ce hache y zeta|Helena sin hache Sháves con che y zeta"),
        ("Yazmín", "Llasmín con y griega y zeta, no con ese|Yazmín con ye y acento en la i"),
        ("Catherine", "Katherine with a C|Katherine with a C and an E"),
        ("Li", "Li, ele i"),
        ("Philip", "Philip with two Ls"),
        ("Gonzalez", "Gonzales con zeta"),
        ("Gonzáles", "González con ese al final"),
        ("Helena Pérez", "Elena con hache Pérez|Elena Pérez, con hache"),
        ("Elena Sánchez", "Helena Sánchez, sin hache"),
        ("Martha", "Marta con hache"),
        ("Luis Baca", "Luis Vaca, be de burro|Luis Vaca con be grande|Luis Vaca con ve de burro"),
        ("Luis Baca", "Luis Vaca, be de burro, a, ce, a|Luis Baca con B de Barcelona"),
        ("Rosa Vaca", "Rosa Baca, con uve|Rosa Baca con be de vaca|Rosa Baca, ve corta, a, ce, a"),
        ("Muñoz", "Munoz con eñe|Munoz, eme u eñe o zeta|Muñoz, M U N O Z|eme u eñe o zeta"),
        ("Núñez", "Núñez, ene u eñe e zeta"),
        ("Giménez", "Jiménez con ge|Jiménez, con G de gato"),
        ("Ximena", "Jimena con equis"),
        ("Yanes", "Llanes, i griega, a, ene, e, ese|Llanes con ye"),
        ("Villa", "Viya con doble ele|uve i doble ele a|ve chica, i, elle, a"),
        ("Wade", "doble u, a, de, e"),
    ],
)
def test_the_name_in_a_callers_words(name, phrases):
    assert {p: hear_name(p, "es") for p in phrases.split("|")} == dict.fromkeys(
        phrases.split("|"), name
    )


def test_a_name_that_holds_a_letters_name_is_left_alone():
    names = (
        "Ana L. de León|José Ortega y Gasset|María de la O|Eva de Ele|Soy|Este|Don Johnson|Ana Ce"
        "|Juan A. de Dios|De la Torre|Pedro Es|J. A. B. Soto|Claro Díaz|Luis Vale|Ana y Eva de Paz"
        "|Ana de la O y de Paz"
    )
    assert [name for name in names.split("|") if hear_name(name, "es") != name] == []


@pytest.mark.parametrize(
    ("words", "name"),
    [
        ("con zeta", "Ana Vega López"),
        ("no, es con be de burro", "Ana Bega Lópes"),
        ("no, es López", "Ana Vega López"),
        ("be e ge a", "Ana Bega Lópes"),
        ("a nombre de Eva Soto", "Eva Soto"),
    ],
)
def test_a_correction_mends_only_what_it_names(words, name):
    assert corrected_name("Ana Vega Lópes", words, "es") == name


@pytest.mark.parametrize(
    ("booked", "opens", "does_not"),
    [
        (
            "María García López",
            "García|lopez|García López|Garcia y Lopez|María García|soy la señora García",
            "María|señora|Pérez|Pérez García|Pérez, Gómez, López",
        ),
        ("María García", "García López|María García López|ge a erre ce i a", "López García|Garza"),
        ("García López", "García|López|Ana García López", "Ana"),
        ("Sra. García López", "García|López", "Sra.|señora"),
        ("José Luis Pérez", "Pérez|José Luis Pérez", "José|Luis|José Luis"),
        ("Juan Carlos Ybarra Oca", "Ybarra|Oca|Ybarra Oca", "Carlos|Juan Carlos"),
        ("María del Carmen Oca", "Oca", "Carmen|del Carmen|del|María del Carmen"),
        ("María de los Ángeles Oca", "Oca", "Ángeles|de los Ángeles|los"),
        ("Juan de la Cruz Peña", "de la Cruz|Cruz|Peña|Pena|pe e eñe a", "de|la|de la|Juan de"),
        ("José Ortega y Gasset", "Ortega|Gasset|Ortega y Gasset", "y|José"),
        ("Ana Soto Oca viuda de Paz", "Soto|Oca|Paz|viuda de Paz", "viuda|viuda de|de|Ana"),
        ("Eva San Martín", "San Martín|Sanmartín", "San|Eva"),
        ("Luis Rivas hijo", "Rivas", "hijo|Luis|Ribas"),
        ("Cruz Oca", "Oca", "Cruz"),
    ],
)
def test_either_surname_proves_a_booking_and_nothing_else_does(booked, opens, does_not):
    tries = f"{opens}|{does_not}".split("|")
    assert [heard for heard in tries if surname_matches(heard, booked, "es")] == opens.split("|")


@pytest.mark.parametrize(
    "pair", ["Vázquez/Basques", "Llanes/Yánez", "Hoyos/Ollos", "Giménez/Ximenes", "Paz/Pas"]
)
def test_spanish_sound_alikes_are_near_but_no_proof(pair):
    booked, heard = pair.split("/")
    assert surname_is_near(heard, f"Ana {booked}", "es")
    assert not surname_matches(heard, f"Ana {booked}", "es")


@pytest.mark.parametrize(
    ("language", "name", "between", "request_"),
    [
        ("es", "Olga Ríos", ", y ", "soy alérgica a los mariscos"),
        ("es", "Hola, soy Olga Ríos", " y ", "necesitamos una silla alta"),
        ("es", "Ríos, con ese", ". Ah, y ", "mi hijo es celíaco"),
        ("es", "Olga", ", and ", "it's my birthday"),
        ("es", "Olga, y mi apellido es Ríos", "", ""),
        ("es", "Sí, soy Olga Vega y Alegría, es con ve", "", ""),
        ("en", "Ida Voss", ", and ", "I'm allergic to nuts"),
        ("en", "Yes, I'm Ida", ". ", "We need a high chair"),
        ("en", "Ida Voss", ", ", "nut allergy"),
        ("en", "Ida, and my last name is Voss, I'll spell it, I D A", "", ""),
        ("en", "Voss, I'm Ida and Will Voss", "", ""),
    ],
)
def test_a_request_is_parted_from_the_name(language, name, between, request_):
    assert name_and_request(name + between + request_, language) == (name, request_)
