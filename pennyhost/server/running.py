"""Runs the app under uvicorn."""

import gc
import os
import sys
from contextlib import closing
from typing import Any

import uvicorn

from pennyhost.book.unit_of_work import Book
from pennyhost.book.upkeep.house_file import HouseWatch
from pennyhost.house.file import HouseError
from pennyhost.ledger.transaction import LedgerError
from pennyhost.server.connections import IDLE_SECONDS, Connection
from pennyhost.server.log import log, start_logging
from pennyhost.server.request_checks import ROUTE
from pennyhost.settings.model import LOOPBACK, SettingsError, load_settings
from pennyhost.speech.loading import load_grammars

# Where a proxy may be: this machine, Docker's bridge, or a network that the public can't reach.
PRIVATE_NETWORKS = (
    "127.0.0.0/8,10.0.0.0/8,172.16.0.0/12,192.168.0.0/16,100.64.0.0/10,169.254.0.0/16,::1,fc00::/7"
)
UVICORN_OPTIONS: dict[str, Any] = {
    "access_log": False,  # tokens travel in query strings
    "forwarded_allow_ips": os.environ.get("FORWARDED_ALLOW_IPS", PRIVATE_NETWORKS),
    "http": Connection,
    "log_level": "warning",
    "server_header": False,
    "ws": "none",
    "timeout_keep_alive": IDLE_SECONDS,
    "timeout_graceful_shutdown": 5,
}


def settle() -> None:
    """Tune the interpreter for a process that does nothing but serve, once its app is built."""
    load_grammars()
    # What start-up made lives for ever, so the collector need not pause to sweep it.
    gc.collect()
    gc.freeze()
    gc.set_threshold(20_000)  # a night or a sheet is thousands of short-lived tuples
    # The writer lets go of the interpreter at each row that it reads, and must get it back soon.
    sys.setswitchinterval(0.0001)


def serve(factory: str, host: str = LOOPBACK, workers: int = 1) -> None:
    """`factory` names the function that makes the app, so that each worker can make its own."""
    start_logging()
    try:
        settings = load_settings()
        settings.check_for_serving(host)
        with closing(Book(settings)) as book:
            HouseWatch(book).start()
    except (SettingsError, HouseError, LedgerError) as error:
        sys.exit(f"Penny can't start. {error}")
    log.info("Answering for %s at %s%s", settings.house.name, settings.origin, ROUTE)
    uvicorn.run(
        factory, factory=True, host=host, port=settings.port, workers=workers, **UVICORN_OPTIONS
    )
