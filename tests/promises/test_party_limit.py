"""The house's limit on a party holds even where a table could seat it."""

import pytest

from tests.restaurant import OKAFOR, book_by_phone, ring_and_verify, rows


@pytest.fixture
def line(open_line, house_file):
    return open_line(**house_file(("largest_party = 6", "largest_party = 4")))


def test_a_party_over_the_limit_is_offered_a_person_and_no_time(line):
    reply = line.platform.dial().use("start_booking", **OKAFOR | {"party_size": 5, "name": None})
    assert "request_human" in reply.prompt and "7:30" not in " ".join(reply.spoken)


def test_a_change_over_the_limit_is_offered_a_person_and_no_time(line):
    _, code = book_by_phone(line)
    reply = ring_and_verify(line, code).use("change_reservation", party_size=5, time="6 to 8")
    assert "request_human" in reply.prompt and not reply.events
    assert [row.party_size for row in rows(line.book)] == [4]
