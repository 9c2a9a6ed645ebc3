"""Texting's part of the server: guests' texts, delivery reports, and the chores that send."""

import asyncio
import re
from collections.abc import Callable
from functools import partial
from hmac import compare_digest
from typing import Any, TypeVar

from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import JSONResponse, Response
from starlette.routing import BaseRoute, Route

from pennyhost.book.texts import closings, deliveries, incoming, reminders
from pennyhost.book.unit_of_work import Book, UnitOfWork
from pennyhost.house.phones import e164
from pennyhost.house.values import printable
from pennyhost.ledger.outbox import OUTBOX, Text
from pennyhost.server import request_checks
from pennyhost.server.chores import Chore
from pennyhost.server.log import log_failure
from pennyhost.texting import rest
from pennyhost.texting.sender import Sender

T = TypeVar("T")
TEXTS = "/texts"
LARGEST_BODY = 64_000
NO_WORDS = "(A picture or an empty text, which Penny can't show.)"
_IDENTIFIER = re.compile(r"[ -~]{1,200}")


def text_routes(book: Book) -> list[BaseRoute]:
    settings = book.settings

    async def write(actor: str, work: Callable[[UnitOfWork], T]) -> T:
        try:
            return await asyncio.wrap_future(book.submit(actor, work))
        except Exception as error:
            log_failure(TEXTS, error)
            raise HTTPException(503, "That could not be stored.") from None

    async def receive(request: Request) -> Response:
        request_checks.check_password(request, settings)
        body = await request_checks.read_body(request, LARGEST_BODY)
        # Unlike a call, a text is signed with the credentials still in the URL.
        url = settings.webhook(
            request_checks.public_address(request, settings).removeprefix(settings.origin)
        )
        request_checks.check_signature(request, body, settings.signing_key, url)
        message_id, sender, words = _message(request_checks.as_object(request, body))
        number = e164(sender, settings.house.country)
        act = partial(incoming.receive, message_id=message_id, number=number or sender, body=words)
        reply = await write(f"text {message_id}", act)
        step: dict[str, Any] = {"reply": reply} if reply else {"receive": {}}
        return JSONResponse({"version": "1.0.0", "sections": {"main": [step]}})

    def find(key: str) -> Text | None:
        with book.read() as uow:
            return OUTBOX.get(uow.tx, int(key)) if re.fullmatch("[0-9]{1,18}", key) else None

    async def report(request: Request) -> Response:
        # SignalWire may not sign these, so each text's own secret is the proof.
        text = await asyncio.to_thread(find, request.query_params.get("text", ""))
        secret = request.query_params.get("secret", "")
        if not (text and secret and compare_digest(secret.encode(), text.secret.encode())):
            raise HTTPException(403, "The secret is missing or wrong.")
        given = request_checks.as_object(
            request, await request_checks.read_body(request, LARGEST_BODY)
        )
        if outcome := rest.outcome_of(given.get("status"), given.get("error_code")):
            await write("penny", partial(deliveries.settle, sent=text, outcome=outcome))
        return JSONResponse({"success": True})

    endpoints = {TEXTS: receive, f"{TEXTS}/": receive, rest.REPORTS: report}
    return [Route(path, endpoint, methods=["POST"]) for path, endpoint in endpoints.items()]


def text_chores(book: Book) -> list[Chore]:
    send = Sender(book).send_round
    if not book.settings.texting:
        # Texts left from when it was on must still be dropped, and staff told.
        return [Chore("texts", 60, send)]
    return [Chore("texts", 0.2, send), Chore("reminders", 5, partial(remind, book))]


def remind(book: Book) -> None:
    """Do what follows from the clock or the house file. With nothing to do, this only reads."""
    jobs = (
        (closings.reopened, closings.tell_reopened),
        (reminders.due, reminders.queue_due),
        (deliveries.lapsed_limit_warning, deliveries.watch_limit),
    )
    with book.read() as uow:
        needed = [job for is_needed, job in jobs if is_needed(uow)]
    for job in needed:
        book.write("penny", job)


def _message(request: dict[str, Any]) -> tuple[str, str, str]:
    message: Any = request.get("message")
    match message:
        case {"message_id": str(key), "from": str(sender)} if (
            _IDENTIFIER.fullmatch(key)
            and _IDENTIFIER.fullmatch(sender)
            and isinstance(words := message.get("body") or "", str)
        ):
            return key, sender, printable(words) or NO_WORDS
    raise HTTPException(400, "The body needs message.message_id, .from and .body, each as text.")
