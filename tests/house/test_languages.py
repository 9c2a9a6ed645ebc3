"""A house's languages, and the owner's words in them."""

from datetime import date
from pathlib import Path

import pytest
from click.testing import CliRunner

from pennyhost.book.call.facts import topic_of
from pennyhost.book.missing_translations import missing_translations
from pennyhost.cli.check import check
from pennyhost.house.file import HouseError, parse_house
from pennyhost.house.likely_mistakes import likely_mistakes
from pennyhost.speech.areas import area_words, hear_area
from pennyhost.speech.hours import say_hours
from pennyhost.speech.house_names import called
from tests.house.houses import house_with, service

CASA = Path(__file__).with_name("casa.toml")
BOTH = '["en", "es"]'


def casa(*edits):
    text = CASA.read_text(encoding="utf-8")
    for old, new in zip(edits[::2], edits[1::2], strict=True):
        assert old in text
        text = text.replace(old, new)
    return parse_house(text, CASA)


@pytest.mark.parametrize(
    ("written", "codes"),
    [
        *(
            (one, "es")
            for one in ("es", " ES ", "Spanish", "español", "Espanol", "es-MX", "es_419")
        ),
        ("Spanish (Mexico)", "es"),
        ("en, es", "en es"),
        ("English and Spanish", "en es"),
        ("español/inglés", "es en"),
        (["es-ES", "en-US", "Spanish", "en"], "es en"),
    ],
)
def test_languages_are_taken_as_owners_write_them(written, codes):
    assert house_with(languages=written).languages == tuple(codes.split())


@pytest.mark.parametrize(
    ("old", "new", "complaint"),
    [
        (BOTH, '["en", "French"]', "languages: 'French' is not a language that Penny speaks. She "),
        (BOTH, '"en-es"', "languages: 'en-es' is not a language"),
        (BOTH, "[]", "languages: needs at least one language"),
        ("[facts]", '[facts]\nlanguages = ["es"]', "facts.languages: belongs at the top"),
        ('es = "El est', 'sp = "El est', "facts.parking: 'sp' is not a language"),
        ('es = "El est', 'English = "El est', "facts.parking: has English twice."),
        ("45 dólares", "x" * 300, "notices[1].say.es: must be at most 300 characters."),
        ("https://example.com/carta", "carta", "links.menu.es: 'carta' is not a web address"),
        ('"la mesa del chef"', '"Patio"', "areas[2].name: 'Patio' already means areas[1]."),
        ('{ es = "tienda de regalos" }', '"tienda"', 'must say its language, like { es = "tienda"'),
        ('"gift shop" = {', '"gift shp" = {', "no fact or link has this topic. Did you mean 'gift"),
        ("# ask Ana", '\nareas = ["la mesa del chef"]', 'Write "chef\'s table", the name that is'),
    ],
)
def test_a_mistake_is_named_by_its_key(old, new, complaint):
    with pytest.raises(HouseError) as refused:
        casa(old, new)
    assert complaint in str(refused.value)


@pytest.mark.parametrize("languages", [BOTH, '["es", "en"]', '"es"', '"en"'])
def test_the_books_names_do_not_depend_on_the_languages(languages):
    house = casa(BOTH, languages, '"lunch"', '{ es = "comida", en = "lunch" }')
    assert house.area_names == ["inside", "patio", "chef's table"]
    assert [one.name for one in house.services] == ["dinner", "comida"]


@pytest.mark.parametrize("languages", [BOTH, '["es", "en"]'])
def test_names_as_guests_hear_them(languages):
    house = casa(BOTH, languages, '"lunch"', '"Almuerzo"')
    names = ("dinner", "inside", "patio", "chef's table", "menu", "gift shop", "corkage")
    assert [called(house, name, "en") for name in names] == list(names)
    assert [called(house, name, "es") for name in (*names, "Almuerzo")] == [
        *("cena", "adentro", "patio", "mesa del chef", "menú", "tienda de regalos", "descorche"),
        "almuerzo",
    ]
    # In an English house, that is the owner's English name for it.
    assert called(house, "Almuerzo", "en") == ("Almuerzo" if languages == BOTH else "lunch")


def test_the_hours_in_spanish():
    assert say_hours(casa(), date(2027, 3, 1), "es") == (
        "Servimos el almuerzo los sábados y los domingos, a las 12:30 de la tarde y a la 1 de la "
        "tarde. Servimos la cena de martes a domingo, de las 5 de la tarde a las 9:30 de la noche. "
        "Cerramos los lunes. Estaremos cerrados del martes 9 de marzo al miércoles 10 de marzo, "
        "y el jueves 1 de abril."
    )
    house = house_with(
        languages="es",
        services=[
            service(until="2027-03-20"),
            service("10:00", "10:00", name="omakase", days=["sun"], **{"from": "2027-04-04"}),
        ],
    )
    assert say_hours(house, date(2027, 3, 1), "es").split(". ")[1:] == [
        "El último día que servimos la cena de las 5 de la tarde a las 8:30 de la noche es el "
        "sábado 20 de marzo",
        "A partir del domingo 4 de abril, servimos omakase a las 10 de la mañana, los domingos.",
    ]


AREAS = {
    ("inside", False): "adentro|Dentro, por favor|en el comedor|adentro, no afuera|inside please"
    "|adentro no afuera|mejor adentro que afuera|quisiera que fuera adentro|afuera no, adentro",
    ("patio", False): "afuera|en la terraza|al aire libre|no, afuera|que sea afuera|outside"
    "|adentro no, mejor afuera|no adentro sino afuera|afuera si no llueve|donde sea pero afuera"
    "|por qué no afuera|por lo menos afuera|afuera no hay problema|dentro de la terraza",
    ("chef's table", False): "en la mesa del chef|the chef's table",
    ("", False): "donde sea|me da igual|adentro o afuera, cualquiera|no importa si es afuera"
    "|anywhere",
    ("inside", True): "no afuera|afuera no|en la terraza no, por favor|donde sea menos afuera"
    "|que no sea en el patio|afuera no porque hace frío|lejos de la terraza|not outside",
    ("", True): "adentro no|cualquier mesa lejos de la cocina|any table near the window",
    ("before", True): "junto a la ventana|adentro o afuera",
}


@pytest.mark.parametrize(("wish", "phrases"), AREAS.items())
def test_an_area_is_heard_in_spanish(wish, phrases):
    heard = {words: hear_area(casa(), words, "before", "es") for words in phrases.split("|")}
    assert heard == dict.fromkeys(heard, wish)


def test_a_word_for_two_areas_chooses_neither_and_turns_down_both():
    house = casa('{ en = "chef\'s table", es = "la mesa del chef" }', '"terrace"')
    heard = ("afuera", "no afuera", "en la terraza", "afuera, en el patio")
    assert [hear_area(house, words, "", "es") for words in heard] == [
        *(("", True), ("inside", True), ("terrace", False), ("patio", False))
    ]
    assert "afuera" not in area_words(house, "es")


def test_english_is_heard_with_no_spanish():
    heard = ("afuera", "avoid the patio", "anywhere but the patio", "I don't mind", "indoors")
    assert [hear_area(casa(), words, "before") for words in heard] == [
        *(("before", True), ("inside", True), ("inside", True), ("", False), ("inside", False))
    ]


@pytest.mark.parametrize(
    ("question", "topic"),
    [
        ("¿Tienen estacionamiento?", "parking"),
        ("dónde puedo dejar el carro", "parking"),
        ("¿Cuál es su horario?", "hours"),
        ("¿A qué hora cierran?", "hours"),
        ("¿Cuánto hay que esperar?", "walk-in wait"),
        ("¿Puedo ver la carta?", "menu"),
        ("¿Puedo llevar mi propio vino?", "corkage"),
        ("¿Dónde está la tienda de regalos?", "gift shop"),
        ("¿Tienen mesas afuera?", "patio"),
        ("¿Tienen parking?", "parking"),
        ("¿Está abierta la terraza?", "patio"),
        ("¿Dónde queda el restaurante?", "location"),
        ("¿Dónde están los baños?", "other"),
        ("¿Entregan a domicilio?", "other"),
        ("¿Tienen Coca-Cola?", "other"),
    ],
)
def test_a_topic_is_found_in_a_spanish_question(question, topic):
    house = casa("[links]", 'location = "By the park."\n[links]')
    assert topic_of(house, None, question, "es") == topic


def test_a_topic_may_be_given_by_its_spanish_name():
    given = ("el estacionamiento", "horario", "Menú", "espera", "parking", "vinos")
    assert [topic_of(casa(), words, None, "es") for words in given] == [
        *("parking", "hours", "menu", "walk-in wait", "parking", "other")
    ]


def test_what_lacks_a_language_is_named_with_its_remedy():
    house = casa(
        *("El menú fijo cuesta 45 dólares.", " "),
        *('"lunch"', '"omakase"'),
        *('"gift shop" = { es = "tienda de regalos" }', ""),
    )
    assert [(one.split(",")[0], one.split("like ")[1]) for one in missing_translations(house)] == [
        ("notices[1].say: has no Spanish", 'say = { en = "...", es = "..." }.'),
        ("facts.corkage: has no Spanish", 'corkage = { en = "...", es = "..." }.'),
        ("services[2].name: has no Spanish", 'name = { en = "...", es = "..." }.'),
        (
            "links.gift shop: has no name in Spanish",
            '"gift shop" = { es = "..." }, under [topics].',
        ),
    ]
    assert not list(missing_translations(casa(BOTH, '"en"')))


def test_english_that_is_left_plain_in_a_spanish_house_is_named():
    house = casa(BOTH, '"es"', "[links]", 'dogs = "Se permiten perros."\n[links]')
    assert [one.split(",")[0] for one in missing_translations(house)] == [
        "facts.corkage: has no Spanish"
    ]


def test_check_shows_each_language():
    result = CliRunner().invoke(check, [str(CASA)])
    shown = " ".join(result.stdout.split())
    assert result.exit_code == 0
    for words in (
        "Penny speaks English, then Spanish.",
        "en: The set menu is 45 dollars. es: El menú fijo cuesta 45 dólares.",
        "es: Servimos el almuerzo",
        "dinner dinner / cena",
        "Warning: facts.corkage: has no Spanish",
    ):
        assert words in shown


def test_of_two_translations_of_one_name_the_first_is_heard_and_the_other_is_named():
    house = casa(
        *('"dinner"', '{ en = "dinner", es = "la comida" }'),
        *('"lunch"', '{ en = "dinner", es = "cena de gala" }'),
    )
    assert called(house, "dinner", "es") == "comida"
    assert "services[2].name: has another translation" in " ".join(missing_translations(house))


@pytest.mark.parametrize("name", ['"almuerzo"', '"comida"', '{ es = "mediodía", en = "lunch" }'])
def test_a_lunch_in_the_small_hours_is_a_mistake_under_any_of_its_names(name):
    house = casa('"lunch"', name, '"12:30"', '"1:00"', '"13:00"', '"2:30"')
    assert ['write "13:00"' in mistake for mistake in likely_mistakes(house)] == [True]


def test_an_almuerzo_may_be_served_at_breakfast_time():
    assert not [*likely_mistakes(casa('"lunch"', '"almuerzo"', '"12:30"', '"8:00"'))]


def test_the_samples_words_are_found_behind_a_translation():
    both = """{ es = "Junto al parque.", en = "You'll find us at 14 Worcester Street." }"""
    (mistake,) = likely_mistakes(casa("[facts]", f"[facts]\nlocation = {both}"))
    assert mistake.startswith("facts.location") and "Worcester" in mistake


def test_a_question_too_short_to_turn_the_call_is_still_understood():
    assert topic_of(casa(), None, "¿Estacionamiento?", "en") == "parking"
    assert topic_of(casa(), "estacionamiento", None, "en") == "parking"
    assert topic_of(casa(BOTH, '["en"]'), None, "¿Estacionamiento?", "en") == "other"


@pytest.mark.parametrize(
    ("words", "language"),
    [("on the patio, near a heater", "en"), ("afuera, pero lejos de la puerta", "es")],
)
def test_what_is_asked_for_besides_the_area_goes_to_the_staff(words, language):
    assert hear_area(casa(), words, "", language) == ("patio", True)
