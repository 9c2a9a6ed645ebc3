"""Spanish days and times, said on Wednesday the 3rd of March to a house that serves dinner."""

from contextlib import suppress
from datetime import date, datetime, time, timedelta

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from pennyhost.house.languages import LANGUAGES
from pennyhost.house.values import Window
from pennyhost.speech.hearing import (
    DINNER,
    Unclear,
    any_time,
    hear_date,
    hear_party,
    hear_time,
    hear_when,
    is_next_weekday,
)
from pennyhost.speech.saying import say_day, say_time, say_window

NOW = datetime(2027, 3, 3, 15)
IN_HAND = {"day": date(2027, 3, 12), "window": Window.at(time(19))}
seeded = settings(derandomize=True, deadline=None, max_examples=100, database=None)


def hear(date_words, time_words=None, language="es", **more):
    return hear_when(
        date_words, time_words, NOW, seatings=lambda _: DINNER, language=language, **more
    )


def each(table):
    """A case for each of the phrases, which are parted by bars."""
    return [(words, value) for value, phrases in table.items() for words in phrases.split("|")]


def clock(window):
    return window and "-".join(
        dict.fromkeys(f"{t:%H:%M}" for t in (window.earliest, window.latest))
    )


DAYS = {
    "03-03": "hoy mismo|esta tarde|esta mañana|este mediodía|en una hora|al ratito",
    "03-04": "mañana|manana por la manana|la tarde de mañana|hoy no, mañana|este, pa mañana"
    "|mañana jueves|tomorrow en la noche|mañana después del trabajo",
    "03-05": "pasado mañana|este viernes|el viernes de mañana|para el Friday|el 5 de March|marzo 5"
    "|viernes 5/3|2027-03-05|el sábado, no, el viernes|en un par de días|el viernes, ¿no?"
    "|buenas tardes, quisiera reservar para el viernes si se puede|Thursday, no wait, Friday",
    "03-06": "el sábado de este finde|el 5 de marzo, digo, el 6|el viernes, en realidad el sábado",
    "03-08": "el lunes que viene|el próximo lunes|el lunes entrante|el siguiente lunes",
    "03-10": "de hoy en ocho|dentro de una semana|hoy en ocho días",
    "03-12": "el viernes de la semana que entra|del viernes en ocho|el viernes doce a las 8 para 4",
    "03-17": "de hoy en quince|de aquí a dos semanas",
    "03-23": "el veintitrés|el día veintitres|el veinte y tres de este mes",
    "03-25": "Jueves Santo",
    "03-26": "el último viernes del mes",
    "03-27": "el sábado antes de Pascua",
    "04-01": "el primero|1º de abril|el 1ro de abril de dos mil veintisiete|el 1 del próximo mes",
    "04-10": "el 2do sábado de abril|el diez del cuatro",
    "04-25": "25/4|4/25",
    "05-09": "el domingo Día de las Madres",
    "12-24": "Nochebuena|la víspera de Navidad|un día antes de navidad",
    "12-31": "Nochevieja|la víspera de Año Nuevo",
}
TIMES = {
    "19:00": "a las siete|siete de la noche|como a las 7|tipo siete|las 19 horas|a las seven"
    "|por la tarde a las siete|para dos a las siete|somos seis, a las siete|siete pe eme"
    "|a las 7 de la mañana, no, de la noche|a las seis, perdón, a las siete|mañana a las 7",
    "19:05": "a las siete y cinco|siete cero cinco|las 7 con 5",
    "19:30": "siete y media|las diecinueve treinta|19h30|a eso de las 7.30|at seven thirty",
    "19:45": "un cuarto para las ocho|ocho menos cuarto|siete y tres cuartos|quince pa las 8"
    "|faltando un cuarto para las ocho|siete cuarenta y cinco",
    "20:40": "veinte para las nueve|al veinte para las nueve|las nueve menos veinte",
    "09:00": "a las nueve de la mañana|por la mañana a las 9|mañana a las 9 de la mañana",
    "12:00": "al mediodía|medio día|las doce del día|12 m",
    "12:45": "cuarto para la una|la una menos cuarto",
    "13:30": "una y media|la una y treinta del mediodía",
    "00:00": "a medianoche|las doce de la noche",
    "01:00": "la una de la madrugada",
    "15:45": "dentro de tres cuartos de hora|en 45 min",
    "16:30": "en hora y media|en una hora y treinta minutos",
    "17:00": "en un par de horas",
    "19:00-20:00": "entre las 7 y las 8|de siete a ocho|a las siete u ocho",
    "19:30-20:00": "entre siete y media y ocho|entre siete treinta y ocho",
    "19:00-19:30": "siete y pico|pasadas las siete",
    "20:00-22:00": "después de las 8|de las 8 en adelante|no antes de las 8|entre 8 y 10",
    "17:00-20:00": "antes de las 8|a más tardar a las 8|a las 8 o antes",
    "17:00-19:30": "en la tarde",
    "06:00-11:45": "por la mañana",
    "17:00-18:30": "tempranito",
    "17:00-22:00": "por la noche|para cenar|me da igual|lo más pronto posible",
}


@pytest.mark.parametrize(("words", "day"), each(DAYS))
def test_days(words, day):
    assert hear_date(words, NOW, language="es").isoformat() == f"2027-{day}"


@pytest.mark.parametrize(
    ("words", "question"),
    each(
        {
            "¿Se refiere a este viernes 5, o al viernes 12?": "el próximo viernes|el otro viernes",
            "¿Se refiere a hoy, o al miércoles 10?": "el miércoles",
            "¿Se refiere al miércoles 10 de marzo, o al jueves 11 de marzo?": "en ocho días",
            "¿Se refiere al lunes 5 de abril, o al martes 4 de mayo?": "5/4",
            "¿Se refiere al domingo 9 de mayo, o al lunes 10 de mayo?": "el Día de las Madres",
            "¿Para qué fecha sería?": "el viernes no|el sábado, no el viernes|el viernes pasado"
            "|el sábado mejor que el viernes|cualquier día menos el viernes|el viernes no, a las 8"
            "|los viernes|antes del viernes|del 5 al 7|el 20 y 21|a fin de mes|el 30 de febrero"
            "|wait a second|el viernes, hold on a second",
        }
    ),
)
def test_a_day_in_doubt_is_asked_and_gives_no_time(words, question):
    when = hear(words)
    assert (when.day, when.window, when.day_doubt) == (None, None, question)


def test_the_house_s_country_settles_figures_but_not_mother_s_day():
    assert hear("5/4", day_first=True).day == date(2027, 4, 5)
    assert hear("el Día de la Madre", day_first=True).day_doubt == "¿Para qué fecha sería?"


@pytest.mark.parametrize(("words", "times"), each(TIMES))
def test_times(words, times):
    assert clock(hear(None, words).window) == times


@pytest.mark.parametrize(
    "words",
    [
        "no a las 7",
        "a las 7 no",
        "las 9 es muy tarde",
        "las doce de la mañana",
        "para cinco para las ocho",
        "en quince",
        "a las 25",
        "las 14 de la mañana",
        "a las 7 y las 8",
        "trabajo hasta las 8",
        "más tarde",
    ],
)
def test_a_time_in_doubt_is_asked(words):
    when = hear(None, words)
    assert (when.window, when.time_doubt) == (None, "¿A qué hora le gustaría?")


@pytest.mark.parametrize(
    ("words", "times"),
    each(
        {
            "20:00": "una hora más tarde|atrasarla una hora",
            "18:30": "media hora antes|adelantarla treinta minutos",
            "19:00": "a la misma hora",
            "19:30-22:00": "¿tiene algo más tarde?",
            "17:00-18:30": "un poco más temprano",
            None: "recorrerla una hora|diez más tarde|más tarde no|no más tarde",
        }
    ),
)
def test_times_that_lean_on_the_one_in_hand(words, times):
    assert clock(hear(None, words, **IN_HAND).window) == times


@pytest.mark.parametrize(
    ("words", "day_and_step"),
    each(
        {
            (13, 0): "el día siguiente|el sábado siguiente",
            (11, 0): "un día antes|el día anterior",
            (19, 0): "una semana más tarde|el mismo día de la próxima semana",
            (6, 7): "cualquier sábado|el primer sábado que tenga",
            (13, 1): "la próxima fecha disponible",
        }
    ),
)
def test_days_that_lean_on_the_one_in_hand_or_are_open(words, day_and_step):
    when = hear(words, **IN_HAND)
    assert (when.day.day, when.step) == day_and_step


@pytest.mark.parametrize("language", LANGUAGES)
def test_each_language_can_leave_the_time_open(language):
    assert hear(None, any_time(language), language).any_time


def test_next_friday_is_known_by_its_meaning():
    friday = date(2027, 3, 5)
    assert is_next_weekday("Next Friday instead.", friday)
    assert is_next_weekday("mejor el viernes que viene", friday, "es")
    for words in ("el viernes", "el próximo sábado", "el próximo viernes no"):
        assert not is_next_weekday(words, friday, "es")


def test_english_takes_no_spanish():
    assert hear("mañana", "a las siete", "en") == hear("zzz", "zzz", "en")


@seeded
@given(st.integers(0, 360), st.times())
def test_what_penny_says_is_heard(days_ahead, moment):
    day, moment = NOW.date() + timedelta(days_ahead), moment.replace(second=0, microsecond=0)
    assert hear_date(f"el {say_day(day, 'es')}", NOW, language="es") == day
    assert hear_time(f"a {say_time(moment, 'es')}", NOW, language="es") == moment
    window = Window(time(12, moment.minute), time(21), time(19))
    assert clock(hear(None, say_window(window, "es")).window) == clock(window)


VOCABULARY = """
    0 1 2 5 8 12 15 31 99 730 2027 7:30 24:00 5/4 0/0 un una par primero último el la las de del a
    y o no no, en para con menos más media cuarto cuartos hora horas minutos día días semana mes
    hoy mañana pasado tarde noche mediodía pm viernes marzo navidad próximo otro siguiente antes
    después entre desde perdón yo mi esposa niños pareja docena somos otros at next friday
"""


@seeded
@given(st.lists(st.sampled_from(VOCABULARY.split()), max_size=6).map(" ".join))
def test_any_words_give_a_value_or_a_question(words):
    for when in (hear(words), hear(None, words, **IN_HAND)):
        assert not (when.day and when.day_doubt) and not (when.window and when.time_doubt)
    with suppress(Unclear):
        assert hear_party(words, current=2, language="es") > 0
