"""Texts in Spanish. The phrasings are model-written and model-labelled."""

from pathlib import Path

import pytest
from babel.messages.pofile import read_po

from pennyhost import speech
from pennyhost.speech.catalogue import say
from pennyhost.speech.keywords import read_command, says_only_stop

BOTH = ("en", "es")
STOPS = """
ALTO|alto.|¡Alto!|Parar|PARE|para|BAJA|basta|Ya basta|Detener|fin|Por favor stop|no más|ALTO ALTO
No más mensajes|no mas mensajes por favor|No me manden más|no me mande mas mensajes, gracias
Ya no me envíen nada|No me envíes más textos|Dejen de mandarme mensajes|deja de escribirme
Paren de molestar|No quiero recibir más mensajes|ya no quiero sus recordatorios|No me escriban
no me vuelvan a escribir|No me contacten más|Quiero darme de baja|denme de baja de su lista
Favor de no enviar mensajes a este número|Quítenme de su lista|borren mi número, por favor
Sáquenme de esta lista|cancelar mensajes|Cancelar suscripción|desuscribirme|Déjenme en paz
Número equivocado|Alto. Y cancelen mi mesa|Sí voy el viernes, pero no me manden más mensajes
No quiero que me manden mensajes|prefiero no recibir textos|Basta de mensajes|dejar de recibir sms
No me llamen ni me escriban|Eliminar|No molestar|No hace falta que me manden mensajes
Ya no me sigan mandando estos mensajes|Estoy harta de tantos mensajes|¿Me pueden quitar de su lista?
"""
NOT_STOPS = """
Mesa para 4|para mañana|Para las 8, por favor|¿Tienen silla alta?|mi esposo es muy alto|planta baja
Con una mesa basta|Venimos de Palo Alto|Do you have Baja tacos?|el fin de semana
No me llegó el mensaje|No me mandaron el código
no me manden a la terraza|No dejen de mandarme recordatorios|somos 4, no más
Dejé de recibir mensajes|Quiero dar de baja mi reserva|Quítenme de la lista de espera|ya no vamos
No quiero darme de baja|No me manden mensajes en inglés|no me escriban en inglés por favor
No quiero cancelar|cancelar mi reserva|Cancelo|Gracias por el mensaje|No envié ningún mensaje|ALTA
Cancelar el mensaje anterior|No me molesta esperar|eliminen mi número de la reserva
¿Dónde puedo parar el carro?|Vamos a salir tarde|No necesito silla para bebé|Gracias para todo
"""


@pytest.mark.parametrize("languages", [("en",), BOTH])
def test_a_stop_in_spanish_is_obeyed_in_every_house(languages):
    stops, others = (each.strip().replace("\n", "|").split("|") for each in (STOPS, NOT_STOPS))
    assert [t for t in stops + others if read_command(t, languages).verb == "stop"] == stops


@pytest.mark.parametrize(
    ("words", "in_both", "in_english"),
    [
        ("ALTO", ("stop", "", "es"), ("stop", "", "")),
        ("STOP", ("stop", "", ""), ("stop", "", "")),
        ("stop texting me", ("stop", "", "en"), ("stop", "", "en")),
        ("Cancelar", ("cancel", "", "es"), ("cancel", "", "")),
        ("Reanudar", ("start", "", "es"), ("start", "", "")),
        ("START", ("start", "", ""), ("start", "", "")),
        ("¿Ayuda?", ("help", "", "es"), ("", "", "")),
        ("Sí", ("yes", "", "es"), ("", "", "")),
        ("si k7qp4m", ("yes", "K7QP4M", "es"), ("", "", "")),
        ("Sí, confirmo K7Q P4M. ¡Gracias!", ("yes", "K7QP4M", "es"), ("", "", "")),
        ("K7QP4M acepto", ("yes", "K7QP4M", "es"), ("", "", "")),
        ("CONFIRMAR K7QP40", ("yes", "K7QP40", "es"), ("", "", "")),
        ("CONFIRM K7QP4M", ("yes", "K7QP4M", "en"), ("yes", "K7QP4M", "en")),
        ("NO K7QP4M", ("no", "K7QP4M", ""), ("no", "K7QP4M", "en")),
        ("CANCELAR K7QP4M", ("cancel", "K7QP4M", "es"), ("", "", "")),
        ("Hola, quiero cancelar mi reserva K7QP4M", ("cancel", "K7QP4M", "es"), ("", "", "")),
        ("cancela K7QP4M", ("cancel", "K7QP4M", "es"), ("", "", "")),
        ("CANCEL AK7QP4", ("cancel", "AK7QP4", "en"), ("cancel", "AK7QP4", "en")),
        ("K7QP4M", ("", "K7QP4M", ""), ("", "K7QP4M", "")),
    ],
)
def test_a_command_knows_its_language(words, in_both, in_english):
    assert (read_command(words, BOTH), read_command(words)) == (in_both, in_english)


def test_what_is_no_command_is_left_for_staff():
    texts = (
        "cancelar mi reserva|Cancelar mañana|cancelar cena|No pueden|no cancelar K7QP4M|cancelo"
        "|No quiero cancelar K7QP4M|no confirmo K7QP4M|si cancelo K7QP4M me cobran|si llueve"
    )
    assert [text for text in texts.split("|") if any(read_command(text, BOTH))] == []


def test_staff_read_a_stop_only_if_it_says_more():
    assert says_only_stop("Alto, por favor. Gracias")
    assert not says_only_stop("Alto. Y cancelen mi mesa")


@pytest.mark.parametrize("file", sorted(Path(speech.__file__).parent.glob("*/texts.po")))
def test_a_reaction_that_quotes_our_own_text_is_no_stop(file):
    opt_out = say("text.opt_out", file.parent.name)
    texts = [each.string for each in read_po(file.read_text("utf-8").splitlines()) if each.id]
    quoted = [f"Le gustó “Casa Sol: {text} {opt_out}”" for text in texts if text != opt_out]
    assert [text for text in quoted if read_command(text, BOTH).verb] == []
