"""Notices: "this changed", from anywhere to the sockets that care, in every process.

A notice is a hint, never the truth, which is in the database. When some may have been lost,
the listeners of RESYNC are told to look again.
"""

import asyncio
import logging
from collections.abc import Callable, Coroutine
from functools import partial
from typing import Any

from django.conf import settings
from django.db import transaction

from games.core.realtime.relay import RESYNC as RESYNC
from games.core.realtime.relay import Relay, send_once

logger = logging.getLogger(__name__)

Listener = Callable[[Any], object]


class Hub:
    """Listeners run on the event loop and must not block; `spawn` starts anything slower."""

    def __init__(self) -> None:
        self._listeners: dict[str, list[Listener]] = {}
        self._tasks: set[asyncio.Task[None]] = set()
        self._loop: asyncio.AbstractEventLoop | None = None
        self._relay: Relay | None = None
        self.to_parent: Callable[[str, Any], object] | None = None
        """In a worker, the way to reach the process that started it."""

    def start(self) -> None:
        self._loop = asyncio.get_running_loop()
        if settings.REDIS_URL:
            self._relay = Relay(self._listeners, self.deliver)
            self.spawn(self._relay.run())

    async def stop(self) -> None:
        if self._relay is not None:
            await self._relay.flush()
        for task in self._tasks:
            task.cancel()
        if self._tasks:
            # A Redis client that is just connecting can swallow its cancellation.
            await asyncio.wait(self._tasks, timeout=1)
        self._loop = self._relay = None

    @property
    def redis_is_down(self) -> bool:
        return self._relay is not None and self._relay.is_down

    def subscribe(self, topic: str, listener: Listener) -> None:
        """Other processes send a topic's notices only while it has a listener here."""
        if topic not in self._listeners and self._relay is not None:
            self._relay.changed(topic)
        self._listeners.setdefault(topic, []).append(listener)

    async def listening(self) -> None:
        """Between subscribing and reading the database, so that no change falls between the two."""
        if self._relay is not None:
            await self._relay.listening()

    def unsubscribe(self, topic: str, listener: Listener) -> None:
        self._listeners[topic].remove(listener)
        if not self._listeners[topic]:
            del self._listeners[topic]
            if self._relay is not None:
                self._relay.changed(topic)

    def publish_on_commit(self, topic: str, payload: Any = None) -> None:
        """From a view, chore, worker or command. The payload is plain data, never a secret."""
        transaction.on_commit(partial(self.publish_from_thread, topic, payload))

    def publish(self, topic: str, payload: Any = None) -> None:
        """From the event loop."""
        self.deliver(topic, payload)
        self.tell_others(topic, payload)

    def tell_others(self, topic: str, payload: Any = None) -> None:
        """From the event loop, to the other processes only."""
        if self._relay is not None:
            self._relay.send(topic, payload)

    def deliver(self, topic: str, payload: Any) -> None:
        for listener in tuple(self._listeners.get(topic, ())):
            try:
                listener(payload)
            except Exception:
                logger.exception("A listener failed")

    def spawn(self, work: Coroutine[Any, Any, None]) -> asyncio.Task[None]:
        """A task that is not collected early, and whose failure is logged."""
        task = asyncio.get_running_loop().create_task(work)
        self._tasks.add(task)
        task.add_done_callback(self._reap)
        return task

    def _reap(self, task: asyncio.Task[None]) -> None:
        self._tasks.discard(task)
        if not task.cancelled() and task.exception():
            logger.error("A background task failed", exc_info=task.exception())

    def publish_from_thread(self, topic: str, payload: Any) -> None:
        if self._loop is not None:
            self._loop.call_soon_threadsafe(self.publish, topic, payload)
        elif settings.REDIS_URL:
            send_once(topic, payload)
        elif self.to_parent is not None:
            self.to_parent(topic, payload)


hub = Hub()
