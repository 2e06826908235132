"""Provokes SQLite's WAL-reset bug: `python -m benchmarks.wal_reset [--unguarded]`.

Processes checkpoint without a rest, with the site's own settings and code. They are frozen at
random instants while two connections commit, as a busy machine would do to them now and then.
With `--unguarded` they use SQLite's bare checkpoint, which shows that the model finds the bug.
"""

import argparse
import contextlib
import itertools
import multiprocessing
import os
import random
import signal
import sqlite3
import sys
import tempfile
import time
from pathlib import Path

import django
from django.db import DatabaseError, connection, connections

from games.core.db import wal


def bare_checkpoint():
    with connection.cursor() as cursor:
        cursor.execute("PRAGMA wal_checkpoint(PASSIVE)")


def keep_checkpointing(checkpoint, count):
    while True:
        with contextlib.suppress(DatabaseError):
            checkpoint()
            count.value += 1


@contextlib.contextmanager
def frozen(processes):
    for process in processes:
        os.kill(process.pid, signal.SIGSTOP)
        os.waitpid(process.pid, os.WUNTRACED)
    try:
        yield
    finally:
        for process in processes:
            os.kill(process.pid, signal.SIGCONT)


def commit_for(seconds, checkpointers):
    """Returns how many rows were committed."""
    writers = [connections.create_connection("default") for _ in range(2)]
    for writer in writers:
        # A frozen process may hold a lock, and waiting would not thaw it.
        writer.cursor().execute("PRAGMA busy_timeout=0")
    turns, committed = itertools.cycle(writers), 0
    deadline = time.monotonic() + seconds
    while time.monotonic() < deadline:
        time.sleep(random.uniform(0, 0.001))
        with frozen(checkpointers):
            try:
                for _ in range(random.choice([1, 1, 4])):
                    text = os.urandom(40).hex()
                    next(turns).cursor().execute("INSERT INTO moves(text) VALUES (%s)", [text])
                    committed += 1
            except DatabaseError as error:
                if "lock" not in str(error):
                    print(f"The writers stopped early: {error}")
                    break
    for writer in writers:
        writer.close()
    return committed


def run(options):
    with connection.cursor() as cursor:
        cursor.execute("CREATE TABLE moves(id INTEGER PRIMARY KEY, text)")
        cursor.execute("CREATE INDEX by_text ON moves(text)")
    connection.close()
    forking = multiprocessing.get_context("fork")
    checkpoint = bare_checkpoint if options.unguarded else wal.checkpoint
    counts = [forking.RawValue("q") for _ in range(options.checkpointers)]
    processes = [forking.Process(target=keep_checkpointing, args=(checkpoint, n)) for n in counts]
    for process in processes:
        process.start()
    try:
        committed = commit_for(options.seconds, processes)
    finally:
        for process in processes:
            process.kill()
            process.join()
    try:
        with connection.cursor() as cursor:
            [stored] = cursor.execute("SELECT count(*) FROM moves NOT INDEXED").fetchone()
            [health] = cursor.execute("PRAGMA integrity_check(1)").fetchone()
    except DatabaseError as error:
        stored, health = 0, str(error)
    print(
        f"SQLite {sqlite3.sqlite_version}: {sum(count.value for count in counts):,} checkpoints, "
        f"{committed:,} rows committed, {stored:,} stored; {' '.join(health.split())}"
    )
    return stored == committed and health == "ok"


if __name__ == "__main__":
    parser = argparse.ArgumentParser(prog="python -m benchmarks.wal_reset")
    parser.add_argument("--unguarded", action="store_true")
    parser.add_argument("--seconds", type=float, default=60)
    parser.add_argument("--checkpointers", type=int, default=2)
    arguments = parser.parse_args()
    # In memory where possible, so that the time goes to races and not to the disk.
    with tempfile.TemporaryDirectory(dir="/dev/shm" if Path("/dev/shm").is_dir() else None) as data:
        os.environ.update(
            DJANGO_SETTINGS_MODULE="rouge_noir.settings", ROUGE_NOIR_DATA_DIR=data, DATABASE_URL=""
        )
        django.setup()
        sys.exit(not run(arguments))
