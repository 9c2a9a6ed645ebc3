"""Runs an agent in a process of its own, on loopback, with every check switched on."""

import os
import socket
import subprocess
import sys
import time
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from pennyhost.rehearsal.platform import Platform

ROOT = Path(__file__).parent.parent
USER = "bench"
PASSWORD = "bench-password-0123456789abcdef"
SIGNING_KEY = "bench-signing-key-0123456789abcdef"
PUBLIC_URL = "https://penny.example"
SETTINGS = {
    "SWML_BASIC_AUTH_USER": USER,
    "SWML_BASIC_AUTH_PASSWORD": PASSWORD,
    "SIGNALWIRE_SWAIG_SECRET": "bench-swaig-secret-0123456789abcdef0123456789",
    "SIGNALWIRE_SIGNING_KEY": SIGNING_KEY,
    "SWML_PROXY_URL_BASE": PUBLIC_URL,
}
BOOK = "book.db"
START_SECONDS = 120


@dataclass(frozen=True)
class Server:
    process: subprocess.Popen[bytes]
    port: int

    def platform(self, route: str = "/penny") -> Platform:
        url = f"http://127.0.0.1:{self.port}{route}"
        return Platform(url, USER, PASSWORD, SIGNING_KEY, public_url=PUBLIC_URL)


@contextmanager
def serve(arguments: list[str], folder: Path, **settings: str) -> Iterator[Server]:
    """Run Python with these arguments in `folder`, until the block ends. It listens on $PORT."""
    # Bound but not listening: the server can take the port, and nothing else is given it meanwhile,
    # even if the server is killed. Only Linux lets a port be shared like that.
    kept = socket.socket()
    kept.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
    kept.bind(("127.0.0.1", 0))
    port = kept.getsockname()[1]
    if sys.platform != "linux":
        kept.close()
    # Nothing else is inherited, so a real book or SignalWire account is never touched.
    environment = {"PATH": os.defpath, "PORT": str(port), **SETTINGS, **settings}
    log = folder / "server.log"
    with log.open("wb") as output:
        process = subprocess.Popen(
            [sys.executable, *arguments], cwd=folder, env=environment, stdout=output, stderr=output
        )
    try:
        deadline = time.monotonic() + START_SECONDS
        while not _listening(port):
            if process.poll() is not None or time.monotonic() > deadline:
                raise RuntimeError(f"The server did not start:\n{log.read_text()}")
            time.sleep(0.02)
        yield Server(process, port)
    finally:
        process.terminate()
        try:
            process.wait(15)
        except subprocess.TimeoutExpired:
            process.kill()
            process.wait()
        kept.close()


def serve_penny(folder: Path, **settings: str) -> AbstractContextManager[Server]:
    """Penny, on the book in `folder`."""
    settings = {"PENNY_DB_PATH": str(folder / BOOK), **settings}
    return serve([str(ROOT / "penny.py")], folder, **settings)


def penny_command(folder: Path, *arguments: str, **settings: str) -> dict[str, Any]:
    """What `subprocess` needs to run the `penny` command in `folder`."""
    program = [sys.executable, "-c", "from pennyhost.cli.main import penny; penny()"]
    inherited = {"PATH": os.defpath, "PYTHONPATH": str(ROOT), "PYTHONUNBUFFERED": "1"}
    return {"args": [*program, *arguments], "cwd": folder, "env": inherited | SETTINGS | settings}


def run_penny(folder: Path, *arguments: str, check: bool = True, **settings: str) -> None:
    command = penny_command(folder, *arguments, **settings)
    subprocess.run(**command, stdout=subprocess.DEVNULL, check=check)


def wait_for_backup(folder: Path) -> None:
    """A fresh copy of a book gets its daily backup at start-up, and a usual call meets none."""
    deadline = time.monotonic() + START_SECONDS
    while not any(folder.glob("backups/*-daily-*")):
        if time.monotonic() > deadline:
            raise RuntimeError("The server made no daily backup.")
        time.sleep(0.05)
    os.sync()


def _listening(port: int) -> bool:
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0
