import pytest

from pennyhost.speech.language import language_of

BOTH = ("en", "es")

ASKS_FOR_SPANISH = (
    "español|Español.|Spanish please|En español, por favor.|Do you speak Spanish?|no hablo inglés"
    "|no English|Sorry, no English.|I don't speak English|¿Habla español?|¿No habla español?"
    "|Can we do this in Spanish?|My English is not very good.|mi inglés no es bueno|No, Spanish."
    "|Hi, I'd like a table, but could you speak to me in Spanish?|Spanish, por favor|castellano"
    "|Is there anyone who speaks Spanish?|hablo muy poco inglés|I no speak English|inglés no"
    "|You don't speak Spanish?|Not English, Spanish.|I only speak a little English.|habla Spanish"
    "|I'd prefer Spanish if possible|hola buenas tardes alguien que hable español|¿Tiene español?"
    "|I'm more comfortable in Spanish|can you switch to spanish|no entiendo nada de inglés"
    "|Is it possible in Spanish?|Would you mind speaking Spanish?|me no English|Spanish Spanish"
)
ASKS_FOR_ENGLISH = (
    "English|English, please.|¿Habla inglés?|en inglés por favor|I don't speak Spanish.|no Spanish"
    "|¿Podemos seguir en inglés?|no hablo español|Can we go back to English?|No, English."
    "|Mejor en inglés.|Why are you speaking Spanish?|mi español es muy malo|English is fine"
    "|Prefiero hablar en inglés, si se puede.|sorry I don't understand Spanish"
)
SPANISH = (
    "mañana|a las siete|cuatro|a las 7|a las once|el viernes 7:30 4|domingo|5 de marzo|hoy 7 pm 2"
    "|Buenas tardes.|Quisiera una mesa para cuatro el Friday.|Me llamo John Smith.|somos seis"
    "|Hola, este, mire, quería ver si tienen lugar mañana, es el baby shower de mi hermana."
    "|¿Tienen el menú en inglés?|quiero cancelar|Mi esposo no habla español, pero yo sí.|está bien"
    "|Necesito un high chair para el niño.|el sábado a las siete cuarenta y cinco cuatro"
)
ENGLISH = (
    "Friday|tomorrow at 7|four|March 5th 7 PM 2|May 5|Do you have Spanish wine?|I want to cancel."
    "|Is the menu in Spanish?|My name is José García.|Do you have tres leches cake?"
    "|I'd like a table for four tomorrow under Maria de la Cruz.|Do your waiters speak Spanish?"
    "|Hola, can I get a table for two tonight?|My mother only speaks Spanish, is that a problem?"
    "|We want a table for Cinco de Mayo, if you have one.|I don't want Spanish wine with that."
    "|Can I change to Spanish rice?|I speak Spanish too, but this is fine."
)
NEITHER = (
    "|...|José García|Maria de la Cruz|Domingo Pérez|Julio|April May|Will Young|John English|no|ok"
    "|patio|a|me|once|sí|yes|gracias|thanks|Thank you.|Sí, gracias.|yes please|por favor|hola|7 pm"
    "|7:30|2027-03-05 19:00 4|K 7 Q 4 M 2|K seven Q four|B as in boy, seven, D as in dog, two"
    "|ka de kilo, siete, ese de sol, dos|cinco cinco cinco uno dos|five five five one two one two"
    "|tacos al pastor|tres leches|fish and chips|Los Angeles|Las Vegas|El Paso|Dos Equis"
    "|Cinco de Mayo"
    "|el viernes at seven|sí, that's fine|el Friday|mañana Friday|English or Spanish?|你好"
)


@pytest.mark.parametrize(
    ("texts", "language"),
    [
        (ASKS_FOR_SPANISH, "es"),
        (ASKS_FOR_ENGLISH, "en"),
        (SPANISH, "es"),
        (ENGLISH, "en"),
        (NEITHER, None),
    ],
    ids=["asks for Spanish", "asks for English", "Spanish", "English", "neither"],
)
@pytest.mark.parametrize("languages", [BOTH, BOTH[::-1]], ids="-".join)
def test_the_language_is_the_one_asked_for_or_spoken(texts, language, languages):
    assert [text for text in texts.split("|") if language_of(text, languages) != language] == []


def test_only_a_language_of_the_house_is_found():
    assert language_of("en español, por favor", ("en",)) is None
    assert language_of("no English", ("en",)) is None
