import pytest

from tests.restaurant import book_by_phone


@pytest.mark.parametrize(
    ("first", "last", "asked", "said"),
    [
        ("03:00", "09:00", "3:30 AM", "at 3:30 AM."),
        ("22:00", "04:30", "4:30 AM", "at 4:30 AM that night."),
    ],
)
def test_that_night_follows_the_houses_own_day(open_line, house_file, first, last, asked, said):
    line = open_line(**house_file(('"17:00"', f'"{first}"'), ('"20:30"', f'"{last}"')))
    call, _ = book_by_phone(line, time=asked)
    assert f"Friday, March 5 {said}" in call.heard[-1]
