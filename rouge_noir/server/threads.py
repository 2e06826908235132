"""Separate threads and queues for probes, passwords and pages, so that none starves another."""

import asyncio
import contextvars
import os
import re
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar

from django.db import connection

from games.core.realtime.sockets import Scope

Result = TypeVar("Result")

PAGES_WAITING = 1000
PASSWORDS_WAITING = 24
PATIENCE_SECONDS = 10
TURN_SECONDS = 0.05

PROBES = ("/healthz", "/metrics")
# Checking or setting a password takes a core for a third of a second, by design.
_TAKES_A_PASSWORD = re.compile(
    r"/accounts/(login|signup|link|reauthenticate|password/(change|set|reset/key))/"
    r"|/account/delete|/admin/(login|password_change)/"
)


class ThreadPool:
    """Its threads are kept, because a new one would open the database and read its schema again.

    Only `at_once` of them work together. Python runs one at a time anyway, and each that competes
    for it delays every move. One that is slow, or is waiting for something, soon stops counting.
    """

    def __init__(self, name: str, threads: int, most_waiting: int, at_once: int = 0) -> None:
        self.name, self._most_waiting = name, most_waiting
        # The one that was used last goes first, as its connection has the most at hand.
        self._free_threads = asyncio.LifoQueue[ThreadPoolExecutor]()
        for _ in range(threads):
            self._free_threads.put_nowait(ThreadPoolExecutor(1, thread_name_prefix=name))
        self._turns = asyncio.Semaphore(at_once or threads)
        self._waiting_since: dict[object, float] = {}

    @property
    def is_full(self) -> bool:
        """Too many are waiting, or the first of them has waited too long."""
        if not self._waiting_since:
            return False
        waited = time.monotonic() - next(iter(self._waiting_since.values()))
        return len(self._waiting_since) >= self._most_waiting or waited > PATIENCE_SECONDS

    async def run(self, work: Callable[[], Result]) -> Result:
        """Cancelled while it waits, the work is never begun. Once begun, it runs to its end."""
        self._waiting_since[work] = time.monotonic()
        try:
            async with self._turns:
                thread = await self._free_threads.get()
                del self._waiting_since[work]
                # In an empty context, nothing of a request, such as its language, reaches the next.
                loop, context = asyncio.get_running_loop(), contextvars.Context()
                result = loop.run_in_executor(thread, context.run, work)
                result.add_done_callback(lambda _: self._free_threads.put_nowait(thread))
                await asyncio.wait([result], timeout=TURN_SECONDS)
        finally:
            self._waiting_since.pop(work, None)
        return await asyncio.shield(result)


class ThreadPools:
    def __init__(self, threads: int) -> None:
        """Each thread may hold a database connection."""
        for_passwords = 2 if threads > 6 and (os.cpu_count() or 1) > 2 else 1
        self.probes = ThreadPool("probes", 1, PAGES_WAITING)
        self.passwords = ThreadPool("passwords", for_passwords, PASSWORDS_WAITING)
        # On PostgreSQL, one can work while another waits for an answer.
        at_once = 1 if connection.vendor == "sqlite" else 2
        self.pages = ThreadPool(
            "pages", max(1, threads - 1 - for_passwords), PAGES_WAITING, at_once
        )

    def pool_for(self, scope: Scope) -> ThreadPool:
        if scope["path"] in PROBES:
            return self.probes
        if scope["method"] == "POST" and _TAKES_A_PASSWORD.match(scope["path"]):
            return self.passwords
        return self.pages
