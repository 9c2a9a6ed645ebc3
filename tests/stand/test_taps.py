"""Fingers that tap twice, replies that are slow or lost, and small screens."""

import re

import pytest
from playwright.sync_api import expect

from tests.restaurant import rows
from tests.stand.visits import add, button, settle


def statuses(line):
    return [booking.status for booking in rows(line.book)]


@pytest.fixture
def two(line, page):
    add(line.book), add(line.book, "Ben Ward")
    page.reload()


@pytest.mark.usefixtures("two")
def test_a_second_tap_does_not_seat_the_party_that_slid_under_it(line, page):
    page.clock.pause_at(page.evaluate("Date.now() / 1000") + 60)
    box = button(page, "Seat Ada Okafor").bounding_box()
    spot = box["x"] + 9, box["y"] + 9
    page.mouse.click(*spot)
    expect(button(page, "Finish Ada Okafor")).to_be_visible()
    page.clock.run_for(400)
    page.mouse.click(*spot)
    expect(page.get_by_role("status")).to_contain_text("that tap did nothing")
    expect(button(page, "Undo")).to_be_visible()
    assert statuses(line) == ["seated", "booked"]
    page.clock.run_for(500)
    page.mouse.click(*spot)
    expect(button(page, "Finish Ben Ward")).to_be_visible()


@pytest.mark.usefixtures("two")
def test_taps_made_while_a_reply_is_slow_each_act_once(line, page):
    held = []
    page.route("**/do/seat", lambda route: held.append(route), times=1)
    for name in ("Ada Okafor", "Ada Okafor", "Ben Ward"):
        button(page, f"Seat {name}").click()
    held[0].continue_()
    expect(button(page, "Finish Ben Ward")).to_be_visible()
    assert statuses(line) == ["seated", "seated"]
    expect(page.get_by_role("dialog")).to_be_hidden()


def test_booking_again_after_a_lost_reply_books_once(line, page):
    page.get_by_role("link", name="New booking").click()
    page.get_by_label("Name").fill("Ada")
    page.route("**/stand/new", lambda route: (route.fetch(), route.abort()), times=1)
    button(page, "Book").click()
    expect(page.get_by_role("status")).to_contain_text("did not answer “Book”")
    button(page, "Book").click()
    expect(page.get_by_role("status")).to_contain_text(re.compile("Code .* already gone through"))
    assert statuses(line) == ["booked"]


def test_seating_from_a_card_leaves_a_phone_where_it_was(line, page):
    for number in range(16):
        add(line.book, f"Guest {number}", 2, ("17:00", "18:30", "20:00")[number // 6])
    page.set_viewport_size({"width": 320, "height": 560})
    page.reload()
    page.get_by_role("link", name="Party of 2 Guest 2 ").click()
    before = page.evaluate("scrollY")
    button(page, "Seat").evaluate("seat => (seat.focus(), seat.click())")
    expect(button(page, "Finish Guest 2")).to_be_attached()
    settle(page)
    assert abs(page.evaluate("scrollY") - before) < 100


def test_back_closes_a_form_and_keeps_what_was_typed(line, page):
    page.goto("/stand/inbox")
    page.goto("/stand")
    page.get_by_role("link", name="New booking").click()
    page.get_by_label("Name").fill("Half typed")
    page.go_back()
    expect(page.get_by_role("dialog")).to_be_hidden()
    page.get_by_role("link", name="New booking").click()
    expect(page.get_by_label("Name")).to_have_value("Half typed")
    button(page, "Close").click()
    page.get_by_role("link", name="New booking").click()
    expect(page.get_by_label("Name")).to_have_value("")
    button(page, "Close").click()
    page.evaluate("history.back()")
    page.wait_for_url("**/inbox")


def test_a_walk_in_has_the_size_that_was_given_last(line, page):
    page.get_by_role("link", name="Walk-in", exact=True).click()
    page.get_by_label("Or a larger party").fill("9")
    page.get_by_label("4", exact=True).check()
    button(page, "Seat now").click()
    expect(page.get_by_role("status")).to_contain_text("seated")
    assert rows(line.book)[0].party_size == 4


def test_large_text_on_a_small_phone_overlaps_nothing(line, page):
    add(line.book)
    page.set_viewport_size({"width": 320, "height": 560})
    outside = """() => [...document.querySelectorAll("nav a, input, select, button, .button")]
        .filter((e) => e.getBoundingClientRect().right > Math.min(
            320, e.closest("label")?.getBoundingClientRect().right ?? 320) + 1)
        .map((e) => e.outerHTML)"""
    for path in ("", "/new", "/walk-in", "/inbox", f"/bookings/{rows(line.book)[0].id}"):
        page.goto(f"/stand{path}")
        page.evaluate("document.documentElement.style.fontSize = '200%'")
        assert page.evaluate(outside) == [], path
