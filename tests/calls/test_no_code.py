"""Most guests have no code, or can't get it across a phone line."""

from datetime import date, time

import pytest

from pennyhost.ledger.bookings import HISTORY
from tests.calls.bistro import BISTRO, HOUSE, Guest, inbox, standing, typed_in
from tests.fake_signalwire import FakeSignalWire, eventually
from tests.restaurant import CALLER, FRIDAY, NOW, booked, rows
from tests.sheets.files import load

STRANGER = "+15555550177"


@pytest.fixture
def line(open_line):
    return open_line(**BISTRO)


@pytest.fixture
def coded(monkeypatch):
    monkeypatch.setattr("pennyhost.book.codes.random_code", lambda: "K7QP4M")


def opens(line, number, code, last_name):
    guest = Guest(line, number)
    guest.says("It's my booking.", "manage_booking", confirmation_code=code, last_name=last_name)
    return guest.verified


def ask_without_proof(line, wants, name="Maria Lopez", **details):
    guest = Guest(line)
    guest.says("It's about my booking.", "manage_booking", wants=wants, **details)
    if wants == "late":
        guest.says(name, "running_late", name=name, minutes=20)
    else:
        guest.says(f"No code. It's {name}, on Friday.", "save_message", name=name, date="Friday")
    return guest.reply.body


@pytest.mark.parametrize(
    ("wants", "details"),
    [("cancel", {}), ("change", {"time": "an hour later"}), ("late", {}), ("leave_waitlist", {})],
)
def test_with_no_proof_a_request_goes_to_staff_and_reveals_nothing(line, wants, details):
    with_none = ask_without_proof(line, wants, **details)
    booking = typed_in(line, day=NOW.date() if wants == "late" else FRIDAY)
    assert ask_without_proof(line, wants, **details) == with_none
    assert "they'll see to it" in str(with_none["action"])
    assert booked(line.book) == [booking]
    assert [(item.name, item.phone) for item in inbox(line)] == [("Maria Lopez", CALLER)] * 2
    assert all("an hour later" in item.body for item in inbox(line) if details)


def test_a_late_guest_who_gives_a_name_at_once_is_done_in_one_turn(line):
    said = Guest(line).says("Lopez, ten late.", "manage_booking", wants="late", last_name="Lopez")
    assert "they'll see to it" in said and len(inbox(line)) == 1


def test_a_caller_who_is_locked_out_can_still_leave_a_request(line):
    guest = Guest(line)
    guest.says("I need to cancel.", "manage_booking", wants="cancel")
    for name in ("Bell", "Cole", "Dunn"):
        guest.says(name, "verify_reservation", confirmation_code="K7QP4M", last_name=name)
    assert "see to it" in guest.says("Tell them.", "save_message", name="Lopez", date="Friday")


def test_a_withheld_caller_is_asked_for_a_number_after_the_request_is_safe(line):
    guest = Guest(line, None)
    guest.says("I need to cancel.", "manage_booking", wants="cancel")
    assert "What number" in guest.says("Lopez.", "save_message", name="Lopez", date="Friday")
    assert [item.phone for item in inbox(line)] == [""]
    guest.says("555 555 0199", "save_message", callback="555 555 0199")
    assert [item.phone for item in inbox(line)] == ["+15555550199"]


def test_an_old_systems_number_is_a_code_and_can_be_tried_only_three_times(line):
    sheet = b"Date,Time,Party,Name,Confirmation\n2027-03-05,7 PM,4,Maria Lopez,OT-2051880\n"
    load(line.book, sheet)
    assert opens(line, STRANGER, "O T 2 0 5 1 8 8 0", "Lopez")
    assert not opens(line, STRANGER, "OT2051880", "Bell")
    guest = Guest(line)
    guest.says("It's my booking.", "manage_booking", last_name="Lopez")
    for last in "1230":
        guest.says("Try this.", "verify_reservation", confirmation_code=f"OT205188{last}")
    assert not guest.verified


@pytest.mark.usefixtures("coded")
@pytest.mark.parametrize(
    ("code", "name", "from_own", "from_another"),
    [
        ("K7QP4M", "Tanaka", True, True),
        ("K7QT4M", "Tanaka", True, False),
        ("K7QB4M", "Tanaka", True, False),
        ("577746#", "Tanaka", True, False),
        ("K7QP4M", "Tenaka", True, False),
        ("K7QT4M", "Tenaka", False, False),
        ("577746", "Tenaka", False, False),
        ("K7QT4N", "Tanaka", False, False),
    ],
)
def test_one_slip_is_forgiven_from_the_bookings_own_number(
    line, code, name, from_own, from_another
):
    typed_in(line, "Aiko Tanaka")
    assert opens(line, CALLER, code, name) == from_own
    assert opens(line, STRANGER, code, name) == opens(line, None, code, name) == from_another


@pytest.mark.usefixtures("coded")
def test_a_spelling_wins_and_a_code_is_given_again_with_words(line):
    guest = Guest(line)
    guest.asks(party_size=2, date="Friday", time="7", name="It's under Joans, J O N E S")
    guest.agrees()
    assert "K as in" in guest.says("What was that?", "say_again")
    assert booked(line.book)[0].name == "Jones"


def test_a_booking_made_on_this_call_needs_no_proof(line):
    guest = Guest(line)
    guest.asks(party_size=2, date="Friday", time="7")
    guest.agrees()
    assert "at 8 PM" in guest.says("Make it eight.", "manage_booking", wants="change", time="8")
    guest.agrees()
    assert standing(line) == [(FRIDAY, "20:00", 2)]
    guest.says("About my booking.", "manage_booking")
    guest.then("verify_reservation")
    assert guest.verified
    guest.says("And Bell's, cancel that.", "manage_booking", wants="cancel", last_name="Bell")
    assert not guest.reply.events and guest.call.step == "managing"


def test_my_other_booking_is_not_the_one_just_made(line):
    guest = Guest(line)
    guest.asks(party_size=2, date="Friday", time="7")
    guest.agrees()
    assert "code" in guest.says(
        "Now cancel my other reservation.", "manage_booking", wants="cancel"
    )
    assert not guest.reply.events


def test_a_booker_can_give_the_guests_number_and_stays_under_the_cap(line):
    guest = Guest(line)
    guest.asks(party_size=2, date="Friday", time="7")
    guest.agrees()
    guest.says("Ring her on 555 555 0199.", "save_contact", number="555 555 0199")
    [booking] = booked(line.book)
    assert booking.phone == CALLER and "5555550199" in booking.notes


@pytest.mark.parametrize("proof", ["code", "number"])
def test_a_house_may_believe_the_number_and_the_history_says_so(open_line, tmp_path, proof):
    house = tmp_path / "house.toml"
    house.write_text(HOUSE.read_text().replace("[booking]", f'[booking]\nproof = "{proof}"'))
    line = open_line(PENNY_HOUSE=str(house))
    typed_in(line)

    def tries(number, name, day):
        guest = Guest(line, number)
        guest.says("I need to cancel.", "manage_booking", wants="cancel")
        guest.says("I have no code.", "verify_reservation", last_name=name, date=day)
        return guest

    for wrong in (
        (STRANGER, "Lopez", "Friday"),
        (CALLER, "Bell", "Friday"),
        (CALLER, "Lopez", "Sat"),
    ):
        assert not tries(*wrong).verified
    guest = tries(CALLER, "Lopez", "Friday")
    assert guest.verified == (proof == "number")
    if guest.verified:
        guest.agrees()
        whats = {event.what for event in rows(line.book, HISTORY)}
        assert whats == {"booked", "cancelled", "proved by number"}


def test_what_was_said_before_the_proof_is_not_asked_again(line):
    code = typed_in(line).code
    guest = Guest(line)
    asked = guest.says(
        "Lopez, two more.", "manage_booking", last_name="Lopez", party_size="two more"
    )
    assert asked == "What's your confirmation code?"
    assert "a table for 6" in guest.says(code, "verify_reservation", confirmation_code=code)
    guest.agrees()
    assert standing(line) == [(FRIDAY, "19:00", 6)]


@pytest.mark.parametrize(
    ("words", "step"),
    [
        ("I have to cancel.", "reservation"),
        ("Could I move my booking?", "reservation"),
        ("I don't want to cancel, only to ask something.", "verified"),
    ],
)
def test_if_the_model_drops_what_they_want_code_hears_it(line, words, step):
    code, guest = typed_in(line).code, Guest(line)
    guest.says(words, "manage_booking")
    said = guest.says(code, "verify_reservation", confirmation_code=code, last_name="Lopez")
    assert guest.call.step == step
    assert ("request_cancel now" in guest.reply.prompt) == ("have to cancel" in words)
    assert ("What would you like to do?" in said) == (step == "verified")


def test_a_wish_that_is_refused_leaves_the_caller_verified(line):
    proof = {"confirmation_code": typed_in(line).code, "last_name": "Lopez"}
    guest = Guest(line)
    guest.says("Move it to Monday.", "manage_booking", date="Monday", **proof)
    assert guest.verified and "closed" in guest.reply.result
    guest.says("Tuesday, then.", "change_reservation", date="Tuesday")
    guest.agrees()
    assert standing(line) == [(date(2027, 3, 9), "19:00", 4)]


def test_a_proved_late_guest_hears_how_long_the_table_waits(line):
    code = typed_in(line, day=NOW.date(), at=time(17)).code
    proof = {"confirmation_code": code, "last_name": "Lopez"}
    said = Guest(line).says("Ten late.", "manage_booking", wants="late", minutes=10, **proof)
    assert "until 5:15 PM" in said and booked(line.book)[0].late_minutes == 10


def test_a_code_is_texted_for_a_booking_that_staff_took_until_its_table_stops_waiting(
    open_line, cleanup, clock
):
    fake = cleanup.enter_context(FakeSignalWire())
    line = open_line(**BISTRO | fake.settings)
    code = typed_in(line, "Maria", day=NOW.date()).code
    clock.advance(hours=2, minutes=48)
    guest = Guest(line)
    guest.says("About my booking.", "manage_booking")
    guest.says("I never had a code.", "text_my_code")
    eventually(lambda: code in str(fake.to(CALLER)))
    guest.says(code, "verify_reservation", confirmation_code=code, last_name="Maria Lopez")
    assert guest.verified


def test_text_me_both_texts_both(open_line, cleanup):
    fake = cleanup.enter_context(FakeSignalWire())
    guest = Guest(open_line(**BISTRO | fake.settings))
    for day in ("Friday", "Sunday"):
        guest.asks(party_size=2, date=day, time="7 PM")
        guest.agrees()
    guest.says("Text me both.", "send_confirmation_text")
    eventually(lambda: all(day in str(fake.to(CALLER)) for day in ("Friday", "Sunday")))


def test_a_whole_name_can_be_spelled_and_a_party_listed(line):
    party = "me, her, her husband and my son"
    said = Guest(line).asks(
        party_size=party, date="Friday", time="7", name="S-E-A-N, K-E-A-R-N-E-Y"
    )
    assert "a table for 4" in said and "Sean Kearney" in said


def test_no_code_spells_a_word(line, monkeypatch):
    drawn = iter(["QUEERV", "7KKK43", "K7QP4M"])
    monkeypatch.setattr("pennyhost.book.codes.random_code", lambda: next(drawn))
    assert typed_in(line).code == "K7QP4M"


def test_a_caller_hears_what_cannot_be_texted_and_where(open_line, cleanup):
    guest = Guest(open_line(**BISTRO | cleanup.enter_context(FakeSignalWire()).settings))
    guest.asks(party_size=2, date="Friday", time="7")
    guest.agrees()
    assert "can text only" in guest.says("Text my cell.", "save_contact", number="555 555 0199")
    guest.says("And directions?", "house_info", topic="parking", question="Text me where to park")
    assert "can't text that" in guest.reply.result


@pytest.mark.parametrize(
    ("words", "name"),
    [
        ("S-I-O-B-H-A-N", "Siobhan Carney"),
        ("Kearney", "Shivon Kearney"),
        ("Nguyen, N-G-U-Y-E-N, Shivon", "Shivon Nguyen"),
        ("Bell", "Bell"),
        ("Carney", "Carney"),
    ],
)
def test_a_correction_of_one_word_keeps_the_rest_of_the_name(line, words, name):
    guest = Guest(line)
    guest.asks(party_size=2, date="Friday", time="7", name="Shivon Carney")
    assert f"under the name {name}." in guest.says(words, "find_tables", name=words)


def test_an_imported_guest_moves_to_next_friday_and_hears_the_new_code(line):
    load(line.book, b"Date,Time,Party,Name,Confirmation\n2027-03-05,7 PM,4,Faye Dunn,48213377\n")
    guest, proof = Guest(line), {"confirmation_code": "48213377", "last_name": "Dunn"}
    guest.says("Next Friday instead.", "manage_booking", date="next Friday", **proof)
    assert ", ".join(booked(line.book)[0].code) in guest.agrees()
    assert standing(line) == [(date(2027, 3, 12), "19:00", 4)]
