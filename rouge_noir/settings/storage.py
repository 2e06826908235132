"""SQLite and one process by default; PostgreSQL and Redis when their URLs are set."""

import sqlite3
from typing import Any

import environ
from django.core.exceptions import ImproperlyConfigured

from rouge_noir.settings import environment

DATA_DIR = environment.data_directory()
BACKUP_DIR = DATA_DIR / "backups"
DAILY_BACKUPS = environment.number("ROUGE_NOIR_DAILY_BACKUPS", 7, least=0)

_OLDEST_SQLITE = (3, 35)  # the first with RETURNING
_MOST_REQUESTS = 8
_CONNECTIONS_KEPT = 5  # by the writer, the chores and the sockets' three threads


def _database() -> dict[str, Any]:
    url = environment.url("DATABASE_URL", "postgres", "postgresql", "sqlite")
    if url is None:
        return _sqlite(str(DATA_DIR / "rouge-noir.sqlite3"))
    config: dict[str, Any] = environ.Env.db_url_config(environment.text("DATABASE_URL"))
    if config.get("NAME") in (None, "", ":memory:"):
        raise ImproperlyConfigured("DATABASE_URL must end with the name of a database.")
    if url.scheme == "sqlite":
        return _sqlite(config["NAME"])
    pool = {
        "min_size": 1,
        # Six web processes and a worker then fit PostgreSQL's default of 100.
        "max_size": environment.number("ROUGE_NOIR_DATABASE_CONNECTIONS", 12, least=8),
        "max_idle": 60,
        "timeout": 2.5,
        # The pool doubles its wait after each failure: start afresh before that grows long.
        "reconnect_timeout": 1,
    }
    options = {"connect_timeout": 5, **config.get("OPTIONS", {}), "pool": pool}
    return {**config, "OPTIONS": options}


def _sqlite(path: str) -> dict[str, Any]:
    if sqlite3.sqlite_version_info < _OLDEST_SQLITE:
        raise ImproperlyConfigured(
            f"This Python has SQLite {sqlite3.sqlite_version}, and the site needs 3.35 or later. "
            "Use a newer Python or system, or set DATABASE_URL to a PostgreSQL database."
        )
    pragmas = [
        "journal_mode=WAL",
        "synchronous=FULL",
        "fullfsync=ON",  # on macOS a plain sync leaves a commit in the drive's cache
        "wal_autocheckpoint=0",  # games/core/db/wal.py makes them instead, and says why
    ]
    return {
        "ENGINE": "django.db.backends.sqlite3",
        "NAME": path,
        "CONN_MAX_AGE": None,  # a new connection would have to read the whole schema
        "OPTIONS": {
            # A transaction that starts as a reader fails at once if it then meets a writer.
            "transaction_mode": "IMMEDIATE",
            "timeout": 10,
            "init_command": "; ".join(f"PRAGMA {pragma}" for pragma in pragmas),
        },
    }


def _request_slots(database: dict[str, Any]) -> int:
    """So that slow pages can never take the connections that moves need."""
    pool = database["OPTIONS"].get("pool")
    return min(_MOST_REQUESTS, pool["max_size"] - _CONNECTIONS_KEPT) if pool else _MOST_REQUESTS


def _redis_url() -> str:
    is_set = environment.url("REDIS_URL", "redis", "rediss", "unix") is not None
    return environment.text("REDIS_URL") if is_set else ""


DATABASES = {"default": _database()}
REQUEST_SLOTS = _request_slots(DATABASES["default"])
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"
REDIS_URL = _redis_url()

# In the database, so that sign-in throttles hold across processes, restarts and a Redis outage.
CACHES = {
    "default": {
        "BACKEND": "django.core.cache.backends.db.DatabaseCache",
        "LOCATION": "core_cache",
        "OPTIONS": {"MAX_ENTRIES": 100_000},
    },
    # Each mode's best games are dear to find, and reading the default cache would cost a query.
    "ghosts": {
        "BACKEND": "django.core.cache.backends.locmem.LocMemCache",
        "LOCATION": "ghosts",
        "TIMEOUT": 600,
    },
    # `{% cache %}` keeps the parts of a page that are the same for everyone. None names a player.
    "template_fragments": {
        "BACKEND": "django.core.cache.backends.dummy.DummyCache"
        if environment.switch("ROUGE_NOIR_DEBUG", False)
        else "django.core.cache.backends.locmem.LocMemCache",
    },
}
