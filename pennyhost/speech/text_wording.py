"""The wording of texts. Each one to a guest names the restaurant and says how to opt out."""

import re
from collections.abc import Iterable
from datetime import date

from anyascii import anyascii

from pennyhost.house.rules import House
from pennyhost.speech.saying import say_day

LONGEST_QUOTE = 500
# One character outside the GSM alphabet cuts a segment from 160 characters to 70.
_NOT_GSM = re.compile(r"[^ -Z_a-z£¥èéùìòÇØøÅåÆæßÉÄÖÑÜäöñüà¡¿]")

STOPPED = "You will get no more texts from us. Reply START to get them again."
STOPPED_NOT_CANCELLED = (
    "Texts are stopped. Any table you have is still booked: to cancel it, "
    "reply CANCEL and your code, or call us. Reply START for texts again."
)
STOPPED_AND_CLOSED = (
    "Texts are stopped. Sorry, we are closed at the time of your booking: "
    "please call us. Reply START for texts again."
)
STARTED = "Texts are on again. Reply HELP for help."
HELP = (
    "Reply CONFIRM or CANCEL and your booking's code, or call us. "
    "Other texts go to our staff. Msg and data rates may apply."
)
MISSED = (
    "Nothing was done. That code matches nothing for this number, "
    "or too many wrong codes were sent. Please call us."
)
PASSED = "Nothing was done: that booking has already begun or passed. Please call us."
NOTED = "Thanks, our staff will read this. No booking was changed. If it is urgent, call us."
TOO_MANY = "That is too many texts, so this one was not read. Please call us."
GONE = "Sorry, that table could not be booked. Please call us."
DECLINED = "Thanks for telling us. You are off the waitlist."
SETTLED = "Nothing was done: that offer has ended. If you have booked since, call us to change it."
LAST_TODAY = "We can send no more texts today, so call us for any news."
# For staff, under the guest's own words.
BARE_CANCEL = "(With no code, this stopped their texts and cancelled nothing. Ring them to ask.)"
WORDED_STOP = "(Penny took this as a request for no more texts, and changed nothing else.)"


def about_booking(news: str, code: str | None, table: str) -> str:
    return f"{news}: {table}. Code {code}."


def closed_for(code: str | None, table: str) -> str:
    return f"Sorry, we are closed and can't give you {table} (code {code}). Please call to rebook."


def closed_while_waiting(day: date) -> str:
    return f"Sorry, we are closed on {say_day(day)}, so we have no table for you that day."


def reminder(code: str | None, table: str) -> str:
    return f"Reminder: {table}. Reply CONFIRM {code} or CANCEL {code}."


def codes(bookings: Iterable[tuple[str | None, str, bool]]) -> str:
    """Each booking is its code, its table, and whether the house is closed for it."""
    return " ".join(
        closed_for(code, table) if closed else f"Code {code}: {table}."
        for code, table, closed in bookings
    )


def offer(code: str, table: str, minutes: int) -> str:
    return f"We are holding {table} for {minutes} minutes. Reply YES {code} to book."


def offer_needs_code(code: str | None) -> str:
    return f"Nothing is booked yet. To book the table, reply YES {code}."


def for_staff(kind: str, name: str, phone: str, body: str) -> str:
    if len(body) > LONGEST_QUOTE:
        body = f"{body[:LONGEST_QUOTE]}... (the rest is in the inbox)"
    who = ", ".join(filter(None, (name, phone)))
    if kind in ("message", "lead"):
        return f"Penny took a {kind} from {who}: {body}"
    return f"Ring back {who}: {body}"


def gathered_for_staff(count: int) -> str:
    return f"Penny has {count} new or corrected messages for you, in the host stand's inbox."


def limit_reached(per_day: int) -> str:
    return (
        f"Penny has sent {per_day:,} texts in 24 hours, which is the limit (texts.per_day in the "
        "house file). Guests get no more for now. Those who miss news are listed in the inbox."
    )


def to_guest(house: House, news: str) -> str:
    return f"{from_house(house, news)} Reply STOP to opt out."


def from_house(house: House, news: str) -> str:
    """Braces are not in the GSM alphabet either, so no name can start a SWML variable."""
    name = _NOT_GSM.sub(lambda found: anyascii(found[0]), house.name)
    return f"{_NOT_GSM.sub('', name).strip()}: {news}"
