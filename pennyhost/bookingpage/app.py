"""The booking page, at /book. It is open to strangers, and callers always come first.

One request is worked on at a time, off the event loop. While others wait, each is followed by a
rest, so a flood gets only a part of the processor and one place in the writer's queue.
"""

import asyncio
import time
from collections import Counter
from random import uniform
from urllib.parse import parse_qsl

from starlette.concurrency import run_in_threadpool
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import PlainTextResponse, RedirectResponse, Response
from starlette.routing import Route

from pennyhost.book import languages
from pennyhost.book.unit_of_work import Book
from pennyhost.bookingpage import drawing, language
from pennyhost.bookingpage.form import UnreadableError
from pennyhost.bookingpage.pages import PAGES, Asked, answer
from pennyhost.server.log import log_failure
from pennyhost.server.request_checks import client_address, read_body

LARGEST_FORM = 64_000
MOST_FIELDS = 40
WAITING_EACH, WAITING_IN_ALL = 4, 64
REST = 4  # times as long as the work took
TURNED_AWAY_AFTER_SECONDS = 1  # or so. Otherwise a flood would come straight back, all together


def booking_routes(book: Book) -> list[Route]:
    turn, waiting = asyncio.Lock(), Counter[str]()

    async def serve(request: Request) -> Response:
        house = book.settings.house
        if not house.web:
            return PlainTextResponse("Not Found", 404)
        liked = language.of_browser(house, request.headers.get("accept-language", ""))
        spoken = languages.spoken(house, request.query_params.get("lang", ""), liked)
        try:
            response = await in_turn(request, await _fields(request), liked)
            response = response or drawing.problem(house, spoken, "page.problem.busy", 429)
        except (UnreadableError, HTTPException):
            response = drawing.problem(house, spoken, "page.problem.unreadable", 400)
        except Exception as error:
            log_failure("The booking page", error)
            response = drawing.problem(house, spoken, "page.problem.failed", 503)
        response.headers.update(drawing.headers(house))
        return response

    async def in_turn(request: Request, fields: dict[str, str], liked: str) -> Response | None:
        """None if too many are waiting."""
        nonlocal waiting
        address, page = client_address(request), PAGES[request.scope["path"]]
        if waiting[address] >= WAITING_EACH or waiting.total() >= WAITING_IN_ALL:
            await asyncio.sleep(TURNED_AWAY_AFTER_SECONDS * uniform(0.5, 1.5))
            return None
        waiting[address] += 1
        try:
            async with turn:
                began, posted = time.monotonic(), request.method == "POST"
                try:
                    asked = Asked(fields, address, posted, liked)
                    return await run_in_threadpool(answer, book, page, asked)
                finally:
                    if waiting.total() > 1:
                        await asyncio.sleep(min(REST * (time.monotonic() - began), 1))
        finally:
            waiting -= Counter([address])

    return [
        Route("/book/", _without_slash),
        *(
            Route(path, serve, methods=["GET", "POST"] if page.act else ["GET"])
            for path, page in PAGES.items()
        ),
    ]


async def _without_slash(request: Request) -> Response:
    return RedirectResponse(f"/book?{request.url.query}".removesuffix("?"))


async def _fields(request: Request) -> dict[str, str]:
    sent = request.scope["query_string"]
    if request.method == "POST":
        # Or another site could have its own visitors book, each from an address of their own.
        if request.headers.get("sec-fetch-site", "none") not in ("same-origin", "none"):
            raise UnreadableError
        sent += b"&" + await read_body(request, LARGEST_FORM)
    try:
        return dict(parse_qsl(sent.decode(), keep_blank_values=True, max_num_fields=MOST_FIELDS))
    except ValueError:
        raise UnreadableError from None
