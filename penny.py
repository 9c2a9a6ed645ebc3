"""Penny, an AI host for a restaurant's phone. This file wires the parts together."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, closing
from functools import partial

from fastapi.exception_handlers import http_exception_handler
from signalwire import AgentBase
from starlette.applications import Starlette
from starlette.exceptions import HTTPException

import workflow
from handlers import TOOLS
from pennyhost.book import misfits
from pennyhost.book.importing import commit
from pennyhost.book.unit_of_work import Book, Clock, wall_clock
from pennyhost.book.upkeep import backups, forgetting, house_file, housekeeping
from pennyhost.book.web import visitor
from pennyhost.bookingpage.app import booking_routes
from pennyhost.hoststand.app import stand_routes
from pennyhost.phoneline import guard
from pennyhost.phoneline.routes import call_routes
from pennyhost.phoneline.script import TOKEN_SECONDS, Script
from pennyhost.server.chores import Chore, doing
from pennyhost.server.health import health_routes
from pennyhost.server.log import start_logging
from pennyhost.server.request_checks import ROUTE
from pennyhost.server.running import serve, settle
from pennyhost.settings.model import LOOPBACK, Settings, load_settings
from pennyhost.texting.webhooks import text_chores, text_routes


class Penny(AgentBase):
    """The agent. It is shared by every call, so it holds nothing about any of them."""

    def __init__(
        self, settings: Settings | None = None, clock: Clock = wall_clock, book: Book | None = None
    ) -> None:
        """With no `book`, as under `swaig-test`, it opens its own."""
        if not book:
            book = Book(settings or load_settings(), clock)
            house_file.take_up(book)
            housekeeping.add_demo_data(book)
        self.book, settings = book, book.settings
        super().__init__(
            name="penny",
            route=ROUTE,
            host=LOOPBACK,
            port=settings.port,
            basic_auth=(settings.user, settings.password) if settings.password else None,
            swaig_secret=settings.swaig_secret,
            token_expiry_secs=TOKEN_SECONDS,
        )
        self.manual_set_proxy_url(settings.origin)
        for tool in TOOLS.values():
            handler = partial(guard.answer, self.book, tool)
            self.define_tool(tool.name, tool.description, tool.schema(settings.house), handler)
        workflow.direct(self, settings)


class HouseScript(Script):
    """The SWML holds the house's name, zone and topics, so it is rendered for each new house."""

    def __init__(self, book: Book) -> None:
        self._book, self._house = book, book.settings.house
        super().__init__(Penny(book=book), book.settings)

    def follow(self) -> None:
        if (house := self._book.settings.house) is not self._house:
            super().__init__(Penny(book=self._book), self._book.settings)
            self._house = house


def create_app(settings: Settings | None = None, clock: Clock = wall_clock) -> Starlette:
    start_logging()
    settings = settings or load_settings()
    settings.check_for_serving()
    book = Book(settings, clock)
    watch = house_file.HouseWatch(book)
    watch.start()
    housekeeping.add_demo_data(book)
    script = HouseScript(book)
    chores = [
        Chore("house", house_file.LOOK_EVERY_SECONDS, watch.look),
        Chore("script", 1, script.follow),
        Chore("calls", 60, housekeeping.AbandonedCalls(book).end),
        Chore("rings", 1, partial(forgetting.note_calls, book)),
        Chore("sweep", 15, partial(housekeeping.sweep, book)),
        Chore("visitors", 60, partial(visitor.tidy, book)),
        Chore("misfits", 300, partial(misfits.review_ahead, book)),
        Chore("waiting misfits", 15, partial(misfits.review_waiting, book)),
        Chore("import", 5, partial(commit.tend_imports, book)),
        Chore("backup", backups.LOOK_EVERY_SECONDS, partial(backups.keep_daily_backup, book)),
        *text_chores(book),
    ]
    routes = [
        *call_routes(book, TOOLS, script),
        *text_routes(book),
        *stand_routes(book),
        *booking_routes(book),
        *health_routes(book),
    ]

    @asynccontextmanager
    async def lifespan(app: Starlette) -> AsyncIterator[None]:
        with closing(book), doing(chores):
            yield

    app = Starlette(routes=routes, lifespan=lifespan)  # FastAPI's own layers would only slow a call
    app.add_exception_handler(HTTPException, http_exception_handler)  # type: ignore[arg-type]
    app.router.redirect_slashes = False
    app.state.book = book
    return app


def create_worker() -> Starlette:
    """The app for a process of its own, with its settings from the environment."""
    app = create_app()
    settle()
    return app


if __name__ == "__main__":
    serve("penny:create_worker")
