from datetime import time

import pytest

from pennyhost.speech import errands

ERRANDS = {
    "cancel": "Quiero cancelar mi reserva.|Llamo para cancelarla.|Necesito cancelar, por favor."
    "|Cancele la mesa del viernes.|No podemos ir, hay que cancelar.|quisiera anular la reservación"
    "|No, quiero cancelar.|Quiero dar de baja mi reserva.|Wants to cancel the booking.|cancel",
    "change": "Quisiera cambiar la hora.|¿Puedo moverla al sábado?|Quiero modificar mi reserva."
    "|¿Me la puede pasar para mañana?|Quiero pasarla a las ocho de la tarde."
    "|Necesito agregar dos personas.|Quiero cambiarla para más tarde.",
    "late": "Vamos a llegar tarde.|Voy un poco tarde.|Llegaremos unos quince minutos tarde."
    "|Estamos atrasados.|Se nos hizo tarde.|Tengo un retraso de media hora.|Nos vamos a demorar.",
    "check": "Quiero confirmar mi reserva.|¿A qué hora es mi mesa de esta tarde?|Para verificarla.",
    "leave_waitlist": "Quíteme de la lista de espera.|Sáquenos de la lista, por favor."
    "|leave_waitlist",
    None: "Buenas tardes.|Sí, me late.|Una mesa para esta tarde.|No quiero cancelar.|No la cancele."
    "|¿Por qué cancelaron mi reserva?|¿Puedo cancelar con tarjeta?|No vamos a llegar tarde."
    "|No sé si cambiarla o cancelarla.|Llegamos en la tarde.|¿Puedo cancelar la cuenta?",
}


@pytest.mark.parametrize("errand", ERRANDS)
def test_an_errand_is_heard_in_spanish(errand):
    texts = ERRANDS[errand].split("|")
    assert [text for text in texts if errands.hear_errand(text, "es") != errand] == []


SIGNS = [
    (
        errands.lacks_code,
        "No tengo el código.|Perdí mi código de confirmación.|No me acuerdo del código."
        "|Nunca me llegó la confirmación.|El código no lo tengo.|Se me olvidó el código.|no code",
        "Sí, tengo el código.|No, tengo el código aquí.|El código es K7Q4.",
    ),
    (
        errands.means_another,
        "Tengo otra reserva.|La reservación anterior.|No, la otra.",
        "La otra semana.|Mi reserva.|Otra cosa.",
    ),
    (
        errands.wants_both,
        "Resérvela por si acaso.|Mientras tanto tomo la de las nueve.|Por las dudas.",
        "Sí, por favor.|La de las nueve.",
    ),
    (
        errands.speaks_of_texts,
        "¿Me lo manda por mensaje?|Mándele un texto.|¿Tienen WhatsApp?",
        "Quiero dejar un mensaje.",
    ),
    (
        errands.asks_for_text,
        "Sí, y mándeme un mensaje.|¿Me lo puede enviar por mensaje de texto?|Sí, text me."
        "|Envíeme la confirmación por texto, por favor.|Mándemelo por mensaje."
        "|¿Me manda un mensaje con el código?",
        "No me mande un mensaje.|Mándeme el menú por mensaje.|Quiero dejar un mensaje."
        "|Mándeme un mensaje, pero a mi celular.|Me mandaron un mensaje.|Me pasa un mensaje?"
        "|Me mandó un texto.",
    ),
    (
        errands.is_a_need,
        "Mi hijo es alérgico al maní.|Es celíaca.|Mi mamá va en silla de ruedas.|Nut allergy"
        "|intolerante a la lactosa",
        "Es su cumpleaños.|Una silla alta.|¿Tienen acceso para silla de ruedas?",
    ),
    (
        errands.asks_for_more,
        "|No, mejor cámbiela.|Una mesa para dos, ¿tienen estacionamiento?|Sí. ¿Dónde están?"
        "|¿Dónde están? ¿Aceptan perros?|¿Aceptan perros y hay terraza?|No, mejor el sábado."
        "|No, quiero hablar con alguien.|No, cancélela.|No, quiero cancelar.|No, move it.",
        "¿Tienen estacionamiento?|No, mejor déjelo así.|Hola. ¿A qué hora cierran el domingo?"
        "|No, no la cancele.|Quería saber si aceptan perros.|¿Y el domingo?",
    ),
]


@pytest.mark.parametrize(("sign", "shown", "not_shown"), SIGNS, ids=[s[0].__name__ for s in SIGNS])
def test_a_sign_is_heard_in_spanish(sign, shown, not_shown):
    assert [text for text in shown.split("|") if not sign(text, "es")] == []
    assert [text for text in not_shown.split("|") if sign(text, "es")] == []


def test_only_one_plain_question_or_dismissal_asks_for_no_more():
    plain = (
        "Hi, what time do you close on Sunday?|No, never mind|No, keep my reservation"
        "|No, don't cancel it.|Hello there. Do you have parking?|How late are you open?"
        "|And on Sunday?"
    )
    more = (
        "|No, move it to eight|Table for two tonight, do you have parking?|Yes. Where are you?"
        "|Where are you? Is there parking?|Where are you and is there parking|No, cancel it."
        "|We want to come on Friday. Do you have parking?|No, let me talk to someone."
        "|My son is allergic, do you use nuts?|" + "so " * 17
    )
    assert [text for text in plain.split("|") if errands.asks_for_more(text)] == []
    assert [text for text in more.split("|") if not errands.asks_for_more(text)] == []


@pytest.mark.parametrize(
    ("text", "hour"),
    [
        ("la primera", 19),
        ("Me quedo con la segunda, por favor.", 18),
        ("La última opción está bien", 20),
        ("la más temprana", 18),
        ("la de más tarde", 20),
        ("el primer horario", 19),
        ("the first one", 19),
        ("el primero", None),
        ("a primera hora", None),
        ("más tarde", None),
        ("no la primera", None),
        ("la primera semana", None),
    ],
)
def test_a_pick_among_the_times_offered(text, hour):
    assert errands.hear_pick(text, [time(19), time(18), time(20)], "es") == (hour and time(hour))
