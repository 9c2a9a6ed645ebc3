import pytest

from pennyhost.house.phones import e164, national


@pytest.mark.parametrize(
    ("text", "country", "number"),
    [
        ("+15555550101", "US", "+15555550101"),
        (" (555) 555-0101 ", "US", "+15555550101"),
        ("1.555.555.0101", "US", "+15555550101"),
        ("020 7946 0958", "GB", "+442079460958"),
        ("+44 20 7946 0958", "US", "+442079460958"),
    ],
)
def test_a_whole_number(text, country, number):
    assert e164(text, country) == number


@pytest.mark.parametrize(
    "text",
    [
        *("", "anonymous", "555-0101", "1-800-FLOWERS", "sip:+15555550101@example.com"),
        *("5555550101 x12", "+1555555010199", "5555550101" + " " * 100, "0000000000"),
    ],
)
def test_what_is_no_number(text):
    assert e164(text, "US") is None


def test_display():
    assert national("+12125550100", "US") == "(212) 555-0100"
    assert national("+442079460958", "US") == "+44 20 7946 0958"
    assert national("", "US") == ""
