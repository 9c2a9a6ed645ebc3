import pytest

from pennyhost.speech.hearing import is_filler

FILLERS = (
    "|-|...|?|null|NULL|None|'none'|undefined|unknown|Unknown.|N/A|n/a|N.A.|NA|NaN|nan|nil|TBD"
    "|not provided|Not specified|not_provided|NOT_GIVEN|not yet known|none given|no name|No date"
    "|name not provided|Unknown Caller|unspecified|unchanged|no change|same|same as before|string"
    "|<name>|[Name]|{name}|{{ caller_name }}|${name}|(not provided)|the caller's name|your_name"
    "|Guest|customer|Caller|(none)|[]|{}|not applicable|I don't know|no name given|same name"
)
VALUES = (
    "Nan|Na|Nil|Li Na|Nan Goldin|Nils|Noone|Nunn|Day|Doris Day|Blank|Christopher Null|Ann Guest"
    "|Sam|No|Ng|O|X|李|0|4|7 PM|any time|today|now|this number|same number|no nuts|hours"
    "|Maria (vegan)|none of us eat pork|phone|phone number|reservation|name is Ida|Nan Day"
)


@pytest.mark.parametrize("text", FILLERS.split("|"))
def test_a_word_for_nothing_is_a_filler(text):
    assert is_filler(text)


@pytest.mark.parametrize("text", VALUES.split("|"))
def test_a_name_or_a_value_is_not(text):
    assert not is_filler(text)
