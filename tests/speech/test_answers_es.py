import re
from dataclasses import replace
from datetime import date

import pytest

from pennyhost.speech.answers import is_yes
from pennyhost.speech.hearing import hear_answer
from tests.speech import test_answers as english
from tests.speech.test_answers import BOOKING, CANCELLATION, CHANGE, READ_BACKS

ALWAYS_YES = (
    "Sí.|si|¡Sí!|Síii|Sip.|Sí, sí.|si si si|Sí, señorita.|Sí, por favor.|si porfa|Claro que sí."
    "|Pues sí.|Cómo no.|Sí, cómo no.|Cómo no, gracias.|Por supuesto.|Dale.|Ok, dale.|Órale pues."
    "|Va.|Va que va.|Sale y vale.|Listo.|De una.|Hágale.|Ándele.|Así es.|Eso mismo.|Exacto."
    "|Está muy bien.|ta bien|Está bueno.|Me parece perfecto.|Por mí está bien.|Me sirve.|Ajá."
    "|Todo está correcto.|Los datos están bien.|De acuerdo, gracias.|Adelante, por favor.|Okey."
    "|Bueno, sí.|Bueno, dale.|Ya, perfecto.|Ya pues.|Simón.|Sí, confirmo.|Lo confirmo.|Hágalo."
    "|Proceda, por favor.|Sí, quiero.|Sí, si es tan amable.|Sí, si puede.|Sí, si no es molestia."
    "|si está bien|si es correcto|si gracias|Sí, muchísimas gracias, muy amable.|Sí, eso es todo."
    "|Sí, no hay problema.|Claro, ¿por qué no?|Perdón, sí.|Un momento. Sí, adelante.|A ver, sí."
    "|Déjeme preguntarle a mi esposo. Sí.|Eh, sí, está bien.|Ahora sí.|Sí, gracias, hasta luego."
    "|Sí, y mándeme un mensaje de texto.|Sí. ¿Me puede enviar la confirmación por mensaje?"
    "|Sí, el viernes a las siete para dos.|Sí, el cinco de marzo a las 7 de la noche."
    "|Sí, somos dos."
    "|El viernes a las siete está bien.|Sí, este viernes, dos personas.|Sí, a nombre de María."
    "|Sí, mi esposo y yo.|Sí, así está bien.|Sí, that's fine.|Yes, por favor.|Okay, perfecto."
    "|Sí, el viernes at seven.|Sí, es lo que quería.|Sí, que tenga buen día.|Sí, todo bien."
    "|Oquei.|Exactito.|Confirmá nomás.|Sí, que Dios lo bendiga.|Sí, ¿necesita algo más?"
)
NEVER_YES = (
    "No.|Nel.|No, gracias.|Gracias.|Muchas gracias, muy amable.|Sí, no.|No, sí.|Claro que no."
    "|Mejor no.|Todavía no.|Ahorita no.|Ahorita.|Siempre no.|Para nada.|Así no.|No es así.|Eso no."
    "|Bueno.|¿Bueno?|Bueno, gracias.|Ya.|Ah, ya.|Ya veo.|Ya va.|Ya está bueno.|Ya no.|Me vale."
    "|¿Sí?|¿Sí, bueno?|Sí, dígame.|Sí, la escucho.|Sí, aquí estoy.|¿Cómo?|¿Mande?|Cómo, no."
    "|¿Seguro?|¿Está bien?|¿Está bien entonces?|¿Es correcto, señorita?|¿Confirmado?|¿Ya quedó?"
    "|Sí, ¿está bien?|El viernes a las siete, ¿correcto?|Es el viernes, ¿no?|¿Ya está reservada?"
    "|El viernes a las siete.|Creo que sí.|Supongo que sí."
    "|Me parece que sí.|Puede ser.|Tal vez.|Sí, creo.|Sí, este...|Sí, pues...|Sí, bueno.|Sí, y"
    "|Sí, pero|Sí, es que...|Sí, espere.|Sí, un segundito.|Sí, a ver.|Sí, perdón.|Espere. Ok."
    "|Déjeme ver si está bien.|A ver si está bien.|No sé si está bien.|Confirme si está bien."
    "|Sí, déjeme consultarlo.|Está bien, lo voy a pensar.|Sí, yo le confirmo.|Yo confirmo."
    "|Le confirmo el viernes.|El viernes confirmo.|Vale, ya le aviso.|Ok, gracias, adiós."
    "|Ya reservé.|Sí, ya la reservé.|Sí, ya la cancelé.|Estoy bien, gracias.|Así estamos bien."
    "|Así está bien, gracias.|Todo bien, gracias.|No hay problema, gracias.|No, hay problema."
    "|Sí, hay problema.|Déjelo así.|Está bien, déjelo.|Sí, olvídelo.|Sí, está mal.|Más o menos."
    "|si hay terraza|Sí, si hay terraza.|Está bien si tienen estacionamiento.|si aceptan perros sí"
    "|si puede|Si quiere.|Si es posible.|Si es el viernes.|Si no hay otra cosa.|Si usted lo dice."
    "|¿Y si mejor el sábado?|Sí, solo si es adentro.|Sí, siempre que haya estacionamiento."
    "|Sí, si me manda un mensaje.|Sí, si se puede llevar pastel.|Está bien tarde.|Sí, es tarde."
    "|Está bien caro.|Sale caro.|Sí, es caro.|Va a ser difícil.|Sí, por ahora.|Sí, al rato."
    "|Sí, el sábado.|Sí, mañana.|Sí, el dos.|Sí, el siete.|Sí, a las dos.|Sí, para las dos."
    "|Sí, para siete.|Sí, somos siete.|Sí, a las siete y media.|Sí, a las siete de la mañana."
    "|Sí, el otro viernes.|Sí, el viernes de la otra semana.|Sí, después de las siete."
    "|Sí, a las siete u ocho.|Sí, para el almuerzo.|Sí, más temprano.|Sí, nada más tarde."
    "|Sí, dos más.|Sí, y dos niños.|Sí, y dos personas.|Sí, y mi hermana.|Sí, con mi mamá."
    "|Sí, y una mesa para dos.|Sí, solo yo.|Sí, a nombre de López.|Sí, soy Ana.|Sí, Simón."
    "|Yes, it's Dale.|Sí, afuera.|Sí, en la barra.|Sí, cambie la hora.|Sí, adelante la hora."
    "|Sí. ¿Puede ser el sábado?|Sí. ¿Tienen algo más tarde?|Sí. ¿Hay mesa en la terraza?"
    "|Sí. ¿Tienen terraza disponible?|Sí. ¿Puedo llevar a mi mamá?|Sí. ¿Hay otro lugar más barato?"
    "|Sí, ¿me lo repite?|Sí, ¿me pasa con alguien?|¿Tienen estacionamiento?"
    "|Ok, ¿hay estacionamiento?"
    "|¿Tienen estacionamiento? Perfecto.|Sí, dígame el precio y le confirmo.|Sí, ¿cobran depósito?"
    "|¿Cancelar?|¿La cancela?|Sí, de día.|Sí, y la señora.|Quiero reservar una mesa.|Sí, hola"
    "|No la quiero cancelar.|Sí, no puedo confirmar.|Ya no la queremos anular.|Ya reservamos."
    "|Cancélela si no podemos ir.|Sí, necesito confirmar.|¿Me lo confirma?|¿Puede confirmar?"
    "|Ok, que le vaya bien.|Está bien si es con silla alta."
    "|Está bien, no se preocupe.|Está bien, es que es caro.|Sí, no thanks.|Yes, pero no."
    "|Sí, wait.|Sí, but later."
)
FOR_A_TABLE = (
    "Resérvemela.|Sí, reserve la mesa.|¿Me la puede apartar, por favor?|Sí, quiero que la reserve."
    "|Sí, haga la reserva.|La tomo.|Sí, la quiero.|Anótenos.|Todo está bien.|No hay problema."
    "|Sí, ahí nos vemos."
    "|Sí, allí estaremos el viernes.|Sí, es el cumpleaños de mi mamá.|Sí, somos vegetarianos."
    "|Sí, mi hijo es alérgico a los mariscos.|Sí, y necesitamos una silla alta para el bebé."
    "|Perfecto, ¿dónde me puedo estacionar?|Sí, una pregunta, ¿se puede llevar pastel?"
    "|Sí, disculpe, ¿tienen menú para niños?|Correcto. ¿Me puede decir dónde están ubicados?"
    "|Sí. ¿Hay código de vestimenta?|Vale, ¿se puede pagar con tarjeta?|Sí, ¿tienen terraza?"
    "|¿Aceptan perros? Bueno, resérvela.|Sí, quería saber si tienen vino.|Sí, book it."
)
FOR_A_BOOKING = "Así está bien.|Está perfecto así.|Me quedo con la reserva.|Está bien la mesa."
FOR_A_CHANGE = "Sí, cámbiela.|Haga el cambio.|Muévala, por favor.|Sí, pásela al viernes."
FOR_A_CANCELLATION = (
    "Cancélela.|Sí, cancele la reserva.|Sí, quiero cancelar.|Sí, anúlela, gracias.|Bórrela."
    "|si la quiero cancelar|Sí, es que ya no podemos ir.|Sí, lamentablemente surgió un imprevisto."
    "|Sí, mi esposa está enferma.|Sí, ya no la necesito.|Adelante con la cancelación."
)
UNACCENTED = str.maketrans("áéíóúñ¿¡", "aeioun  ")


def agreed_to(text, language):
    return [each for each in READ_BACKS if hear_answer(text, language, read_back=each)]


@pytest.mark.parametrize(
    ("texts", "agrees_to"),
    [
        (ALWAYS_YES, [*READ_BACKS]),
        (NEVER_YES, []),
        (FOR_A_TABLE, [BOOKING, CHANGE]),
        (FOR_A_BOOKING, [BOOKING]),
        (FOR_A_CHANGE, [CHANGE]),
        (FOR_A_CANCELLATION, [CANCELLATION]),
    ],
    ids=["always", "never", "a table", "a booking", "a change", "a cancellation"],
)
def test_a_reply_is_a_yes_only_to_what_it_fits(texts, agrees_to):
    both = [*texts.split("|"), *texts.lower().translate(UNACCENTED).split("|")]
    assert [text for text in both if agreed_to(text, "es") != agrees_to] == []


def test_english_is_heard_on_a_spanish_call_as_on_an_english_one():
    lists = (english.ALWAYS_YES, english.NEVER_YES, english.FOR_A_TABLE, english.FOR_A_CHANGE)
    texts = "|".join([*lists, english.FOR_A_CANCELLATION]).split("|")
    assert [text for text in texts if agreed_to(text, "es") != agreed_to(text, "en")] == ["Sí."]


@pytest.mark.parametrize("languages", [("en", "es"), ("es", "en")], ids="-".join)
def test_with_both_languages_a_refusal_in_one_is_no_yes_in_the_other(languages):
    assert is_yes("Yes, book it.", languages) and is_yes("Sí, resérvela.", languages)
    for text in ("Ah, ya.", "Ya reservé.", "Yes, Dale."):
        assert not is_yes(text, languages)


def test_assent_inside_a_longer_question_is_no_yes():
    assert not hear_answer("¿Está bien, y tienen estacionamiento?", "es")


def test_no_denial_of_a_yes_is_a_yes():
    texts = "|".join([ALWAYS_YES, FOR_A_TABLE, FOR_A_CHANGE, FOR_A_CANCELLATION]).split("|")
    phrases = {phrase.strip() for text in texts for phrase in re.split("[,.¿?¡!]", text)}
    denied = [f"{no} {phrase}" for no in ("no", "sí, no", "no la") for phrase in phrases]
    assert [text for text in denied if agreed_to(text, "es")] == []


def test_an_unknown_word_spoils_a_yes_wherever_it_stands():
    for words in map(str.split, f"{FOR_A_TABLE}|{FOR_A_CANCELLATION}".split("|")):
        for n in range(len(words) + 1):
            spoiled = " ".join([*words[:n], "jamás", *words[n:]])
            assert not agreed_to(spoiled, "es"), spoiled


def test_tomorrow_is_a_term_but_not_a_time_to_decide():
    tomorrow = replace(BOOKING, today=date(2027, 3, 4))
    assert hear_answer("Sí, mañana en la noche.", "es", read_back=tomorrow)
    for text in ("Sí, mañana por la mañana.", "Mañana confirmo.", "Está bien, mañana le digo."):
        assert not hear_answer(text, "es", read_back=tomorrow)


def test_words_for_a_day_and_a_time_at_once_must_fit_both():
    today = replace(BOOKING, today=BOOKING.day)
    assert hear_answer("Sí, esta noche.", "es", read_back=today)
    assert not hear_answer("Sí, esta mañana.", "es", read_back=today)
    assert not hear_answer("Sí, al rato.", "es", read_back=today)


@pytest.mark.parametrize(("text", "area"), [("Sí, en la terraza.", "patio"), ("sí adentro", "in")])
def test_an_area_is_a_term_too(text, area):
    for each in ("", "patio", "in"):
        read_back = replace(BOOKING, area=each, areas={"la terraza": "patio", "adentro": "in"})
        assert hear_answer(text, "es", read_back=read_back) == (each == area)
