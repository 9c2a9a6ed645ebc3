import pytest

from pennyhost.speech.hearing import Unclear, hear_party

CLEAR = {
    1: "just me|only myself|I'm dining alone|it's just me, thanks|one guest"
    "|a single person|me alone|one adult, me|only me, I'm eating alone",
    2: "a couple|the two of us|both of us|my wife and I|me plus one|me and a friend|a pair"
    "|I'm coming with my sister-in-law|me & my best friend|a two top|me and one other person"
    "|two, my wife and I|Just for two. My Mom and myself|two my wife and I|two, husband and wife"
    "|two little sister and me|two adults, my wife and I|two guests, me and my son"
    "|my wife and I would like a table",
    3: "we're three|I'll be with two friends|two adults and a baby|me, my mom, and my dad"
    "|myself and two more|my husband, our daughter and me|two adults and a 5 year old"
    "|me and my wife and her mother|me and another couple|me and both my parents"
    "|three, my parents and me|3 my 2 kids and me|me and two of my friends",
    4: "4|four|I need a table for four|a family of four|four including me|3, no sorry, 4"
    "|four people, two adults and two kids|2 adults 2 kids|four in total|we will be 4|4 seats"
    "|four of us, one is a child|two adults and two kids, so four|we are a group of four people"
    "|3 people, actually make it 4 people|4, me included|I have a party of 4|2 + 2|4 people total"
    "|two kids, my wife and I|me, my wife, two kids|two adults, one child and one baby"
    "|2 men 2 women|my parents, my wife and I|two of us and another couple"
    "|two adults, a baby and me|I need it for 4 people|four of us, I believe|4. Two couples!"
    "|I think we'll be four|my party has 4 people|there will only be four uh people",
    6: "half a dozen|three couples|six, two of them are kids|4 people and 2 children",
    8: "dinner for eight, nothing fancy|eight if you can fit us in|eight, we're celebrating",
    21: "twenty-one",
    24: "two dozen",
    40: "forty people",
}
UNCLEAR = (
    "|0|zero|-2|2.5|4-5|four or five|4 to 6|4 5|a few|a lot of us|me and my kids"
    "|me and some friends"
    "|my wife|my wife and two kids|two more|plus one"
    "|two people, two kids|two adults and maybe a child|two friends and my wife"
    "|me and my family of four|not four|four, no|at least 4|more than 6"
    "|4 with 2 kids|five people, two adults and two kids|two including three kids|2 tables|4 at 7"
    "|two adults and a child, no, two children|me and my dog|4 and|four, maybe five|the 4th|7:30"
    "|me and the three of us|a couple more|two tables of four|4 maybe 5 adults"
    # Sizes that may be on top of a party already named.
    "|another couple|one more couple|two other couples|an extra person|with another couple"
    "|I'm bringing two more|two new people|two kids|a baby|one less|another two"
    # Counts that may be of the people listed beside them.
    "|three, my wife and I|three, friends and me|my wife and I, two adults"
    "|me and my two kids, a boy and a girl|four adults, two men and two women"
    "|a couple, my wife and I"
    "|3 friends and I need a table for 4|I have two kids|a table at 7|up to 6"
    "|me and the group and my wife|two will be joining|four won't be there"
    "|4 are coming and 2 might come|we are coming with my mom|table number 4"
    "|we're celebrating 40|eight if you can't|two for dinner and four for lunch"
    # A size and a time, run together.
    "|2730|table for 2730|1730 people"
)


@pytest.mark.parametrize(
    ("text", "size"), [(text, size) for size, texts in CLEAR.items() for text in texts.split("|")]
)
def test_clear_parties(text, size):
    assert hear_party(text) == size


@pytest.mark.parametrize("text", UNCLEAR.split("|"))
def test_unclear_parties_are_asked(text):
    with pytest.raises(Unclear):
        hear_party(text)


@pytest.mark.parametrize(
    ("size", "texts"),
    [
        (2, "two fewer|two of us can't come|minus two|me plus one"),
        (3, "one less|one person dropped out|my wife can't make it|myself and two more"),
        (4, "the same number"),
        (5, "one more|plus one|another person|an extra guest is joining us"),
        (6, "two more|add two|another couple|we're bringing two more people|make it six"),
    ],
)
def test_a_party_may_grow_or_shrink(size, texts):
    assert {hear_party(text, current=4) for text in texts.split("|")} == {size}


@pytest.mark.parametrize(
    "text",
    ["four less", "not two more", "two more tables", "a couple more", "one more and one less"],
)
def test_an_unclear_change_is_asked(text):
    with pytest.raises(Unclear):
        hear_party(text, current=4)
