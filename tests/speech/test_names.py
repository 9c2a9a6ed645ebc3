import unicodedata

import pytest

from pennyhost.speech.names import name_key, surname_matches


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
        ("Amy Smith-Jones", "Smith Jones|Smith-Jones|Smyth Jones"),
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
        ("Mary Ann Smith", "Ann|Mary Ann"),
        ("Juan de la Cruz", "de|la|de la|Juan|Juan de la"),
        ("James Park III", "III|the third|James|James III"),
        ("James Park, Jr.", "Jr|Junior|James"),
        ("James Park Senior", "Senior|James"),
        ("John Senior", "John"),
        ("the Okafor party", "the|party|the party"),
        ("Okafor, party of 6", "6|party of 6|party"),
        ("Amy Smith-Jones", "Smith|Jones"),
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


def test_name_key_folds_case_accents_and_spacing():
    assert name_key("  José   O’Neil-Núñez, Jr. ") == "jose oneil nunez jr"
