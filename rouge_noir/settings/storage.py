"""SQLite and one process by default; PostgreSQL and Redis when their URLs are set."""

from typing import Any

import environ
from django.core.exceptions import ImproperlyConfigured

from rouge_noir.settings import environment

DATA_DIR = environment.data_directory()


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
        "min_size": 2,
        "max_size": environment.number("ROUGE_NOIR_DATABASE_CONNECTIONS", 16, least=8),
        "timeout": 5,
        # The pool doubles its wait after each failure: start afresh before that grows long.
        "reconnect_timeout": 4,
    }
    options = {"connect_timeout": 5, **config.get("OPTIONS", {}), "pool": pool}
    return {**config, "OPTIONS": options, "CONN_HEALTH_CHECKS": True}


def _sqlite(path: str) -> dict[str, Any]:
    return {
        "ENGINE": "django.db.backends.sqlite3",
        "NAME": path,
        "OPTIONS": {
            # A transaction that starts as a reader fails at once if it then meets a writer.
            "transaction_mode": "IMMEDIATE",
            "timeout": 10,
            # A commit that checkpoints is slow, so a chore does most of that work beforehand.
            "init_command": (
                "PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL; PRAGMA wal_autocheckpoint=10000"
            ),
        },
    }


def _channel_layers() -> dict[str, Any]:
    if environment.url("REDIS_URL", "redis", "rediss", "unix") is None:
        return {}
    host = {"address": environment.text("REDIS_URL"), "socket_connect_timeout": 2}
    return {
        "default": {
            "BACKEND": "channels_redis.pubsub.RedisPubSubChannelLayer",
            "CONFIG": {"hosts": [host], "prefix": "rouge-noir"},
        }
    }


DATABASES = {"default": _database()}
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"
CHANNEL_LAYERS = _channel_layers()

# In the database, so that sign-in throttles hold across processes, restarts and a Redis outage.
CACHES = {
    "default": {
        "BACKEND": "django.core.cache.backends.db.DatabaseCache",
        "LOCATION": "core_cache",
        "OPTIONS": {"MAX_ENTRIES": 100_000},
    }
}
