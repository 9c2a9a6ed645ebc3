"""The page's HTML and headers. Its style and script are inside it, so it is one request."""

import secrets
from base64 import b64encode
from datetime import date, time
from functools import lru_cache, partial
from hashlib import sha256
from pathlib import Path
from typing import Any

from babel.dates import format_date, format_time
from jinja2 import Environment, FileSystemLoader
from starlette.responses import HTMLResponse, Response

from pennyhost.book.refusals import PolicyError, Reason
from pennyhost.book.web.visitor import Visitor
from pennyhost.bookingpage.form import LONGEST, Form, link
from pennyhost.bookingpage.language import in_address
from pennyhost.house.calendar import is_small_hours, locate
from pennyhost.house.phones import e164, national
from pennyhost.house.rules import House
from pennyhost.speech.catalogue import say
from pennyhost.speech.house_names import called
from pennyhost.speech.po_files import template

HERE = Path(__file__).parent
STYLE, SCRIPT = ((HERE / "static" / name).read_text("utf-8") for name in ("page.css", "page.js"))
PATHS = {"times": "", "booking": "/my", "lead": "/party"}  # where that is not the template's name
TYPED_IN = ("details", "wait", "lead", "find")
_TEMPLATES = Environment(
    loader=FileSystemLoader(HERE / "templates"),
    autoescape=True,
    auto_reload=False,
    trim_blocks=True,
    lstrip_blocks=True,
)


def draw(
    guest: Visitor, form: Form, page: str, refusal: PolicyError | None = None, **values: Any
) -> Response:
    uow, language = guest.uow, guest.language
    reason = refusal and refusal.reason
    values |= {
        "form": form,
        "visit": form.visit or secrets.token_urlsafe(16),
        "now": uow.instant,
        "tonight": uow.tonight,
        "texting": uow.settings.texting,
        "longest": LONGEST,
        "say": guest.say,
        "why": lambda refusal: _why(guest, refusal),
        "refusal": None if reason is Reason.CODE_SENT else refusal,
        "asks_code": form.code or form.texted or reason is Reason.CODE_SENT,
        "here": partial(form.url, PATHS.get(page, f"/{page}"), at=form.at, after=form.after),
        "is_typed_in": page in TYPED_IN,
        "called": lambda name: called(uow.house, name, language),
        "code": "" if reason in (Reason.CODE_SENT, Reason.WRONG_CODE) else form.code,
        "number": national(form.phone, uow.house.country),
        "dated": lambda day, pattern: _dated(day, pattern, language),
        "clock": lambda at: _clock(at, language),
        "time_at": lambda instant: locate(uow.house, instant)[1],
        "is_late": lambda at: is_small_hours(uow.house, at),
    }
    status = 422 if values["refusal"] or values.get("mistakes") else 200
    return HTMLResponse(_html(uow.house, page, language, **values), status)


def problem(house: House, language: str, message: str, status: int) -> Response:
    """Needs no book."""
    return HTMLResponse(_problem(house, language, message), status)


@lru_cache(maxsize=8)
def headers(house: House) -> dict[str, str]:
    style, script = (b64encode(sha256(text.encode()).digest()).decode() for text in (STYLE, SCRIPT))
    framers = " ".join(house.web.embed_in if house.web else ()) or "'none'"
    return {
        "Content-Security-Policy": (
            f"default-src 'none'; style-src 'sha256-{style}'; script-src 'sha256-{script}'; "
            f"img-src data:; form-action 'self'; base-uri 'none'; frame-ancestors {framers}"
        ),
        # Back shows the page as it was, with the same visit, and no shared cache may keep it.
        "Cache-Control": "private, no-cache",
        "Vary": "Accept-Language",
        "Referrer-Policy": "no-referrer",
        "X-Content-Type-Options": "nosniff",
    }


def _why(guest: Visitor, refusal: PolicyError) -> str:
    values = dict(refusal.values)
    if name := values.get("name"):  # of an area or a service
        values["name"] = called(guest.uow.house, name, guest.language)
    try:
        return guest.say(f"page.no.{refusal.reason.name.lower()}", **values)
    except LookupError:  # one that no page of ours leads to
        return guest.say("page.no.other")


@lru_cache(maxsize=16)
def _problem(house: House, language: str, message: str) -> str:
    return _html(house, "problem", language, say=partial(say, language=language), message=message)


def _html(house: House, page: str, language: str, **values: Any) -> str:
    dial = house.web and house.web.phone and e164(house.web.phone, house.country)
    values |= {"style": STYLE, "script": SCRIPT, "dial": dial, "language": language}
    values |= {"link": partial(link, lang=in_address(house, language)), "own_name": _own_name}
    return _TEMPLATES.get_template(f"{page}.html").render(house=house, **values)


def _own_name(language: str) -> str:
    return say("page.language", language)


@lru_cache(maxsize=4096)
def _dated(day: date, pattern: str, language: str) -> str:
    return format_date(day, template(pattern, language), language)


@lru_cache(maxsize=4096)
def _clock(moment: time, language: str) -> str:
    """With its minutes even on the hour, so that a column of times lines up."""
    pattern, locale = (template(one, language) for one in ("format.written_time", "format.locale"))
    return format_time(moment, pattern, locale=locale)
