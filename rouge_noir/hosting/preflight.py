"""Checks before serving, for mistakes that the settings alone cannot show."""

import contextlib
import difflib
import logging
import os
from collections.abc import Iterator
from importlib.util import find_spec
from typing import Any

from django.conf import settings
from django.core.exceptions import ImproperlyConfigured
from django.core.management import call_command
from django.db import connection

from rouge_noir.hosting.data_folder import SERVING, locked
from rouge_noir.settings import environment

logger = logging.getLogger(__name__)

_LOOPBACK = ("127.0.0.1", "::1", "[::1]", "localhost")


def check_before_serving(host: str) -> None:
    if settings.DEBUG and host not in _LOOPBACK:
        raise ImproperlyConfigured(
            "ROUGE_NOIR_DEBUG would show secret deals to the network. Turn it off, or drop --host."
        )
    if not settings.RATE_LIMITS and (settings.SITE_URL or host not in _LOOPBACK):
        logger.warning("ROUGE_NOIR_RATE_LIMITS is off, so nothing slows down password guessing.")


@contextlib.contextmanager
def site_in_use() -> Iterator[None]:
    """Checks and migrates, for `serve` and `worker`. No restore can begin until it ends."""
    _warn_of_unknown_settings()
    if not has_compiler():
        logger.warning("numba is not installed, so hints and reviews take 100 times as long.")
    if settings.REDIS_URL:
        _check_redis()
    with locked(SERVING, shared=True):
        call_command("migrate", verbosity=0)
        connection.close()
        yield


def has_compiler() -> bool:
    return find_spec("numba") is not None


def _warn_of_unknown_settings() -> None:
    for name in os.environ.keys() - environment.names_read:
        if name.startswith("ROUGE_NOIR_"):
            similar = difflib.get_close_matches(name, environment.names_read, 1, cutoff=0.85)
            advice = f" Did you mean {similar[0]}?" if similar else ""
            logger.warning("%s is not a setting, and is ignored.%s", name, advice)


def _check_redis() -> None:
    """A Redis that is merely down must not keep players out; the relay reports that."""
    import redis

    url = settings.REDIS_URL
    try:
        with redis.Redis.from_url(url, socket_connect_timeout=2, socket_timeout=2) as client:
            if _is_cluster(client):
                raise ImproperlyConfigured(
                    "REDIS_URL names a Redis Cluster, which would lose notices between its nodes. "
                    "Use a single Redis: it stores nothing, and one is enough."
                )
            client.eval("return 1", 0)  # the relay needs scripts
    except (redis.AuthenticationError, redis.ResponseError, redis.InvalidResponse) as error:
        raise ImproperlyConfigured(f"Redis turned REDIS_URL down: {error}") from None
    except (TypeError, ValueError) as error:
        raise ImproperlyConfigured(f"REDIS_URL has a wrong option: {error}") from None
    except redis.RedisError:
        pass


def _is_cluster(client: Any) -> bool:
    import redis

    try:
        return bool(client.info("cluster").get("cluster_enabled"))
    except redis.ResponseError:  # this user may not ask
        return False
