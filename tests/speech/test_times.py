from datetime import datetime, time
from zoneinfo import ZoneInfo

import pytest

from pennyhost.speech.hearing import Unclear, hear_time

NOW = datetime(2027, 3, 3, 15)

CLEAR = {
    "19:00": "7 PM|7p.m.|7p|seven o'clock|sevenish|7-ish|1900|nineteen hundred hours|7 sharp"
    "|dinner at 7|seven or so|in four hours|Friday at seven|next Friday at 7|six, no, seven"
    "|7 am, sorry, pm|maybe around seven if possible|7 o'clock p.m.",
    "19:30": "19:30|19:30:00|7:30 PM|seven thirty|730|7.30|half past seven|half seven|7 30 pm"
    "|nineteen thirty|19h30|half an hour after 7|7:30 on the 5th|in 4 and a half hours"
    "|seven-thirty|07:30|07:30 p.m.|07:30 ish",
    "20:00": "my wife prefers 8|8 if you can fit us in|we hope to sit down at 8|is 8 still free"
    "|8 suits us nicely|8 is good for everyone|8 is what we had in mind",
    "19:15": "a 07:15",
    "22:30": "1030|10:30 p.m.",
    "19:05": "seven oh five|five past seven|7:05",
    "19:40": "twenty to eight|20 minutes before 8 pm",
    "19:45": "a quarter of eight|quarter till eight|fifteen to eight",
    "19:50": "ten to eight",
    "19:55": "five to eight",
    "18:00": "6 pm on April 2nd|April 2nd at 6|tomorrow 6",
    "12:00": "noon|12 noon|twelve|12 o'clock midday|lunch at 12",
    "12:45": "quarter to one",
    "11:45": "quarter to 12 pm|quarter to noon",
    "11:00": "11 am|eleven in the morning|brunch at 11",
    "23:00": "11 tonight|eleven at night",
    "00:00": "midnight|12 am|12 tonight|00:00",
    "01:00": "one in the morning|1 at night",
    "07:30": "0730|07:30:00|07:30 a.m.|oh seven thirty|7:30 in the a.m.",
    "15:30": "in half an hour|thirty minutes from now|in a half hour",
    "15:45": "in three quarters of an hour",
    "16:30": "in an hour and a half|in 1 hour 30 minutes|in 1.5 hours|in ninety minutes",
}
UNCLEAR = (
    "|25:00|7:60|14 am|7 am tonight|lunch at 8|between 6 and 7|6 to 7|6-7pm|7 or 8|five to seven"
    "|after 8|before 7|by 7|8 or later|early|lunch|tonight|tomorrow|not 7|anything but 7|7, no"
    "|7 pm Eastern|an hour later|half an hour earlier|7 8|quarter past|pm|in a few minutes|-7"
    "|for 2 people|for two hours|the second one|between six twenty and seven"
    "|I have dinner at 6|my wife wants 7, I want 8|8 works for nobody"
    "|just after 7|7 pm latest|10:30 to 11|2730|table for 2730|table for 1730|21030|between six 37"
)


@pytest.mark.parametrize(
    ("text", "moment"), [(text, at) for at, texts in CLEAR.items() for text in texts.split("|")]
)
def test_clear_times(text, moment):
    assert hear_time(text, NOW) == time.fromisoformat(moment)


@pytest.mark.parametrize("text", UNCLEAR.split("|"))
def test_unclear_times_are_asked(text):
    with pytest.raises(Unclear):
        hear_time(text, NOW)


def test_a_two_way_hour_gives_the_choice():
    with pytest.raises(Unclear, match=r"Do you mean 11:30 AM or 11:30 PM\?"):
        hear_time("eleven thirty", NOW)


def test_a_delay_counts_real_minutes_when_the_clocks_change():
    now = datetime(2027, 3, 14, 1, 30, tzinfo=ZoneInfo("America/New_York"))
    assert hear_time("in an hour", now) == time(3, 30)
