"""Real PostgreSQL and Redis servers, on free loopback ports."""

import contextlib
import os
import secrets
import shutil
import signal
import subprocess
import tempfile
from pathlib import Path

import psutil
import psycopg

from tests.support.programs import eventually, free_port, is_listening, program


def is_a_setting(name):
    return name.startswith("ROUGE_NOIR_") or name in ("DATABASE_URL", "REDIS_URL", "EMAIL_URL")


def postgres_program(name):
    debian = sorted(Path("/usr/lib/postgresql").glob("*/bin"), reverse=True)
    return program(name, install="PostgreSQL (Debian: postgresql)", also_in=debian)


class Redis:
    def __init__(self, *options):
        self.port, self.options = free_port(), [*map(str, options)]
        self.url = f"redis://127.0.0.1:{self.port}/0"
        self.start()

    def start(self):
        server = program("redis-server", install="Redis (Debian: redis-server)")
        options = ["--port", str(self.port), "--bind", "127.0.0.1", "--save", "", *self.options]
        self.process = subprocess.Popen([server, *options], stdout=subprocess.DEVNULL)
        eventually(lambda: is_listening(self.port), "Redis")

    def stop(self):
        self.process.kill()
        self.process.wait()


class Postgres:
    def __init__(self, durable=True):
        initdb = postgres_program("initdb")
        self.port = free_port()
        self.durable = durable
        self.directory = Path(tempfile.mkdtemp(prefix="rouge-noir-postgres-"))
        # PostgreSQL refuses to run as root.
        self.owner = "postgres" if hasattr(os, "geteuid") and os.geteuid() == 0 else None
        if self.owner:
            shutil.chown(self.directory, self.owner)
        options = ["--no-sync", "--auth=trust", "--username=test", "--encoding=UTF8", "--locale=C"]
        subprocess.run([initdb, *options, self.directory], check=True, **self._quietly())
        self.start()

    def start(self):
        options = ["-D", self.directory, "-p", str(self.port), "-h", "127.0.0.1", "-k", ""]
        options += [] if self.durable else ["-F"]
        self.process = subprocess.Popen([postgres_program("postgres"), *options], **self._quietly())
        eventually(self._answers, "PostgreSQL")

    def stop(self):
        """With no checkpoint, like a crash."""
        self.process.send_signal(signal.SIGQUIT)
        self.process.wait()

    @contextlib.contextmanager
    def stopped(self):
        self.stop()
        try:
            yield
        finally:
            self.start()

    @contextlib.contextmanager
    def paused(self):
        """Its connections stay open and say nothing, as when its machine freezes."""
        server = psutil.Process(self.process.pid)
        server.suspend()
        processes = [server, *server.children()]
        try:
            for process in processes:
                with contextlib.suppress(psutil.NoSuchProcess):
                    process.suspend()
            yield
        finally:
            for process in processes:
                with contextlib.suppress(psutil.NoSuchProcess):
                    process.resume()

    def remove(self):
        self.stop()
        shutil.rmtree(self.directory)

    def url(self, database):
        return f"postgres://test@127.0.0.1:{self.port}/{database}"

    def execute(self, statement):
        with psycopg.connect(self.url("postgres"), autocommit=True) as connection:
            return connection.execute(statement)

    def new_database(self, empty=False):
        name = f"site_{secrets.token_hex(4)}"
        self.execute(f"CREATE DATABASE {name} TEMPLATE template{0 if empty else 1}")
        return self.url(name)

    def _answers(self):
        try:
            return bool(self.execute("SELECT 1"))
        except psycopg.OperationalError:
            return False

    def _quietly(self):
        silent = subprocess.DEVNULL
        return {"user": self.owner, "cwd": self.directory, "stdout": silent, "stderr": silent}
