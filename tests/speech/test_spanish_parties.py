import pytest

from pennyhost.speech.parties import asks_for_a_seat, count_in_all, hear_party, party_and_rest
from pennyhost.speech.words import Unclear

SIZES = {
    1: "para una|uno|yo sola|nada más para mí|voy solo|una sola persona",
    2: "mi esposo y yo|los dos|somos pareja|voy con mi novia|para mí y mi mamá|mi wife y yo"
    "|dos, es nuestro décimo aniversario|mi esposa y yo queremos cenar",
    3: "mis papás y yo|dos adultos y un niño de 5 años|yo, mi hermano y su esposa",
    4: "somos four|yo y tres más|tres más yo|dos parejas|para cuatro a las siete|cuatro conmigo"
    "|cuatro personas y una silla alta|cuatro, uno en silla de ruedas|tres, no, mejor cuatro",
    5: "somos 5: 3 adultos y 2 niños|cinco contando al bebé|somos cinco, mi hija cumple quince"
    "|cinco, incluyendo a los niños|tres grandes y dos chicos",
    6: "media docena|4 más 2 niños|somos 6, dos son niños|éramos cuatro pero ahora somos seis",
    21: "veintiuna personas|un grupo de veinte y uno",
}
UNSETTLED = (
    "mis hijos y yo|mi esposa y dos niños|dos niños|cuatro o cinco|cuatro, tal vez cinco|dos más"
    "|más de diez|por lo menos seis|vienen tres conmigo|cuatro sin contarme|vamos con mi mamá"
    "|somos 6, no 7|dos mesas de 4|la mesa 4|para las dos|el 5|cuatro y uno en silla de ruedas"
)
FROM_FOUR = {
    6: "dos más|se nos unen dos|otra pareja|ahora somos seis|seis más o menos|seis nada más",
    5: "súmele uno|otra persona",
    4: "los mismos",
    3: "uno menos|mi esposa ya no viene|yo y dos más",
    2: "dos no pueden venir|quite dos",
}


@pytest.mark.parametrize(
    ("words", "current", "size"),
    [
        (words, current, size)
        for current, table in ((None, SIZES), (4, FROM_FOUR))
        for size, phrases in table.items()
        for words in phrases.split("|")
    ],
)
def test_sizes(words, current, size):
    assert hear_party(words, current, language="es") == size


@pytest.mark.parametrize(
    ("words", "current"), [*((words, None) for words in UNSETTLED.split("|")), ("al menos dos", 4)]
)
def test_a_size_in_doubt_is_asked(words, current):
    with pytest.raises(Unclear, match="¿Cuántas personas"):
        hear_party(words, current, language="es")


def test_a_day_or_time_after_the_size_is_handed_on():
    assert party_and_rest("four of us, Friday at seven") == ("four of us,", "Friday at seven")
    assert party_and_rest("somos 4, el viernes a las 7", "es") == ("somos 4,", "el viernes a las 7")
    assert party_and_rest("no sé", "es") == ("no sé", "")


def test_a_count_in_all_stands_whatever_follows():
    assert count_in_all("Five, with my sister's kids") == ("Five", False)
    assert count_in_all("somos cinco, quizás seis", "es") == ("somos cinco", True)
    assert count_in_all("cinco o seis", "es") == ("cinco o seis", False)


def test_a_special_seat_is_noticed():
    assert asks_for_a_seat("cuatro y una silla para bebé", "es")
    assert asks_for_a_seat("cuatro y un stroller", "es")
    assert not asks_for_a_seat("mi patrona y yo", "es")
