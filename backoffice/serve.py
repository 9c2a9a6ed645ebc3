"""`penny serve`"""

import os

import click

from house.settings import LOOPBACK
from phoneline import server


@click.command()
@click.option("--host", default=LOOPBACK, show_default=True, help="The address to listen on.")
@click.option("--port", type=click.IntRange(1, 65535), help="In place of PORT.")
@click.option("--workers", type=click.IntRange(1), default=1, show_default=True)
def serve(host: str, port: int | None, workers: int) -> None:
    """Answer calls and texts, and serve the host stand."""
    if port:
        os.environ["PORT"] = str(port)  # each worker reads its own settings
    server.serve("penny:create_worker", host, workers)
