"""A throwaway PostgreSQL server on a free loopback port."""

import os
import secrets
import shutil
import socket
import subprocess
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

import psycopg

# PostgreSQL refuses to run as root.
OWNER = {"user": "nobody", "extra_groups": []} if os.geteuid() == 0 else {}


def programs():
    """The folder that holds PostgreSQL's server programs, or None."""
    debian = sorted(Path("/usr/lib/postgresql").glob("*/bin/initdb"))
    found = debian[-1] if debian else shutil.which("initdb")
    return Path(found).parent if found else None


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]


class Cluster:
    def __init__(self, folder, durable):
        self.data = folder / "data"
        self.port = free_port()
        self.password = secrets.token_hex(8)
        self.url = f"postgresql://penny:{self.password}@127.0.0.1:{self.port}/postgres"
        (folder / "password").write_text(self.password)
        if OWNER:
            for path in (folder, folder / "password"):
                shutil.chown(path, OWNER["user"])
        self._run(
            *("initdb", "--username=penny", "--auth=password", f"--pwfile={folder}/password"),
            *("--encoding=UTF8", "--locale=C", "--no-sync"),
        )
        with (self.data / "postgresql.conf").open("a") as settings:
            settings.write(
                f"listen_addresses = '127.0.0.1'\nport = {self.port}\n"
                f"unix_socket_directories = ''\nfsync = {durable}\n"
            )

    def start(self):
        self._run("pg_ctl", "start", "--wait", f"--log={self.data}/log")

    def stop(self):
        """With no checkpoint and no goodbye, as in a crash."""
        self._run("pg_ctl", "stop", "--wait", "--mode=immediate")

    def sql(self, statement):
        with psycopg.connect(self.url, autocommit=True) as connection:
            cursor = connection.execute(statement)
            return cursor.fetchall() if cursor.description else None

    def fresh_url(self):
        """The URL of a new, empty schema."""
        schema = f"book_{secrets.token_hex(6)}"  # its backups are named after it
        self.sql(f"CREATE SCHEMA {schema}")
        return f"{self.url}?options=-csearch_path%3D{schema}"

    def _run(self, program, *arguments):
        command = [programs() / program, "-D", self.data, *arguments]
        done = subprocess.run(command, cwd="/", capture_output=True, text=True, **OWNER)
        assert done.returncode == 0, done.stdout + done.stderr


@contextmanager
def running_cluster(durable=False):
    with TemporaryDirectory(prefix="penny-postgres-") as folder:
        cluster = Cluster(Path(folder), durable)
        cluster.start()
        try:
            yield cluster
        finally:
            if (cluster.data / "postmaster.pid").exists():
                cluster.stop()
