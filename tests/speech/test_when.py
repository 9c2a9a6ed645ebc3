from datetime import date, datetime, time

import pytest

from pennyhost.house.values import Window
from pennyhost.speech.hearing import When, hear_when

NOW = datetime(2027, 3, 3, 15)  # a Wednesday
TODAY, THURSDAY, FRIDAY, SATURDAY, SUNDAY, MONDAY = (date(2027, 3, day) for day in range(3, 9))


def every_half_hour(first, last):
    return [
        time(half // 2 % 24, half % 2 * 30) for half in range(int(first * 2), int(last * 2) + 1)
    ]


DINNER = every_half_hour(17, 21.5)
LUNCH = every_half_hour(11.5, 14)
WEEK = {
    FRIDAY: LUNCH + DINNER,
    SATURDAY: every_half_hour(17, 25),
    SUNDAY: every_half_hour(8, 13) + DINNER,
    MONDAY: [],
    None: LUNCH + DINNER,
}


def hear(date_words, time_words=None, now=NOW, **more):
    return hear_when(date_words, time_words, now, seatings=lambda d: WEEK.get(d, DINNER), **more)


def at(text):
    return Window.at(time.fromisoformat(text))


@pytest.mark.parametrize(
    ("date_words", "time_words", "day", "moment"),
    [
        ("tomorrow at eight", None, THURSDAY, "20:00"),
        (None, "tomorrow at eight", THURSDAY, "20:00"),
        ("tomorrow at eight", "8 PM", THURSDAY, "20:00"),
        ("tomorrow at 11", "11 AM", THURSDAY, "11:00"),
        ("in an hour", "", TODAY, "16:00"),
        ("today", "in an hour", TODAY, "16:00"),
        ("Friday", "one", FRIDAY, "13:00"),
        ("Saturday", "one", SATURDAY, "01:00"),
        ("Monday", "one", MONDAY, "13:00"),
        ("Friday", "11:30", FRIDAY, "11:30"),
        ("Sunday morning", "nine", SUNDAY, "09:00"),
        ("Sunday night", "nine", SUNDAY, "21:00"),
        ("Friday lunch", "12:30", FRIDAY, "12:30"),
        ("Friday between 6 and 8", "7", FRIDAY, "19:00"),
        ("tonight", "11", TODAY, "23:00"),
        ("tonight", "1 PM", TODAY, "13:00"),
        ("Friday at 12:30 AM", None, FRIDAY, "00:30"),
        ("March 19", "Friday at 8", date(2027, 3, 19), "20:00"),
        ("Friday at 7, no, Saturday", None, SATURDAY, "19:00"),
        ("Friday at 7, no, 8", None, FRIDAY, "20:00"),
        ("Sunday at 9 am, no, 8", None, SUNDAY, "08:00"),
        ("7 pm", None, None, "19:00"),
        ("friday 07:30", None, FRIDAY, "19:30"),
        ("5 march 07:00 p.m.", None, FRIDAY, "19:00"),
        ("march 5 1930", None, FRIDAY, "19:30"),
        ("saturday 1030", None, SATURDAY, "22:30"),
        ("Friday", "01:30", FRIDAY, "13:30"),
        ("Saturday", "01:00", SATURDAY, "01:00"),
    ],
)
def test_a_day_and_an_exact_time(date_words, time_words, day, moment):
    assert hear(date_words, time_words) == When(day, at(moment))


@pytest.mark.parametrize(
    ("words", "earliest", "latest", "aim"),
    [
        ("between 6 and 7", "18:00", "19:00", "18:30"),
        ("from 11 to 1", "11:00", "13:00", "12:00"),
        ("6:30-7:30pm", "18:30", "19:30", "19:00"),
        ("between 4 and 11pm", "16:00", "23:00", "19:30"),
        ("from 12 to 9 pm", "12:00", "21:00", "16:30"),
        ("2 or 11 pm", "14:00", "23:00", "18:30"),
        ("8 or 7", "19:00", "20:00", "19:30"),
        ("after 8", "20:00", "21:30", "20:00"),
        ("no earlier than 8", "20:00", "21:30", "20:00"),
        ("before 7", "11:30", "19:00", "18:30"),
        ("dinner before 7", "17:00", "19:00", "18:30"),
        ("lunch", "11:30", "14:00", "12:30"),
        ("early", "17:00", "18:30", "17:00"),
        ("a late lunch", "13:15", "14:00", "13:45"),
        ("late", "20:00", "21:30", "20:45"),
        ("not too late", "17:00", "20:00", "19:00"),
        ("between 5pm and closing", "17:00", "21:30", "17:00"),
        ("the last seating", "11:30", "21:30", "21:30"),
    ],
)
def test_a_range_or_a_vague_time_is_a_window(words, earliest, latest, aim):
    window = Window(*map(time.fromisoformat, (earliest, latest, aim)))
    assert hear("Friday", words) == When(FRIDAY, window)
    assert hear(f"Friday {words}") == When(FRIDAY, window)


def test_nothing_said_is_no_doubt():
    assert hear(None, " ") == When()


def test_tonight_alone_gives_only_a_day():
    assert hear("tonight") == hear(None, "tonight") == When(TODAY)


def test_as_soon_as_possible_is_the_next_seating_today():
    when = hear(None, "as soon as possible", now=datetime(2027, 3, 3, 18, 10))
    assert when == When(TODAY, Window(time(18, 30), time(21, 30), time(18, 30)))


def test_the_draft_day_reads_a_bare_hour():
    assert hear(None, "one", day=SATURDAY) == When(None, at("01:00"))


IN_HAND = {"day": date(2027, 3, 12), "window": at("19:00")}  # a Friday


@pytest.mark.parametrize(
    ("day", "texts"),
    [
        (5, "a week earlier|the Friday before"),
        (11, "the day before|the previous day|the night before, please"),
        (12, "the same day"),
        (13, "the next day|the day after that|the Saturday after|Saturday, the day after"),
        (19, "push it back a week|a week later|the week after|the following Friday"),
    ],
)
def test_a_day_may_lean_on_the_one_in_hand(day, texts):
    for words in texts.split("|"):
        assert hear(words, **IN_HAND) == When(date(2027, 3, day)), words
        assert hear(words).day_doubt, words


@pytest.mark.parametrize(
    ("earliest", "latest", "aim", "texts"),
    [
        ("19:00", "19:00", "19:00", "same time|the same time, please"),
        ("19:30", "19:30", "19:30", "half an hour later|can we push it 30 minutes later"),
        ("20:00", "20:00", "20:00", "push it back an hour|could you delay it by an hour"),
        ("19:30", "21:30", "19:30", "can we push it back a bit"),
        ("18:00", "18:00", "18:00", "an hour earlier|an hour earlier, so six"),
        ("19:30", "21:30", "19:30", "later|a bit later|do you have anything later than that"),
        ("17:00", "18:30", "18:30", "earlier|something a little earlier"),
    ],
)
def test_a_time_may_lean_on_the_one_in_hand(earliest, latest, aim, texts):
    window = Window(*map(time.fromisoformat, (earliest, latest, aim)))
    for words in texts.split("|"):
        assert hear(None, words, **IN_HAND) == When(None, window), words
        assert hear(None, words).time_doubt, words


def test_later_is_past_the_whole_range_unless_nothing_is():
    def later(words, day=FRIDAY):
        return hear(None, "later", day=day, window=hear(None, words, day=day).window).window

    assert later("between 6 and 7").earliest == later("any time").earliest == time(19, 30)
    assert later("9:30") == Window(time(21, 45), time(22), time(21, 45))
    assert later("11:30 pm", SATURDAY) == Window(time(0), time(1), time(0))


def test_same_time_next_week_is_heard_only_where_it_has_one_reading():
    words = "same time next week"
    assert hear(words, day=FRIDAY, window=at("19:00")) == When(date(2027, 3, 12), at("19:00"))
    assert hear(words, **IN_HAND).day_doubt


@pytest.mark.parametrize(
    "words",
    [
        *("no later", "not any later", "ten later", "8, no, later", "an hour later at 9"),
        *("twelve hours later", "Sunday, no, the day after", "Monday, a day later", "two weeks"),
        *("move it up half an hour", "move it back an hour", "push it back an hour earlier"),
        *("any Saturday in April", "any day next week", "any day but Friday"),
    ],
)
def test_leaning_words_with_two_readings_are_asked(words):
    when = hear(words, **IN_HAND)
    assert (when.day, when.window, when.step) == (None, None, 0)
    assert when.day_doubt or when.time_doubt


@pytest.mark.parametrize(
    ("words", "in_hand", "day", "step"),
    [
        ("any Saturday", None, SATURDAY, 7),
        ("next free Saturday", None, SATURDAY, 7),
        ("the next Saturday you have", FRIDAY, SATURDAY, 7),
        ("the next Saturday you have", SATURDAY, date(2027, 3, 13), 7),
        ("any day", None, TODAY, 1),
        ("your next opening", None, TODAY, 1),
        ("your next opening", FRIDAY, FRIDAY, 1),
        ("your next opening on Friday", None, FRIDAY, 0),
    ],
)
def test_an_open_day_is_the_first_to_try(words, in_hand, day, step):
    assert hear(words, "7", day=in_hand) == When(day, at("19:00"), step=step)


def test_the_next_opening_is_not_bound_by_what_is_left_of_today():
    when = hear("your next opening", now=datetime(2027, 3, 3, 21, 10))
    assert when == When(TODAY, Window(time(11, 30), time(21, 30), time(11, 30)), step=1)


@pytest.mark.parametrize("words", ["any time", "whenever", "what do you have", "what times"])
def test_any_time_is_the_whole_day_and_says_so(words):
    whole_day = When(FRIDAY, Window(time(11, 30), time(21, 30), time(19)), any_time=True)
    assert hear("Friday", words) == hear(f"{words} on Friday") == whole_day
    assert not hear("Friday", f"{words} after 8").any_time


def test_talk_around_a_value_is_passed_over_unless_it_may_deny_it():
    harmless = (
        "{} will work|I'm hoping {}|{} sounds like a good time|could you fit us in {}, please"
        "|how does {} sound|I need it for {}, I said|{} for my wife's birthday"
    )
    doubtful = "{} won't work|I work {}|I have to work {}|{} is too late|anything but {}|{} my time"
    for form in harmless.split("|"):
        assert hear(form.format("Friday"), form.format("7pm")) == When(FRIDAY, at("19:00")), form
    for form in doubtful.split("|"):
        when = hear(form.format("Friday"), form.format("7pm"))
        assert (when.day, when.window) == (None, None), form
    assert hear("7 is good Friday").day_doubt


def test_an_hour_served_twice_is_asked_until_the_first_has_passed():
    assert hear("Sunday", "nine") == When(SUNDAY, time_doubt="Do you mean 9 AM or 9 PM?")
    assert hear("today", "nine", now=datetime(2027, 3, 7, 12)).window == at("21:00")


@pytest.mark.parametrize("words", ["seven thirty", "7:30", "07:30"])
@pytest.mark.parametrize(
    ("seatings", "heard"),
    [
        (DINNER, When(window=at("19:30"))),
        (every_half_hour(7, 11), When(window=at("07:30"))),
        (every_half_hour(7, 11) + DINNER, When(time_doubt="Do you mean 7:30 AM or 7:30 PM?")),
        (LUNCH, When(time_doubt="Do you mean 7:30 AM or 7:30 PM?")),
    ],
)
def test_seven_thirty_is_a_morning_only_where_it_is_served(words, seatings, heard):
    assert hear_when(None, words, NOW, seatings=lambda _: seatings) == heard
    assert hear_when(None, "19:30", NOW, seatings=lambda _: seatings).window == at("19:30")


def test_a_range_that_the_platform_took_for_minutes_is_still_a_range():
    assert hear("Friday", "06:54 p.m.") == hear("Friday", "six to seven pm")


@pytest.mark.parametrize("words", ["march 2730", "march 1730", "3 15 27"])
def test_numbers_run_together_give_neither_day_nor_time(words):
    when = hear(words)
    assert (when.day, when.window) == (None, None)
    assert when.day_doubt


def test_the_day_turns_when_the_house_says():
    now, all_night = datetime(2027, 3, 7, 4, 30), every_half_hour(22, 29.5)

    def heard(words):
        return hear_when(
            None, words, now, seatings=lambda _: all_night, tonight=SATURDAY, daybreak=5 * 60 + 31
        )

    assert heard("in an hour") == When(SATURDAY, at("05:30"))
    assert heard("today at 5:30 AM") == When(SATURDAY, at("05:30"))
    assert heard("after 4").window == Window(time(4), time(5, 30), time(4))
    assert heard("the last seating").window.aim == time(5, 30)


def test_an_hour_from_a_night_that_is_over_is_not_the_next_night():
    when = hear(None, "in an hour", datetime(2027, 3, 6, 0, 5), tonight=SATURDAY)
    assert when == When(time_doubt="What time would you like?")


def test_a_window_may_run_past_midnight():
    assert hear("Saturday", "after 11").window == Window(time(23), time(1), time(23))


@pytest.mark.parametrize(
    ("date_words", "time_words"),
    [
        ("Friday", "banana"),
        ("Friday at 8", "7 PM"),
        ("Friday morning", "7 PM"),
        ("Friday", "7" * 5000),
        ("Friday", "please"),
        ("Friday lunch", "dinner"),
    ],
)
def test_a_clear_day_survives_a_doubtful_time(date_words, time_words):
    when = hear(date_words, time_words)
    assert (when.day, when.window, when.day_doubt) == (FRIDAY, None, None)
    assert when.time_doubt


@pytest.mark.parametrize(
    ("date_words", "time_words"),
    [
        ("next Friday at 7", None),
        ("banana", "7"),
        ("not Friday night", "7 PM"),
        ("Friday", "tomorrow at 7"),
        ("Friday or Saturday at 7", None),
        ("please", "7"),
    ],
)
def test_a_clear_time_survives_a_doubtful_day(date_words, time_words):
    when = hear(date_words, time_words)
    assert (when.day, when.window, when.time_doubt) == (None, at("19:00"), None)
    assert when.day_doubt


def test_a_late_service_keeps_its_day_past_midnight():
    before, after = datetime(2027, 3, 6, 23, 50), datetime(2027, 3, 7, 0, 15)
    assert hear(None, "in 30 minutes", before, tonight=SATURDAY) == When(SATURDAY, at("00:20"))
    assert hear(None, "in 30 minutes", after, tonight=SATURDAY) == When(SATURDAY, at("00:45"))
    assert hear("tonight", "one", after, tonight=SATURDAY) == When(SATURDAY, at("01:00"))
    assert hear("today", "1 AM", after, tonight=SATURDAY) == When(SATURDAY, at("01:00"))
    assert hear("today", "in 30 minutes", after, tonight=SATURDAY) == When(SATURDAY, at("00:45"))
    assert hear("today", "7 PM", after, tonight=SATURDAY) == When(SUNDAY, at("19:00"))
    doubt = hear("tomorrow", None, after, tonight=SATURDAY).day_doubt
    assert doubt == "Do you mean Sunday, March 7, or Monday, March 8?"
