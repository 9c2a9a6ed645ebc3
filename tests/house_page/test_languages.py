"""An owner and their staff, in a house with two languages."""

import re
from datetime import date, time

import pytest

import reservations
from pennyhost.book import bulletins
from pennyhost.book.call import facts
from pennyhost.book.call.state import Call
from pennyhost.book.conversation import Conversation, Progress
from pennyhost.book.languages import give
from pennyhost.book.notices import not_among, notices, on_record
from pennyhost.book.refusals import PolicyError, Reason
from pennyhost.book.tasks import Wish
from pennyhost.book.terms import Terms
from pennyhost.book.upkeep.reworking import catch_up
from pennyhost.hoststand.house_entries import changed, entries
from pennyhost.hoststand.house_sections import SECTIONS
from pennyhost.house.file import parse_house
from pennyhost.house.stand_changes import with_count
from pennyhost.ledger import closures
from pennyhost.ledger.inbox import INBOX
from pennyhost.speech.house_names import called
from tests.house.test_languages import CASA
from tests.restaurant import FRIDAY, booked, rows
from tests.stand.visits import add, words

TEXT = CASA.read_text(encoding="utf-8")
MENU = "The set menu is 45 dollars.", "El menú fijo cuesta 45 dólares."


@pytest.fixture
def file(tmp_path):
    (path := tmp_path / "house.toml").write_text(TEXT, encoding="utf-8")
    return path


def saved(file):
    return file.read_text(encoding="utf-8").partition("\n")[2]


def test_nothing_is_lost_while_a_language_is_off(owner, file):
    owner.change("languages", languages="en")
    form = owner.open("notices", MENU[0] + "[^<]*")
    assert "in Spanish, which is off" in form.words
    assert "in Spanish" not in owner.open("facts", "corkage").words
    form.send(party_from="5").save()
    owner.change("languages", languages="en es")
    assert saved(file) == TEXT.replace("# ask Ana\n", "# ask Ana\nparty_from = 5\n")


def test_plain_words_keep_their_language_when_another_comes_first(owner, file):
    owner.change("languages", languages="es en")
    assert 'corkage = {en = "Corkage is 20 dollars."}  # since May' in saved(file)
    assert "Facts / corkage: This has no Spanish" in owner.open().words
    owner.change("languages", languages="en es")
    assert file.read_text(encoding="utf-8") == with_count(TEXT, 2)


def test_a_translation_is_added_and_taken_out_in_its_own_line(owner, file):
    assert "get your own words. Fill in its empty box." in owner.open().words
    english = "Corkage is 20 dollars."
    owner.change("facts", "corkage", value=[english, "Cuesta 20."], topics=["", "el corcho"])
    assert f'corkage = {{en = "{english}", es = "Cuesta 20."}}  # since May' in saved(file)
    assert saved(file).endswith('corkage = {es = "el corcho"}\n')
    assert "has no Spanish" not in owner.open().words
    owner.change("facts", "corkage", value=[english, ""], topics=["", ""])
    assert saved(file) == TEXT


def test_a_topics_names_follow_it_and_go_with_it(owner):
    owner.change("links", "gift shop", name="shop")
    assert owner.house.topics == {"shop": {"es": "tienda de regalos"}}
    owner.open("links", "shop").send(remove="").save()
    assert owner.house.topics == {}


def test_an_edit_of_one_language_alone_is_pointed_out(owner):
    form = owner.open("notices", MENU[0] + "[^<]*")
    dearer = [one.replace("45", "55") for one in MENU]
    assert "The Spanish is as it was." in form.send(say=[dearer[0], MENU[1]]).words
    assert "as it was" not in form.send(say=dearer).words
    assert form.send(say=[MENU[0], "x" * 301]).error("say").startswith("This must be at most 300")


@pytest.mark.parametrize(
    ("languages", "typed"), [("en es", ["patio", "el jardín"]), ("es en", ["garden", "patio"])]
)
def test_a_translation_changes_no_name_in_the_book(owner, languages, typed):
    add(owner.book, area="patio")
    owner.book.write("stand", lambda uow: closures.add(uow.tx, FRIDAY, "dinner"))
    if languages != "en es":
        owner.change("languages", languages=languages)
    owner.change("areas", "patio", name=typed)
    owner.change("services", "dinner", name=["dinner", "la comida"])
    catch_up(owner.book)
    assert owner.house.area_names[1] == booked(owner.book)[0].area == "patio"
    with owner.book.read() as uow:
        assert closures.of_parts(uow.tx) == [(FRIDAY, "dinner")]
    assert not rows(owner.book, INBOX)
    owner.change("areas", "patio", name=[one.replace("patio", "yard") for one in typed])
    assert booked(owner.book)[0].area == "yard"


def test_the_review_says_what_a_new_service_replaces_and_when_nobody_answers(owner):
    feast = {"name": "feast", "first_seating": "19:00", "last_seating": "19:00"}
    review = owner.open("services/edit").send(**feast, dates=["2027-03-13", ""])
    assert "Mar 13, 2027 there will be no lunch. To keep it" in review.words
    early = {"name": "breakfast", "first_seating": "08:00", "last_seating": "10:00"}
    review = owner.open("services/edit").send(**early, days=["sun"])
    assert "No call is put through during breakfast." in review.words


def test_todays_notice_is_told_in_each_language_and_agreed_to_in_all(owner):
    def told(language):
        with owner.book.read() as uow:
            terms = Terms(uow.tonight, time(19), 2, "Ruiz")
            agreed = " ".join(on_record(uow, terms))
            assert not not_among(agreed, uow, terms, language)
            return notices(uow, terms, language), agreed

    assert words(owner.get("/stand/today")).count("In Spanish") == 1
    owner.submit("/stand/today/notice", notice=["Cash only", ""])
    assert "saved, with no Spanish." in words(owner.get("/stand"))
    assert told("es")[0] == [MENU[1], "Cash only."]
    owner.submit("/stand/today/wait", notice=["Cash only", "Solo efectivo"], was=["Cash only", ""])
    whole = f"{MENU[0]} / {MENU[1]} Cash only. / Solo efectivo."
    assert told("es") == ([MENU[1], "Solo efectivo."], whole)
    assert told("en") == ([MENU[0], "Cash only."], whole)


def test_an_answer_is_for_the_platform_only_if_all_of_it_is_in_the_calls_language(owner):
    def asked(topic, day=None):
        with owner.book.read() as uow:
            call = Call(uow, "call", "", "phone", language="es")
            return facts.answer(call, topic, day, None), bool(call.answer)

    assert asked("parking") == ("El estacionamiento es gratis.", True)
    assert asked("corkage") == ("Corkage is 20 dollars.", False)
    assert asked("menu")[0].startswith("Puede ver el menú en example")
    owner.book.write("stand", lambda uow: closures.add(uow.tx, date(2027, 3, 6), "lunch"))
    assert asked("hours", "2027-03-06")[0] == (
        "El sábado 6 de marzo servimos el almuerzo a las 12:30 de la tarde y a la 1 de la tarde y "
        "la cena de las 5 de la tarde a las 9:30 de la noche. No estamos tomando reservas para el "
        "servicio de almuerzo del sábado 6 de marzo."
    )
    owner.book.write("stand", lambda uow: bulletins.set_notice(uow, uow.tonight, "No lift."))
    assert asked("parking") == ("El estacionamiento es gratis. No lift.", False)


@pytest.mark.parametrize(
    "say",
    [
        'say.en = "One."  # why\nsay.es = "Uno."',
        '[notices.say]  # why\nEnglish = "One."\n"español" = "Uno."',
        'say = { es = "Uno.", en = "One." }  # why',
    ],
)
@pytest.mark.parametrize("typed", [["One.", "Dos."], ["Two.", ""], ["", "Dos."]])
def test_words_are_edited_however_the_file_lays_them_out(say, typed):
    text = re.sub("say = .*", say, TEXT)
    house = parse_house(text, CASA)
    (entry,) = entries(house, SECTIONS["notices"])
    text = changed(text, house, entry, entry.values | {"say": typed, "party_from": ["3"]}).text
    after = parse_house(text, CASA)
    assert entries(after, SECTIONS["notices"])[0].values["say"] == typed
    assert (after.notices[0].party_from, after.facts) == (3, house.facts) and "# why" in text


def test_a_fact_with_a_section_of_its_own_becomes_plain_without_swallowing_others():
    text = TEXT.replace("[links]", '[facts.dogs]\n# ask\nen = "Yes."\nes = "Sí."\n\n[links]')
    house = parse_house(text, CASA)
    entry = entries(house, SECTIONS["facts"])[-1]
    text = changed(text, house, entry, entry.values | {"value": ["No.", ""]}).text
    assert (
        parse_house(text, CASA).facts == house.facts | {"dogs": {"": "No."}} and "# ask\n" in text
    )


def test_a_switch_of_language_is_no_new_notice_but_an_edit_in_either_is(owner):
    state, wish = Progress(), Wish.of(Terms(FRIDAY, time(19), 2, "Ruiz"))

    def do(language, rule, value):
        def work(uow):
            try:
                return rule(Conversation(uow, "one", "", "web", state, language=language), value)
            except PolicyError as refusal:
                return refusal.reason

        return owner.book.write("guest", work)

    first = do("en", reservations.start_booking, wish).revision
    owner.change("notices", MENU[0] + "[^<]*", say=[MENU[0], "Cuesta 55."])
    assert do("es", reservations.confirm_booking, first) is Reason.NEW_NOTICE
    booking = do("en", reservations.confirm_booking, first + 1).booking
    shown = words(owner.get(f"/stand/bookings/{booking.id}"))
    assert f"Agreed to: {MENU[0]} / Cuesta 55." in shown and "No yes on record" not in shown


def test_the_book_follows_when_a_translation_is_put_first_by_hand(owner, file):
    add(owner.book, area="patio")
    renamed = TEXT.replace('"patio"', '{ es = "terraza", en = "patio" }')
    file.write_text(renamed, encoding="utf-8")
    owner.change("rules", days_ahead="31")
    assert booked(owner.book)[0].area == "terraza"
    assert [item.kind for item in rows(owner.book, INBOX)] == ["area_renamed"]


def test_a_topic_keeps_its_spanish_name_when_english_comes_first(owner):
    owner.change("languages", languages="es en")
    owner.change("links", "gift shop", name="tiendita", topics=["gift shop", ""])
    owner.change("languages", languages="en es")
    heard = [called(owner.house, "tiendita", language) for language in ("en", "es")]
    assert heard == ["gift shop", "tiendita"]


def test_a_question_about_an_area_is_answered_before_any_hours(owner):
    def asked(day=None):
        with owner.book.read() as uow:
            return facts.answer(Call(uow, "call", "", "phone"), "patio", day, None).split(". ")

    (answer,) = asked()
    assert answer.startswith("Our patio seating is open")
    answer, hours = asked("Friday")
    assert answer.startswith("Our patio seating is open") and "dinner from 5 PM" in hours
    (answer,) = asked("Monday")
    assert "closed" in answer and "open" not in answer


def test_the_review_counts_the_guests_whose_language_is_being_turned_off(owner):
    def review():
        return owner.open("languages").send(languages="en").words

    add(owner.book)
    assert "is the language of" not in review()
    booking = add(owner.book, name="Ana Ruiz")
    owner.book.write("stand", lambda uow: give(uow, booking, "es"))
    assert "Spanish is the language of 1 booking to come. Any texts" in review()
