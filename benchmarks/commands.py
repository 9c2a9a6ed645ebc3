"""Times each `penny` command once, on two books and two engines: python -m benchmarks.commands"""

import time
from contextlib import ExitStack, closing, contextmanager
from functools import partial

from benchmarks.books import LARGE, PAST_GUEST, SATURDAY, SMALL, copy_of, settings_in
from benchmarks.markdown import print_columns
from benchmarks.servers import BOOK, run_penny, serve_penny, wait_for_backup
from pennyhost.ledger.database import Ledger, open_engine
from pennyhost.ledger.engines.files import connect
from pennyhost.ledger.engines.sqlite import SqliteTransaction
from pennyhost.ledger.migrate import migrate
from pennyhost.ledger.safekeeping.backup import Backups
from tests.postgres import running_cluster

COMMANDS = ["--help", "check", f"book {SATURDAY}", "call --demo", "export", "backup"]
COMMANDS += [f"forget --yes {PAST_GUEST}"]


@contextmanager
def timing(figures, name):
    began = time.perf_counter()
    yield
    figures[name] = f"{time.perf_counter() - began:.2f}"


def measure(folder, settings, figures):
    def timed(name, *arguments):
        with timing(figures, f"`penny {name}`"):
            run_penny(folder, name, *arguments, **settings)

    for command in COMMANDS:
        timed(*command.split())
    with ExitStack() as serving:
        with timing(figures, "Starting the server"):
            port = serving.enter_context(serve_penny(folder, **settings)).port
        wait_for_backup(folder)
        with timing(figures, "`penny doctor`"):  # with no public address, it finds fault
            alone = {"PORT": str(port), "SWML_PROXY_URL_BASE": ""}
            run_penny(folder, "doctor", check=False, **settings | alone)
    [backup] = folder.glob("backups/*-backup-*")
    timed("restore", str(backup))


def time_upgrade(folder, database, figures):
    """From the first release's format, with the same bookings and history."""
    with (
        closing(open_engine(database, Backups(database, folder))) as engine,
        engine.writing() as tx,
    ):
        tx.take_time()
        migrate(tx, up_to=1)
        with connect(folder / "columns", "mode=rwc") as blank, connect(folder / BOOK) as book:
            migrate(SqliteTransaction(blank), up_to=1)
            for table in ("bookings", "history"):
                names = [row[1] for row in blank.execute(f"PRAGMA table_info({table})")]
                rows = book.execute(f"SELECT {', '.join(names)} FROM {table}")
                insert = f"INSERT INTO {table} VALUES (:{', :'.join(names)})"
                tx.run_many(insert, map(dict, map(partial(zip, names), rows)))
    with timing(figures, "The upgrade from the first release, with its backup"):
        Ledger(database, folder / "upgrades").close()


def on_sqlite(size):
    with copy_of(size) as folder:
        measure(folder, settings_in(folder), figures := {})
        time_upgrade(folder, folder / "old.db", figures)
    return figures


def on_postgres(size):
    with copy_of(size) as folder, running_cluster(durable=True) as cluster:
        url = cluster.fresh_url()
        with timing(figures := {}, "`penny copy-to`"):
            run_penny(folder, "copy-to", url, **settings_in(folder))
        measure(folder, settings_in(folder) | {"PENNY_DATABASE_URL": url}, figures)
        time_upgrade(folder, cluster.fresh_url(), figures)
    return figures


if __name__ == "__main__":
    columns = {size.name: on_sqlite(size) for size in (SMALL, LARGE)}
    print_columns("Seconds", columns | {"Large, on PostgreSQL": on_postgres(LARGE)})
