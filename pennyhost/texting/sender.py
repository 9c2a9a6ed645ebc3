"""Empties the outbox. Each send has a thread of its own, so a slow one holds up no other."""

import threading
import time
from functools import partial

from pennyhost.book.texts import deliveries
from pennyhost.book.texts.deliveries import Outcome
from pennyhost.book.unit_of_work import Book
from pennyhost.ledger.outbox import Text
from pennyhost.server.log import log, log_failure
from pennyhost.texting import rest

MOST_IN_FLIGHT = 16
# A round waits this long for its sends, so that stopping the server lets the usual ones finish.
ROUND_SECONDS = 1


class Sender:
    def __init__(self, book: Book) -> None:
        self._book = book
        self._in_flight: dict[Text, Outcome | None] = {}

    def send_round(self) -> None:
        """Send what is ready. With nothing to do, this only reads."""
        self._record()
        room = MOST_IN_FLIGHT - len(self._in_flight) if self._book.settings.texting else 0
        with self._book.read() as uow:
            if not deliveries.has_work(uow, room):
                return
        claimed = self._book.write("penny", partial(deliveries.claim, room=room))
        self._in_flight |= dict.fromkeys(claimed)
        # Not a pool, whose threads would keep a stopped server alive for as long as a send hangs.
        sends = [threading.Thread(target=self._send, args=[t], daemon=True) for t in claimed]
        for send in sends:
            send.start()
        deadline = time.monotonic() + ROUND_SECONDS
        for send in sends:
            send.join(max(0, deadline - time.monotonic()))
        self._record()

    def _send(self, text: Text) -> None:
        try:
            outcome = rest.send(self._book.settings, text)
        except Exception as error:
            log_failure("Sending a text", error)
            outcome = Outcome("unknown", "something went wrong while sending it")
        if outcome.status in ("waiting", *deliveries.TROUBLES):
            log.warning("Text %d is %s: %s.", text.id, outcome.status, outcome.why)
        self._in_flight[text] = outcome

    def _record(self) -> None:
        """An outcome is kept until the book has it, so a busy database loses none."""
        for text, outcome in self._in_flight.copy().items():
            if outcome:
                self._book.write("penny", partial(deliveries.settle, sent=text, outcome=outcome))
                del self._in_flight[text]
