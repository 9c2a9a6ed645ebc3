from datetime import date, datetime

import pytest

from pennyhost.speech.hearing import Unclear, hear_date

NOW = datetime(2027, 3, 3, 15)  # a Wednesday

CLEAR = {
    "2027-03-03": "today|later today|tonight at 8|this very evening|in 45 minutes"
    "|the 3rd|right now",
    "2027-03-04": "tmrw|tomorrow night|tomorrow at eight|tomorrow, Thursday|in a day|Thursday",
    "2027-03-05": "2027-03-05|2027-03-05T19:30:00|Friday, March 5|this Friday|Fri. 5 Mar|3/5"
    "|3-5-27|the day after tomorrow|March fifth, twenty twenty-seven|Friday 5|this coming Friday"
    "|how about Friday?|Friday would be great|Friday after 7|the first Friday in March"
    "|this Friday, the 5th|Friday at 11|Thursday, no wait, Friday|in a couple of days"
    "|Friday - 7pm|March 5 7:30 pm|7 pm March 5|Friday the 5th at 7|we'd like to come on Friday",
    "2027-03-06": "Saturday night after 8|March 5, no, 6|in 3 days on Saturday"
    "|Saturday this weekend|March 5th, sorry, the 6th|Saturday lunch",
    "2027-03-08": "next Monday|Monday next week|this Monday",
    "2027-03-10": "next Wednesday|a week from today|in one week's time|a week today|a week",
    "2027-03-12": "the 12th|Friday the 12th|next Friday the 12th|a week on Friday|Friday week"
    "|next week on Friday|two Fridays from now|Friday in a week|in 1 week and 2 days",
    "2027-03-17": "St. Patrick's Day|in a fortnight|the 17|17/3|Wednesday after next",
    "2027-03-19": "Friday the week after next|two weeks from Friday",
    "2027-03-26": "Good Friday|the last Friday of the month|the Friday before Easter",
    "2027-03-28": "Easter|Easter Sunday",
    "2027-03-31": "the last day of this month|the thirty-first",
    "2027-04-02": "6 pm on April 2nd|the 2nd|the second of next month|April 2 at 6"
    "|the 2nd of the month",
    "2027-05-09": "Mother's Day",
    "2027-11-25": "Thanksgiving",
    "2027-12-23": "two days before Christmas",
    "2028-02-14": "Valentine's Day|Feb 14",
    "2028-02-29": "February 29th",
    "2028-06-01": "June 1st next year|1 June 2028",
    "2026-01-05": "2026-01-05|January 5, 2026",
    "1999-12-31": "12/31/99",
}
UNCLEAR = (
    "|next month|next week|in June|not Friday|any day but Friday|Friday, no|Friday or|yesterday"
    "|last Friday|after Friday|by Friday|before the 12th|April 31st|2027-02-30|13/13|the 32nd"
    "|Monday this week|in a few days|the day after|around the 15th|the second one|7|7 pm"
    "|Friday, wait a second|Friday Saturday|the 5th to the 7th|Fridays|instead of Friday"
    "|any Saturday|a week later|my birthday|end of March"
    "|the fifth Friday of March|the week of March 8|Friday in April|March 19th, no, Saturday"
    "|the week after Friday the 13th of never|early next week|the next day|2 days ago|March 2027"
    "|the day after the day after tomorrow"
)


@pytest.mark.parametrize(
    ("text", "day"), [(text, day) for day, texts in CLEAR.items() for text in texts.split("|")]
)
def test_clear_days(text, day):
    assert hear_date(text, NOW) == date.fromisoformat(day)


@pytest.mark.parametrize("text", UNCLEAR.split("|"))
def test_unclear_days_are_asked(text):
    with pytest.raises(Unclear):
        hear_date(text, NOW)


@pytest.mark.parametrize(
    ("text", "question"),
    [
        ("next Friday", "Do you mean this Friday, the 5th, or Friday the 12th?"),
        ("Wednesday", "Do you mean today, or Wednesday the 10th?"),
        ("Friday the 6th", "Do you mean Friday, March 5, or Saturday, March 6?"),
        ("tomorrow, Friday", "Do you mean Thursday, March 4, or Friday, March 5?"),
        ("tonight or tomorrow", "Do you mean Wednesday, March 3, or Thursday, March 4?"),
        ("June 4th or 5th", "Do you mean Friday, June 4, or Saturday, June 5?"),
        ("this weekend", "Do you mean Saturday, March 6, or Sunday, March 7?"),
    ],
)
def test_the_question_gives_the_choice(text, question):
    with pytest.raises(Unclear) as doubt:
        hear_date(text, NOW)
    assert doubt.value.question == question


def test_a_day_of_the_month_skips_a_month_too_short_for_it():
    assert hear_date("the 30th", datetime(2027, 1, 31, 12)) == date(2027, 3, 30)


def test_figures_follow_the_country():
    assert hear_date("5/4", NOW) == date(2027, 5, 4)
    assert hear_date("5/4", NOW, day_first=True) == date(2027, 4, 5)


def test_an_american_holiday_is_not_assumed_elsewhere():
    with pytest.raises(Unclear):
        hear_date("Mother's Day", NOW, day_first=True)


@pytest.mark.parametrize("easter", ["2024-03-31", "2025-04-20", "2038-04-25", "2049-04-18"])
def test_easter_moves(easter):
    assert hear_date(f"Easter {easter[:4]}", NOW).isoformat() == easter
