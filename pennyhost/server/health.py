"""Whether the process is up, and whether it could take a booking."""

import asyncio

from starlette.requests import Request
from starlette.responses import JSONResponse, Response
from starlette.routing import Route

from pennyhost.book.unit_of_work import Book
from pennyhost.ledger.database import take_pulse
from pennyhost.ledger.transaction import LedgerError
from pennyhost.server.request_checks import ANSWER_WITHIN_SECONDS


def health_routes(book: Book) -> list[Route]:
    probe: asyncio.Task[bool] | None = None

    async def writable() -> bool:
        try:
            async with asyncio.timeout(ANSWER_WITHIN_SECONDS):
                await asyncio.wrap_future(book.ledger.writer.submit(take_pulse))
        except (LedgerError, TimeoutError):
            return False
        return True

    async def health(request: Request) -> Response:
        return JSONResponse({"status": "up"})

    async def ready(request: Request) -> Response:
        # Anyone may ask, so those who ask together share one write.
        nonlocal probe
        if probe is None or probe.done():
            probe = asyncio.create_task(writable())
        if await asyncio.shield(probe):
            return JSONResponse({"status": "ready"})
        return JSONResponse({"status": "the book can't be written"}, 503)

    return [Route("/health", health), Route("/ready", ready)]
