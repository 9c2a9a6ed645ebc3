"""Whatever is said, hearing gives a value or a question; and it hears whatever Penny says."""

import re
from contextlib import suppress
from datetime import date, datetime, timedelta

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from pennyhost.house.rules import minute_of
from pennyhost.house.spellings import WEEKDAYS
from pennyhost.house.values import CODE_ALPHABET, CODE_LENGTH, Window
from pennyhost.speech.codes import hear_code, say_code
from pennyhost.speech.hearing import (
    DINNER,
    LONGEST_PHRASE,
    ReadBack,
    Unclear,
    hear_answer,
    hear_date,
    hear_party,
    hear_time,
    hear_when,
)
from pennyhost.speech.names import hear_name, name_key, surname_matches
from pennyhost.speech.numbers import hear_number
from pennyhost.speech.saying import say_day, say_time

seeded = settings(derandomize=True, deadline=None, max_examples=200, database=None)

VOCABULARY = """
    0 1 2 5 7 10 12 24 29 31 60 99 730 2027 9999 00 0000 7:30 0:00 24:00 7.5 3/4 2/30 0/0 9999-12-31
    0001-01-01 1st 5th 0th 31st twenty hundred oh a an the of at in on to and or no not sorry - + ,
    am pm noon midnight half quarter past before after between from now today tonight tomorrow this
    next last friday sunday february may week weeks month year days hours minutes weekend christmas
    easter lunch morning night early late whenever asap me my wife kids couple dozen people with
    including double plus later earlier same any more less under spelled j as
"""
words = st.lists(st.sampled_from(re.findall(r"\S+", VOCABULARY)), max_size=6).map(" ".join)
phrases = words | words | st.text(max_size=30)
nows = st.datetimes(datetime(2024, 1, 1), datetime(2040, 1, 1))
codes = st.text(CODE_ALPHABET, min_size=CODE_LENGTH, max_size=CODE_LENGTH)


@seeded
@given(phrases, nows)
def test_any_words_give_a_value_or_a_question(text, now):
    with suppress(Unclear):
        assert type(hear_date(text, now)) is date
    with suppress(Unclear):
        assert hear_time(text, now).second == 0
    with suppress(Unclear):
        assert hear_party(text, current=2) > 0
    with suppress(Unclear):
        assert set(hear_code(text)) <= set(CODE_ALPHABET)
    with suppress(Unclear):
        assert re.fullmatch(r"\+\d+", hear_number(text, "US", None))
    assert not surname_matches(text, "Chidi Okafor")
    assert not surname_matches("", text)
    assert bool(hear_name(text)) == bool(text.split())
    assert name_key(name_key(text)) == name_key(text)


@seeded
@given(phrases, phrases, nows)
def test_no_words_around_a_refusal_make_it_a_yes(before, after, now):
    read_back = ReadBack("booking", now.date(), now.time(), 2, "Chidi Okafor", now.date())
    assert not hear_answer(f"yes {before}. That's wrong. {after} yes", read_back=read_back)


@seeded
@given(st.none() | phrases, st.none() | phrases, nows, st.sampled_from([DINNER, DINNER[:1], ()]))
def test_hear_when_never_raises_nor_both_answers_and_asks(date_words, time_words, now, seatings):
    in_hand = {"day": now.date(), "window": Window.at(now.time())} if now.day % 2 else {}
    when = hear_when(date_words, time_words, now, seatings=lambda _: seatings, **in_hand)
    assert not (when.day and when.day_doubt)
    assert not (when.window and when.time_doubt)
    if window := when.window:
        start = minute_of(window.earliest)
        aim, end = ((minute_of(t) - start) % 1440 for t in (window.aim, window.latest))
        assert aim <= end


@seeded
@given(nows, st.integers(0, 360), st.times(), codes)
def test_what_penny_says_is_heard(now, days_ahead, moment, code):
    day, moment = now.date() + timedelta(days_ahead), moment.replace(second=0, microsecond=0)
    assert hear_date(say_day(day), now) == hear_date(day.isoformat(), now) == day
    assert hear_time(say_time(moment), now) == moment
    assert hear_code(say_code(code)) == hear_code(code.lower()) == code


@seeded
@given(nows, st.sampled_from(WEEKDAYS), st.sampled_from(["{}", "next {}", "{} the 20th"]))
def test_either_choice_in_a_question_is_heard_without_doubt(now, weekday, form):
    try:
        hear_date(form.format(weekday), now)
    except Unclear as doubt:
        first, second = doubt.question.removeprefix("Do you mean ").split(", or ")
        assert hear_date(first, now) < hear_date(second, now)
        if first.startswith("this"):
            assert {hear_date(half, now) for half in first.split(",")} == {hear_date(first, now)}
            assert hear_date(second.removeprefix(weekday), now) == hear_date(second, now)


def test_an_over_long_phrase_is_refused_though_it_would_parse():
    assert hear_party("four".ljust(LONGEST_PHRASE)) == 4
    with pytest.raises(Unclear):
        hear_party("four".ljust(LONGEST_PHRASE + 1))
