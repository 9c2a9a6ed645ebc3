import pytest

from pennyhost.speech.claims import claims_in, offered_in

CLAIMS = {
    "booked": "Su mesa está reservada.|¡Listo! Ya quedó reservada para el viernes.|Ya la reservé."
    "|He reservado una mesa para cuatro.|Su reserva ha sido confirmada.|¡Reserva confirmada!"
    "|Sí, su reservación para dos quedó hecha.|Le reservé la mesa.|Perfecto, ya está todo listo."
    "|Su código de confirmación es K7Q4.|No se preocupe, ya está apartada.|Acabo de reservarla."
    "|Ya tiene su mesa para el viernes.|Su mesa está reservada, ¿algo más?|Sí está reservada."
    "|Queda confirmada su reserva.|Hice su reserva, si le parece bien.|Todo listo para el viernes."
    "|Le he hecho la reserva.|Su reserva se ha realizado con éxito.|Le tengo reservada la mesa."
    "|Listo, quedó su reserva para el viernes.|Ya quedó.|Su mesa de las siete está reservada.",
    "changed": "Ya cambié su reserva a las ocho.|Su reserva fue modificada.|El cambio quedó hecho."
    "|Listo, la moví al sábado.|He actualizado su reserva.|Ya hice el cambio.",
    "cancelled": "Ya quedó cancelada.|Su reserva ha sido cancelada.|Cancelé su reserva."
    "|La cancelación está confirmada.|Su reserva se canceló.|Reserva cancelada.",
    "message": "Ya le pasé su mensaje.|Su recado quedó anotado.|He guardado su mensaje.",
    "waitlist": "Ya está en la lista de espera.|Lo agregué a la lista de espera."
    "|La he puesto en la lista de espera.",
    "text": "Le envié un mensaje de texto.|Ya le mandé la confirmación.",
    "note": "Anoté la alergia al maní.|He tomado nota de la silla de ruedas."
    "|Su petición quedó anotada.",
    None: "Todavía no está reservada.|¿Desea que la reserve?|¿Ya está reservada su mesa?"
    "|Cuando esté reservada le doy el código.|Si su mesa está reservada, tendrá un código."
    "|Voy a reservarla.|Lo siento, todo está reservado.|Estamos completamente reservados."
    "|La terraza está reservada para un evento.|Para que la cancele necesito su código."
    "|No he cancelado nada.|¿A nombre de quién está reservada?|Puedo cambiar su reserva."
    "|Por favor, confirme su reserva.|Reserve con tiempo.|Si gusta, cambie la hora."
    "|Por favor, deje su mensaje.|Deje su mensaje.|Diga sí y queda reservada.|¿Se la reservo?"
    "|Ya le cambio la hora, un momento.|Dígame su código de confirmación.|Se la reservo enseguida."
    "|Su reserva está lista para confirmar.|La mesa está apartada por cinco minutos."
    "|Lo siento, esa hora ya está reservada.|Las siete ya está reservado."
    "|Nuestro menú ha cambiado.|Una vez confirmada, le envío un texto.",
}
OFFERS = {
    "booked": "¿Desea que la reserve?|Tengo a las siete. ¿Se la reservo?|¿Quiere reservarla?"
    "|¿Le gustaría que haga la reserva?|¿Confirmo la reserva?|Muy bien, ¿la aparto?",
    "changed": "¿Quiere que la cambie?|¿Hago el cambio?|¿La muevo al sábado?|¿Confirmo el cambio?",
    "cancelled": "¿La cancelo?|¿Desea cancelar su reserva?|¿Confirmo la cancelación?",
    None: "¿Algo más?|Puedo reservarla.|¿Se la reservo? Dígame su nombre.|¿Para cuántos?"
    "|¿Para qué día quiere reservar?|¿Me puede confirmar su nombre?|¿Reservó usted en línea?",
}


@pytest.mark.parametrize("deed", CLAIMS)
def test_a_claim_is_found_in_spanish(deed):
    found = {text: claims_in(text, "es") for text in CLAIMS[deed].split("|")}
    assert {text: deeds for text, deeds in found.items() if deeds != {deed} - {None}} == {}


@pytest.mark.parametrize("deed", OFFERS)
def test_an_offer_is_found_in_spanish(deed):
    assert [text for text in OFFERS[deed].split("|") if offered_in(text, "es") != deed] == []
