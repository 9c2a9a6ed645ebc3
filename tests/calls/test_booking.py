"""Booking by phone, over HTTP. Each call ends by asserting on the book."""

from tests.restaurant import OKAFOR, booked


def test_one_sentence_and_a_yes_book_a_table(line):
    call = line.platform.dial()
    held = call.use("start_booking", **OKAFOR)
    print(held.body)
    print(call.use("confirm_booking", revision=1).body)
    call.hang_up("x")
    assert booked(line.book)
