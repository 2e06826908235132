"""The WAL-reset bug needs one checkpoint to copy pages across a restart of the log. Here another
process tries its worst just as a checkpoint begins; benchmarks/wal_reset.py does so at random."""

import contextlib
import sqlite3
from pathlib import Path

import pytest
from django.db import connections
from django.db.utils import ConnectionHandler

from games.core.db import wal
from rouge_noir.settings.storage import _sqlite


@pytest.fixture
def ours(tmp_path, django_db_blocker):
    """The connection that checkpoints, with the site's settings, on a database of its own."""
    usual, config = connections["default"], _sqlite(str(tmp_path / "db"))
    connections["default"] = ConnectionHandler({"default": config})["default"]
    with django_db_blocker.unblock(), contextlib.closing(connections["default"]) as connection:
        connection.cursor().execute("CREATE TABLE moves(text)")
        yield connection
    connections["default"] = usual


@pytest.fixture
def other(ours):
    database = sqlite3.connect(ours.settings_dict["NAME"], timeout=0, isolation_level=None)
    with contextlib.closing(database):
        yield database


def commit(database):
    """False if it would have had to wait."""
    try:
        return bool(database.execute("INSERT INTO moves VALUES ('deal')"))
    except sqlite3.OperationalError:
        return False


def restarts(ours):
    """The log's first salt goes up by one with each."""
    return int.from_bytes(Path(f"{ours.settings_dict['NAME']}-wal").read_bytes()[16:20])


def database_size(ours):
    # Not by opening it, as closing a file drops all of this process's locks on it.
    return Path(ours.settings_dict["NAME"]).stat().st_size


def before_each_checkpoint(ours, intrude):
    def wrapper(execute, sql, *rest):
        if "wal_checkpoint" in sql:
            intrude()
        return execute(sql, *rest)

    return ours.execute_wrapper(wrapper)


@pytest.mark.parametrize("all_copied", [True, False])
@pytest.mark.parametrize("long_log", [0, 10_000])
def test_no_checkpoint_copies_across_a_restart(ours, other, monkeypatch, all_copied, long_log):
    monkeypatch.setattr(wal, "_LONG_LOG_PAGES", long_log)
    if all_copied:
        wal.checkpoint()
    restarted = []

    def finish_the_log_and_commit():
        before = restarts(ours)
        other.execute("PRAGMA wal_checkpoint(PASSIVE)").fetchall()
        with contextlib.suppress(sqlite3.OperationalError):
            other.execute("INSERT INTO moves VALUES (zeroblob(100000))")
        restarted.append((restarts(ours) != before, database_size(ours)))

    with before_each_checkpoint(ours, finish_the_log_and_commit):
        wal.checkpoint()
    assert restarted
    assert not any(did and database_size(ours) != size for did, size in restarted)


def test_a_checkpoint_holds_up_no_writer_and_lets_the_log_restart(ours, other):
    committed, before = [], restarts(ours)
    with before_each_checkpoint(ours, lambda: committed.append(commit(other))):
        wal.checkpoint()
    wal.checkpoint()
    commit(other)
    assert (committed, restarts(ours)) == ([True], before + 1)


def test_a_long_log_restarts_although_writers_never_rest(ours, other, monkeypatch):
    monkeypatch.setattr(wal, "_LONG_LOG_PAGES", 1)
    before = restarts(ours)
    with before_each_checkpoint(ours, lambda: commit(other)):
        wal.checkpoint()
    commit(other)
    assert restarts(ours) == before + 1


def test_a_long_transaction_puts_the_last_pages_off(ours, other, monkeypatch):
    monkeypatch.setattr(wal, "_LONG_LOG_PAGES", 1)
    monkeypatch.setattr(wal, "_LOCK_WAIT_SECONDS", 0)
    other.execute("BEGIN IMMEDIATE")
    tries = []
    with before_each_checkpoint(ours, lambda: tries.append("checkpoint")):
        wal.checkpoint()
    assert tries == ["checkpoint"]


@pytest.mark.parametrize(("pragma", "value"), [("wal_autocheckpoint", 0), ("fullfsync", 1)])
def test_a_commit_never_checkpoints_and_reaches_the_drive(ours, pragma, value):
    assert ours.cursor().execute(f"PRAGMA {pragma}").fetchone() == (value,)
