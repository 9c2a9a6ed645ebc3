"""Strangers who ask for the booking page as fast as it answers, from a process of their own."""

import asyncio
import secrets
from contextlib import contextmanager
from datetime import date, timedelta
from multiprocessing import get_context
from random import Random

from benchmarks.callers import CONTENT_LENGTH

CONNECTIONS, ADDRESSES = 200, 60_000


@contextmanager
def flooded(port):
    flooder = get_context("spawn").Process(target=_flood, args=[port])
    flooder.start()
    try:
        yield
        assert flooder.is_alive()
    finally:
        flooder.terminate()
        flooder.join()


def _flood(port):
    async def crowd():
        await asyncio.gather(*(_stranger(port, Random(n)) for n in range(CONNECTIONS)))

    asyncio.run(crowd())


async def _stranger(port, dice):
    """Half of the requests search, and half try to hold a table."""
    reader, writer = await asyncio.open_connection("127.0.0.1", port)
    while True:
        n, day = dice.randrange(ADDRESSES), date.today() + timedelta(dice.randrange(1, 45))
        query = f"party=4&day={day}&at=18:00&visit={secrets.token_urlsafe(16)}"
        line = f"{dice.choice(['GET', 'POST'])} /book?{query} HTTP/1.1"
        writer.write(
            f"{line}\r\nHost: x\r\nX-Forwarded-For: 198.18.{n // 256}.{n % 256}\r\n\r\n".encode()
        )
        head = await reader.readuntil(b"\r\n\r\n")
        await reader.readexactly(int(CONTENT_LENGTH.search(head)[1]))
