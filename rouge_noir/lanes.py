"""Separate threads and queues for probes, passwords and pages, so that none starves another."""

import asyncio
import contextvars
import os
import re
import time
from collections import deque
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from typing import Any, TypeVar

from django.db import connection

from games.core.asgi_types import Scope
from rouge_noir.turns import Turns

Result = TypeVar("Result")

PAGES_WAITING = 1000
PASSWORDS_WAITING = 24
PATIENCE_SECONDS = 10

_PROBES = ("/healthz", "/metrics")
# Checking or setting a password takes a core for a third of a second, by design.
_TAKES_A_PASSWORD = re.compile(
    r"/accounts/(login|signup|reauthenticate|password/(change|set|reset/key))/"
    r"|/account/delete|/admin/(login|password_change)/"
)


class Lane:
    """The threads last, because a new one would open the database and read its schema again."""

    def __init__(self, name: str, threads: int, most_waiting: int, at_once: int = 0) -> None:
        self.name, self._most_waiting = name, most_waiting
        self._threads = ThreadPoolExecutor(threads, thread_name_prefix=name)
        self._turns = Turns(at_once or threads)
        self._waiting: deque[tuple[float, Future[Any]]] = deque()

    @property
    def is_full(self) -> bool:
        """Too many are waiting, or the first of them has waited too long."""
        waiting = self._waiting
        while waiting and (waiting[0][1].running() or waiting[0][1].done()):
            waiting.popleft()
        if not waiting:
            return False
        waited = time.monotonic() - waiting[0][0]
        return len(waiting) >= self._most_waiting or waited > PATIENCE_SECONDS

    async def run(self, work: Callable[[], Result]) -> Result:
        """Cancelled while it waits, the work is never begun. Once begun, it runs to its end."""
        # In an empty context, nothing of one request, such as its language, reaches the next.
        future = self._threads.submit(contextvars.Context().run, self._in_turn, work)
        self._waiting.append((time.monotonic(), future))
        return await asyncio.wrap_future(future)

    def _in_turn(self, work: Callable[[], Result]) -> Result:
        with self._turns.taken():
            return work()


class Lanes:
    def __init__(self, threads: int) -> None:
        """Each thread may hold a database connection."""
        for_passwords = 2 if threads > 6 and (os.cpu_count() or 1) > 2 else 1
        self.probes = Lane("probes", 1, PAGES_WAITING)
        self.passwords = Lane("passwords", for_passwords, PASSWORDS_WAITING)
        # On PostgreSQL, one can work while another waits for an answer.
        at_once = 1 if connection.vendor == "sqlite" else 2
        self.pages = Lane("pages", max(1, threads - 1 - for_passwords), PAGES_WAITING, at_once)

    def lane_for(self, scope: Scope) -> Lane:
        if scope["path"] in _PROBES:
            return self.probes
        if scope["method"] == "POST" and _TAKES_A_PASSWORD.match(scope["path"]):
            return self.passwords
        return self.pages
