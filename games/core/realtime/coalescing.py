"""Refreshing something from the database when asked, without piling requests up."""

import asyncio
import logging
from collections.abc import Awaitable, Callable

from django.db import Error

from games.core.realtime.hub import hub

logger = logging.getLogger(__name__)

_RETRY_SECONDS = 1.0


class Coalesced:
    """Calling it runs `work` soon. Calls made meanwhile share one more run, after `pause`.

    The first run waits until the topics that have been subscribed to are being heard.
    """

    __slots__ = ("_has_run", "_pause", "_task", "_wanted", "_work")

    def __init__(self, work: Callable[[], Awaitable[None]], pause: float = 0) -> None:
        self._work, self._pause = work, pause
        self._wanted = self._has_run = False
        self._task: asyncio.Task[None] | None = None

    def __call__(self, _notice: object = None) -> None:
        self._wanted = True
        if self._task is None:
            self._task = hub.spawn(self._run())

    @property
    def is_wanted(self) -> bool:
        """Whether a run that has been asked for is still to begin."""
        return self._wanted

    def cancel(self) -> None:
        if self._task is not None:
            self._task.cancel()

    async def _run(self) -> None:
        try:
            if not self._has_run:
                await hub.listening()
                self._has_run = True
            while self._wanted:
                self._wanted = False
                try:
                    await self._work()
                except Error as error:
                    logger.debug("A refresh will be tried again: %s", error)
                    self._wanted = True
                    await asyncio.sleep(_RETRY_SECONDS)
                await asyncio.sleep(self._pause)
        finally:
            self._task = None
