import unicodedata

import pytest

from pennyhost.speech.names import (
    corrected_name,
    hear_name,
    name_key,
    surname_is_near,
    surname_matches,
)


def pairs(text):
    return [pair.split("/") for pair in text.split()]


@pytest.mark.parametrize(
    ("booked", "answers"),
    [
        ("Maria Rivera", "Rivera|rivera.|Maria Rivera|Mrs. Rivera|it's Rivera|Mary Rivera"),
        ("Maria Rivera", "R I V E R A|R-I-V-E-R-A|R, I, V, E, R, A|Rivera, R I V E R A"),
        ("Maria Rivera", "my last name is Rivera|under Rivera, please|Maria R. Rivera"),
        (
            "Maria Rivera",
            "R as in Romeo, I, V as in van, E, R, A|romeo india victor echo romeo alpha",
        ),
        ("Okafor", "Okafor|Chidi Okafor|the Okafor party"),
        ("the Okafor party", "Okafor"),
        ("Okafor, party of 6", "Okafor"),
        ("Ada Okafor (birthday)", "Okafor"),
        ("Juan de la Cruz", "de la Cruz|Delacruz|Cruz|Juan de la Cruz|D E L A C R U Z"),
        ("Rivera, Maria", "Rivera|Maria Rivera|Rivera, Maria"),
        ("James Park III", "Park|Park III|Park the third|James Park|P A R K"),
        ("James Park, Jr.", "Park|Park Junior|Park Jr"),
        ("Dr. Anne Bell, Ph.D.", "Bell|B E double L|Belle"),
        ("Ana Núñez", "Nunez|NÚÑEZ|" + unicodedata.normalize("NFD", "Núñez")),
        ("Jörg Müller", "Muller|Mueller|Müller"),
        ("Sean O’Brien", "O'Brien|OBrien|O Brien|O apostrophe B R I E N"),
        ("Amy Smith-Jones", "Smith Jones|Smith-Jones|Smyth Jones|Smith|Jones|Amy Smith"),
        ("María García López", "García|López|García López|María García|Maria Lopez"),
        ("García López, María", "García|López"),
        ("Juan García de la Cruz", "García|Cruz"),
        ("Maria", "Maria|Maria Lopez|it's Maria García López"),
        ("Ida Voss", "Foss, V O S S|it's under Voss, V as in Victor"),
        ("Minh Le", "Le|L E"),
        ("Kim Do", "Do"),
        ("Priya Dev", "D E V"),
        ("Tom Kay", "Kay|K A Y"),
        ("John Senior", "John Senior"),
        ("Иван Петров", "Петров|Petrov"),
        ("王伟", "王|Wang|王伟"),
        ("田中 太郎", "田中"),
        ("Table 12", "Table 12"),
    ],
)
def test_a_rightful_guest_gets_in(booked, answers):
    assert [heard for heard in answers.split("|") if not surname_matches(heard, booked)] == []


@pytest.mark.parametrize(
    ("booked", "answers"),
    [
        ("Maria Rivera", "| |.|Maria|R|Riv|Rivers|Rivero|Ribera|Mrs|M A R I A|Rivera Smith"),
        ("Maria Rivera", "Smith Jones Rivera|Smith or Rivera|" + "Rivera " * 40),
        ("Rivera, Maria", "Maria"),
        ("María García López", "María|García Smith|Smith Jones García|Smith or García"),
        ("Mary Ann Lee Smith", "Mary|Ann"),
        ("Smith, Mary Ann", "Ann|Mary Ann"),
        ("Mr and Mrs Smith", "and|Mrs"),
        ("Maria", "Lopez|Ana or Maria|Maria or Ana|Ana Eva Maria|Maria Ana Eva Ida"),
        ("Juan de la Cruz", "de|la|de la|Juan|Juan de la"),
        ("James Park III", "III|the third|James|James III"),
        ("James Park, Jr.", "Jr|Junior|James"),
        ("James Park Senior", "Senior|James"),
        ("John Senior", "John"),
        ("the Okafor party", "the|party|the party"),
        ("Okafor, party of 6", "6|party of 6|party"),
        ("Mary-Jane Al-Hassan", "Mary|Jane|Al"),
        ("Sean O'Brien", "O|Brien"),
        ("Ann Donald", "Mac Donald"),
        ("Maria R.", "R|Maria"),
        ("王伟", "伟|Wei"),
        ("", "|Rivera"),
        ("???", "???|"),
    ],
)
def test_nobody_else_does(booked, answers):
    assert [heard for heard in answers.split("|") if surname_matches(heard, booked)] == []


HOMOPHONES = """
    Cole/Coal Cole/Kohl Smith/Smyth Smith/Smythe Lee/Li Lee/Leigh Reed/Reid Reed/Read Green/Greene
    Brown/Browne Clark/Clarke Meyer/Myer Meyer/Meier Stewart/Stuart Knight/Night Wright/Right
    Wright/Write Gray/Grey Phillips/Philips Thompson/Thomson MacDonald/McDonald Cohen/Coen
    Gonzalez/Gonzales Peterson/Petersen Stevens/Stephens Schmidt/Schmitt Kelly/Kelley Taylor/Tailor
    Hughes/Hews Young/Yung Moore/More Bailey/Bayley Burke/Berk Hart/Heart Wood/Would Nguyen/Win
    Allen/Allan Payne/Pain Cook/Cooke Lynn/Lin Fisher/Fischer Carr/Karr Wolf/Wolfe
    Hale/Hail Steele/Steel Price/Pryce Lowe/Low Rowe/Roe Fox/Foxx Marks/Marx Wu/Woo Webb/Web
    Mann/Man Scott/Scot White/Whyte Bell/Belle Day/Daye Pierce/Pearce Reese/Reece Khan/Kahn
    Singh/Sing Haddad/Hadad
"""
NEAR_MISSES = """
    Cole/Kelly Cole/Call Cole/Coll Cole/Cool Park/Burke Park/Parks Park/Parker Park/Bark Park/Pork
    Hall/Hill Hall/Hull Hall/Hale Chen/Chan Chen/Chin Chen/Shen Miller/Muller Kim/Kin Smith/Smit
    Smith/Schmidt Johnson/Johnston Mason/Masson Lee/Lay Lee/Lu Lee/Low Reed/Red Reed/Ride
    Wang/Wong Bell/Ball Bell/Bill Jones/Johns Jones/James Moore/Muir Young/Yang Brown/Bryan
    Gray/Gary Patel/Patil Garcia/Gracia Davis/Davies Martin/Morton Rice/Rose
    Perez/Pierce Tyler/Tiller Simmons/Simons Berg/Burge Key/Kay Mays/Mace Cho/Chow Bear/Beer
"""


@pytest.mark.parametrize(("one", "other"), pairs(HOMOPHONES))
def test_homophones_pass(one, other):
    assert surname_matches(one, f"Pat {other}")
    assert surname_matches(other, f"Pat {one}")


@pytest.mark.parametrize(("one", "other"), pairs(NEAR_MISSES))
def test_similar_names_do_not(one, other):
    assert not surname_matches(one, f"Pat {other}")
    assert not surname_matches(other, f"Pat {one}")


@pytest.mark.parametrize(
    ("booked", "near", "far"),
    [
        ("Ken Tanaka", "Tanaka|Tenaka|Ken Tenaka", "Ken|Takeda|Smith Jones Tenaka|"),
        ("Eva Johansson", "Joe Hanson|Johanson", "Hanson|Jackson"),
        ("Christopher Li", "Lee", "Christopher|Christopher Wu|Lu"),
    ],
)
def test_a_near_surname_is_a_letter_or_two_off(booked, near, far):
    answers = f"{near}|{far}".split("|")
    assert [heard for heard in answers if surname_is_near(heard, booked)] == near.split("|")


@pytest.mark.parametrize(
    ("name", "answers"),
    [
        ("Jones", "It's under Jones, J O N E S|J-O-N-E-S|Jones, J as in John|Jones (J O N E S)"),
        ("Jones", "yeah, it's Jones, that's J O N E S, thanks|put it under the name of Jones"),
        ("Jones", "Jones, J as in John, O, N, E, S|Joans, juliet oscar november echo sierra"),
        ("Ida Voss", "Ida Voss please|my name is Ida Foss, V O S S|Ida Voss.|Ida, V O S S"),
        ("Ida Voss", "Ida, I D A, Voss, V O S S.|Ida, last name spelled V O double S"),
        ("Ida Voss", "first name Ida, last name Voss|Ida Boss, B as in Victor, O, S, S"),
        ("Maria Garcia", "Maria, G A R C I A|Maria Garsha, G A R C I A"),
        ("John Johnson", "John, J O H N S O N"),
        ("Niamh Kelly", "Neve Kelly, spelled N I A M H"),
        ("Sean O'Brien", "Sean O'Brian, O apostrophe B R I E N"),
        ("Ana Núñez", "Ana Núñez, N U N E Z"),
        ("Juan de la Cruz", "Juan de la Cruz, D E L A C R U Z"),
        ("Kowalski", "Kowalski, K O W"),
        (
            "Catherine",
            "Catherine with a C|Katherine with a C, not a K|Catherine, with a C as in cat",
        ),
        ("Smyth", "Smith with a Y|Smyth with a Y, please|Smith with a Y, S M Y T H"),
        ("Anne Smyth", "Ann with an E, Smith with a Y"),
        ("Katherine Baker", "Katherine Baker with a C"),  # two places fit, so neither is changed
        ("Philip", "Philip with one L|Philip, no E"),
        ("Li", "Lee, L I"),
        ("Wolf", "Wolfe, W O L F"),
    ],
)
def test_a_name_is_cleaned_and_its_spelling_wins(name, answers):
    assert {hear_name(text) for text in answers.split("|")} == {name}


def test_no_part_of_a_real_name_is_lost():
    names = (
        "J R R Tolkien|J. R. R. Tolkien|George R R Martin|Maria R.|Smith, J. R.|Malcolm X|A J"
        "|Oh Sandra|Um, Ji-won|Im Soo|Victor Lima|Dee Jay Kay|Cengiz Under|Under|Please|Stacey Dash"
        "|Al A J|James Park, Jr.|María García y López|Mary-Jo O'Neil|王伟"
    )
    assert "|".join(map(hear_name, names.split("|"))) == names


def test_name_key_folds_case_accents_and_spacing():
    assert name_key("  José   O’Neil-Núñez, Jr. ") == "jose oneil nunez jr"


def test_a_hint_alone_mends_the_name_already_given():
    assert corrected_name("Katherine Bell", "No, with a C") == "Catherine Bell"


def test_several_hints_mend_one_name():
    assert hear_name("Kathrine with a C and one R, and a Y") == "Cathryne"
