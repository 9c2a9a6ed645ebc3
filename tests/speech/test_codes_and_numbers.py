import pytest

from pennyhost.house.values import CODE_ALPHABET
from pennyhost.speech.codes import hear_characters, hear_code, keyed, say_code, sounds_like
from pennyhost.speech.hearing import Unclear
from pennyhost.speech.numbers import hear_number, say_number

CALLER = "+15555550142"


@pytest.mark.parametrize(
    ("text", "code"),
    [
        ("k7q-p4m", "K7QP4M"),
        ("K 7 Q  P 4 M.", "K7QP4M"),
        ("K as in kilo, 7, Q as in Quebec, P as in papa, 4, M as in Mike", "K7QP4M"),
        ("K as in kite, seven, Q for queen, P like Peter, four, M", "K7QP4M"),
        ("kilo seven quebec papa four mike", "K7QP4M"),
        ("kay seven cue pee for em", "K7QP4M"),
        ("Um, my confirmation code is K7Q dash P4M, thanks", "K7QP4M"),
        ("A double four X-ray forty-seven", "A44X47"),
        ("triple nine, C, double D", "999CDD"),
        ("double you 3 A C D E", "W3ACDE"),
        ("double U 3 A C D", "UU3ACD"),
        ("X as in x-ray, A as in apple, A, Y, 3, 9", "XAAY39"),
        ("KAY 7Q4", "KAY7Q4"),
        ("AND 4UM", "AND4UM"),
        ("K 7 Q P 4 and M", "K7QP4M"),
        ("K 7 and P 4 M", "K7NP4M"),
        ("the 7 Q P 4 and", "D7QP4N"),
    ],
)
def test_codes_as_people_say_them(text, code):
    assert hear_code(text) == code


@pytest.mark.parametrize(
    "text",
    [
        *("", "K7QP4", "K7QP4MM", "K7QP40", "I don't have it", "kay 7 q 4", "K7QP4M double"),
        *("T as in Peter, 7, Q, P, 4, M", "not K7QP4M", "K" * 5000),
        *("K and 7 Q and 4 M", "the code is K 7 Q P 4", "and " * 50),
    ],
)
def test_what_cannot_be_a_code_is_asked_again(text):
    with pytest.raises(Unclear):
        hear_code(text)


def test_a_code_is_said_one_character_at_a_time():
    assert say_code("K7QP4M") == "K, 7, Q, P, 4, M"


def test_a_code_said_with_words_is_heard_back():
    assert say_code("K7", with_words=True) == "K as in kite, 7"
    for character in CODE_ALPHABET:
        said = say_code(character * 6, with_words=True)
        assert ("as in" in said, hear_code(said)) == (character.isalpha(), character * 6)


def test_one_misheard_character_sounds_like_the_code():
    alike = ["K7QP4M", "K 7 Q T 4 M", "kay seven cue pee four and", "K7QB4M", "eight 7 Q P 4 M"]
    unlike = ["K7QT4N", "K7QB4N", "K7QX4M", "K9QP4M", "K7QP4", "K7QP4MM", "", "K" * 5000]
    assert [text for text in alike + unlike if sounds_like(text, "K7QP4M")] == alike


def test_a_code_may_be_keyed():
    right = ["577746", "577746#", "5 7 7 7 4 6 #"]
    wrong = ["577745", "57774", "5777460", "K7QP4M", "", "#", "5" * 5000]
    assert [digits for digits in right + wrong if keyed(digits, "K7QP4M")] == right


@pytest.mark.parametrize(
    ("text", "characters"),
    [
        ("res-48213-b", "RES48213B"),
        ("my confirmation number is RES 48213", "RES48213"),
        ("oh, it's twelve thirty-four oh five", "123405"),
        ("B as in boy, O, double 1, zed, 5", "BO11Z5"),
    ],
)
def test_another_systems_number_may_hold_any_character(text, characters):
    assert hear_characters(text) == characters


@pytest.mark.parametrize("text", ["", "12345", "I don't have it", "not 123456", "1" * 5000])
def test_what_is_no_such_number_is_asked_again(text):
    with pytest.raises(Unclear):
        hear_characters(text)


@pytest.mark.parametrize(
    ("text", "number"),
    [
        ("(415) 555-0123", "+14155550123"),
        ("415.555.0123", "+14155550123"),
        ("four one five, five five five, oh one two three", "+14155550123"),
        ("area code four fifteen, triple five, zero one twenty-three", "+14155550123"),
        ("call me back at 1 415 double five five 0123 please", "+14155550123"),
        ("my number is 415 555 0123", "+14155550123"),
        ("one eight hundred five five five oh one double oh", "+18005550100"),
        ("plus four four, two oh, seven nine four six, oh nine five eight", "+442079460958"),
        ("+44 20 7946 0958", "+442079460958"),
        ("this number", CALLER),
        ("Just use this one, thanks", CALLER),
        ("the number I'm calling from", CALLER),
        ("the same number is fine", CALLER),
    ],
)
def test_numbers_as_people_say_them(text, number):
    assert hear_number(text, "US", CALLER) == number


@pytest.mark.parametrize(
    "text",
    ["", "555 0123", "not this number", "my office", "415 555 0123 extension 4", "1" * 5000],
)
def test_what_is_no_whole_number_is_asked_again(text):
    with pytest.raises(Unclear):
        hear_number(text, "US", CALLER)


def test_this_number_needs_a_caller_id():
    with pytest.raises(Unclear, match="can't see the number"):
        hear_number("this number", "US", None)


@pytest.mark.parametrize(
    ("number", "country", "said"),
    [
        ("+14155550123", "US", "4 1 5, 5 5 5, 0 1 2 3"),
        ("+442079460958", "GB", "0 2 0, 7 9 4 6, 0 9 5 8"),
        ("+442079460958", "US", "plus 4 4, 2 0, 7 9 4 6, 0 9 5 8"),
    ],
)
def test_a_number_is_said_in_groups_and_heard_back(number, country, said):
    assert say_number(number, country) == said
    assert hear_number(said, country, None) == number
