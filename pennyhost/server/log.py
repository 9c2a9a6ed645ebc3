"""A log that is safe to share: no token, password, code or guest's detail goes into it."""

import logging
import traceback

from pennyhost.ledger.transaction import LedgerError

log = logging.getLogger("penny")


def start_logging() -> None:
    if not log.handlers:
        handler = logging.StreamHandler()
        handler.setFormatter(logging.Formatter("%(asctime)s %(levelname)s %(message)s"))
        log.addHandler(handler)
    log.setLevel(logging.INFO)
    # The SDK logs arguments that fail its checks, and those are a guest's words.
    logging.getLogger("signalwire").propagate = False


def log_failure(doing: str, error: BaseException) -> None:
    """Say where it failed. An exception's own message may quote a guest, so it is left out."""
    if isinstance(error, LedgerError):
        log.error("%s failed: %s", doing, error)
    else:
        where = "".join(traceback.format_tb(error.__traceback__))
        log.error("%s failed with %s\n%s", doing, type(error).__name__, where)
