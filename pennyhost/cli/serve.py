"""`penny serve`"""

import os

import click

from pennyhost.ledger.database import Ledger
from pennyhost.server import running
from pennyhost.settings.model import LOOPBACK, load_settings


@click.command()
@click.option("--host", default=LOOPBACK, show_default=True, help="The address to listen on.")
@click.option("--port", type=click.IntRange(1, 65535), help="In place of PORT.")
@click.option("--workers", type=click.IntRange(1), default=1, show_default=True)
@click.option("--new-book", is_flag=True, help="If the book is missing, start an empty one.")
def serve(host: str, port: int | None, workers: int, new_book: bool) -> None:
    """Answer calls and texts, and serve the host stand."""
    if port:
        os.environ["PORT"] = str(port)  # each worker reads its own settings
    if new_book:
        settings = load_settings()
        Ledger(settings.database, settings.backup_dir, new=True).close()
    running.serve("penny:create_worker", host, workers)
