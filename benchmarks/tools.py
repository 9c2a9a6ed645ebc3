"""Times every tool over HTTP, on two books and in two languages: python -m benchmarks.tools"""

import asyncio
import random
from collections import defaultdict
from contextlib import aclosing, suppress
from datetime import time

import click
from babel.dates import format_date

from benchmarks.books import LARGE, NUMBERS, SATURDAY, SMALL, copy_of, opened, settings_in
from benchmarks.callers import Caller, CallFailed
from benchmarks.floor import party_size
from benchmarks.markdown import print_columns, spread
from benchmarks.servers import serve_penny, wait_for_backup
from pennyhost.house.calendar import seatings
from pennyhost.speech.saying import say_time
from tests.fake_signalwire import FakeSignalWire

LANGUAGES = {"en": "English", "es": "Spanish"}
THIS_NUMBER = {"en": "this number", "es": "este número"}


def wish(size, at, language):
    """A table on the Saturday, in a caller's words."""
    day, at = format_date(SATURDAY, "long", language), say_time(at, language)
    return {"party_size": size, "date": day, "time": at, "name": "Rivera"}


async def play(caller, said, language, seconds, *, waits):
    """One call that uses every tool, and leaves the night's tables as they were."""

    async def use(tool, expected="", /, **arguments):
        caller.seconds, event = 0, None
        with suppress(CallFailed):  # which is also what a reply with no event raises
            event = await caller.use(tool, expected, **arguments)
        seconds[f"`{tool}`"].append(caller.seconds)
        return event

    caller.seconds = 0
    await caller.dial(next(NUMBERS))
    seconds["Fetching the SWML"].append(caller.seconds)
    await use("start_booking", language=language, **said)
    await use("house_info", topic="hours")
    await use("keep_reservation")
    offer = await use("find_tables", "options_offered", **said)
    assert offer, said
    if waits:
        await use("join_waitlist")
    if held := offer["options"] and await use("hold_table", "table_held", option=1):
        booked = await use("confirm_booking", "booking_confirmed", revision=held["revision"])
        await use("add_note", note="a high chair")
        await use("save_contact", number=THIS_NUMBER[language])
        await use("send_confirmation_text")
        await use("text_link", topic="menu")
        await use("manage_booking")
        await use("text_my_code")
        await use("verify_reservation", confirmation_code=booked["code"], last_name="Rivera")
        await use("running_late", minutes=5)
        await use("change_reservation", time=say_time(time(19), language))
        staged = await use("request_cancel", "cancel_staged")
        assert await use("confirm_cancel", "reservation_cancelled", revision=staged["revision"])
    await use("request_human")
    assert await use("save_message", "message_taken", name="Rivera", body="Please ring me.")
    await use("finish")
    await use("hangup_hook")


async def time_tools(port, house, language, calls):
    rng, seconds = random.Random(3), defaultdict(list)
    async with aclosing(Caller(port)) as caller:
        for number in range(calls):
            said = wish(
                party_size(house, rng), rng.choice(seatings(house, SATURDAY)).time, language
            )
            await play(caller, said, language, seconds, waits=number % 10 == 0)
    return {name: spread(each) for name, each in seconds.items()}


def measure(size, language, calls):
    with copy_of(size) as folder, FakeSignalWire() as rest:
        with opened(folder) as book:
            house = book.settings.house
        with serve_penny(folder, **settings_in(folder), **rest.settings) as server:
            wait_for_backup(folder)
            return asyncio.run(time_tools(server.port, house, language, calls))


@click.command(help=__doc__)
@click.option("--calls", type=click.IntRange(20), default=150, show_default=True)
def main(calls):
    columns = {
        f"{size.name}, {name}": measure(size, language, calls)
        for size in (SMALL, LARGE)
        for language, name in LANGUAGES.items()
    }
    print_columns("Median ms (99th percentile)", columns)


if __name__ == "__main__":
    main()
