from pathlib import Path

import httpx
import pytest

from pennyhost.book.staff.overrides import StaffError
from pennyhost.book.texts import opt_outs
from pennyhost.rehearsal.platform import Platform, PlatformError
from pennyhost.speech.keywords import read_command
from tests.restaurant import CALLER, another_number, book_by_phone, booked
from tests.stand.visits import do
from tests.texting.guests import book_with_text, inbox, said, text


@pytest.mark.parametrize(
    ("words", "command"),
    [
        (" s t o p ", ("stop", "")),
        ("Stop!🛑", ("stop", "")),
        ("un-stop", ("start", "")),
        ("Help?", ("help", "")),
        ("cancel k7q p4m", ("cancel", "K7QP4M")),
        ("K7QP4M yes", ("yes", "K7QP4M")),
        ("confirm ABC123", ("yes", "ABC123")),
        ("Hi, please cancel my reservation K7QP4M. Thanks", ("cancel", "K7QP4M")),
        ("Yes confirm code K7QP4M", ("yes", "K7QP4M")),
        ("Yes please", ("yes", "")),
        ("Cancel my table please", ("", "")),
        ("cancel K7QP4M and book Saturday", ("", "")),
        ("cancel Friday", ("", "")),
        ("don't cancel K7QP4M", ("", "")),
        ("can we stop by at 6", ("", "")),
    ],
)
def test_commands(words, command):
    assert read_command(words)[:2] == command


def test_cancelling_sends_only_the_reply(line, fake, send):
    code = book_with_text(line)
    send()
    assert said(text(line, f"confirm {code}")) == "confirmed"
    assert said(text(line, f"cancel {code.lower()}")) == "cancelled"
    send()
    assert not booked(line.book) and len(fake.texts) == 1


def test_staff_see_a_text_beside_its_senders_booking(line):
    book_by_phone(line, CALLER)
    text(line, "Ten minutes late, sorry")
    assert [item.booking_id for item in inbox(line, "text")] == [booked(line.book)[0].id]


def test_a_yes_with_no_code_is_always_told_that_it_needs_one(line):
    replies = [text(line, words) for words in ("Thanks!", "CONFIRM", "Yes please")]
    assert list(map(said, replies)) == ["noted", "needs_code", "needs_code"]


def test_a_guest_who_writes_again_is_answered_and_told_how_to_cancel(line):
    _, code = book_by_phone(line, CALLER)
    text(line, "Yes")
    for words in ("Running late", "Actually we can't make it, cancel my table"):
        reply = text(line, words)
        assert "To cancel one, reply CANCEL and its code." in reply and code not in reply
    assert len(booked(line.book)) == 1


@pytest.mark.parametrize("keyword", ["CONFIRM", "CANCEL"])
def test_a_bare_keyword_leaves_the_inbox_once_its_code_follows(line, keyword):
    _, code = book_by_phone(line, CALLER)
    _, later = book_by_phone(line, CALLER, date="Saturday")
    for words in (keyword, "Is there parking?", f"{keyword} {later}"):
        text(line, words)
    assert len(inbox(line, "text")) == 2
    text(line, f"{keyword} {code}")
    assert [item.body for item in inbox(line, "text")] == ["Is there parking?"]


def test_misses_are_alike_and_limited(line, clock):
    _, code = book_by_phone(line, CALLER)
    replies = {text(line, f"CANCEL {code}", another_number())}
    replies |= {text(line, f"CANCEL AAAAA{n}") for n in range(5)} | {text(line, f"CANCEL {code}")}
    assert len(replies) == 1 and booked(line.book)
    clock.advance(hours=1)
    assert said(text(line, f"CANCEL {code}")) == "cancelled"


def test_a_past_booking_stays(line, clock):
    _, code = book_by_phone(line, CALLER)
    clock.advance(days=3)
    assert said(text(line, f"CANCEL {code}")) == "passed" and booked(line.book)


def test_bare_cancel_stops_texts_and_keeps_the_table(line, fake, send):
    book_with_text(line)
    assert said(text(line, "Cancel")) == "stopped_not_cancelled"
    send()
    [booking], [item] = booked(line.book), inbox(line, "text")
    assert not fake.texts and item.booking_id == booking.id and "cancelled nothing" in item.body


@pytest.mark.parametrize(("file", "is_stop"), [("stops.txt", True), ("not_stops.txt", False)])
def test_any_plain_request_to_stop_is_a_stop(file, is_stop):
    """The phrasings are model-written and model-labelled."""
    phrasings = Path(__file__).with_name(file).read_text(encoding="utf-8").splitlines()
    assert not [words for words in phrasings if (read_command(words).verb == "stop") != is_stop]


def test_staff_read_a_stop_that_says_more(line):
    for words in ("Stop. Thank you", "Stop. Cancel my table too"):
        number = another_number()
        assert said(text(line, words, number)) == "stopped"
        assert do(line.book, opt_outs.is_stopped, number)
    assert ["Cancel my table" in item.body for item in inbox(line, "text")] == [True]


def test_staff_can_undo_their_own_opt_out_but_not_a_guests(line, fake, send):
    book_with_text(line)
    do(line.book, opt_outs.stop, "(555) 555-0101")
    send()
    do(line.book, opt_outs.resume, CALLER)
    assert not fake.texts and not do(line.book, opt_outs.is_stopped, CALLER)
    text(line, "STOP")
    with pytest.raises(StaffError, match="START"):
        do(line.book, opt_outs.resume, CALLER)


def test_a_repeat_changes_nothing(line, fake, send):
    reply = text(line, "STOP", message_id="m1")
    text(line, "START")
    assert text(line, "STOP", message_id="m1") == reply
    book_with_text(line)
    send()
    assert len(fake.texts) == 1


def test_other_texts_reach_staff_whole_and_are_never_quoted(open_texting, house_file):
    line = open_texting(**house_file(('"The Copper Pot"', '"Zoë’s Café"')))
    reply = text(line, "Hi %{message.from}", message_id="m1")
    text(line, "Hi %{message.from}", message_id="m1")
    assert reply.startswith("Zoe's Café: ") and CALLER not in reply
    text(line, None)
    assert [item.body[:9] for item in inbox(line, "text")] == ["Hi %{mess", "(A pictur"]


def test_a_flood_is_refused_but_stop_is_heard(line):
    replies = [text(line, f"hello {n}") for n in range(33)]
    assert [bool(reply) for reply in replies[:30]] == [True] * 3 + [False] * 27
    assert len(inbox(line, "text")) == 30 and said(replies[30]) == "too_many" and not replies[31]
    assert said(text(line, "STOP")) == "stopped"


def test_texts_need_the_password_and_the_signature(line):
    settings = line.settings
    assert httpx.post(f"{settings.origin}/texts", json={}, trust_env=False).status_code == 401
    with (
        Platform(settings.origin, settings.user, settings.password, "another key") as forger,
        pytest.raises(PlatformError, match="403"),
    ):
        forger.text("/texts", CALLER, "hello")
    assert not inbox(line, "text")
