"""Carries notices between processes through Redis, and notices when some were lost."""

import asyncio
import contextlib
import logging
import secrets
import time
from collections.abc import Callable
from typing import Any

from channels.layers import channel_layers
from redis.exceptions import RedisError

logger = logging.getLogger(__name__)

_GROUP = "notices"
_BATCH_SECONDS = 0.02
_HEARTBEAT_SECONDS = 1.0
_SILENCE_SECONDS = 4.0
_RETRY_SECONDS = 1.0
_FORGET_PEER_SECONDS = 3600
_FAILURES = (RedisError, OSError, TimeoutError)


class Relay:
    """Batches are numbered, so a gap shows a loss; hearing our own shows that Redis works."""

    def __init__(self, deliver: Callable[[str, Any], None], resync: Callable[[], None]) -> None:
        self.is_down = False
        self._deliver, self._resync = deliver, resync
        self._name = secrets.token_hex(8)
        self._number = 0
        self._outbox: list[tuple[str, Any]] = []
        self._peers: dict[str, tuple[int, float]] = {}
        self._layer: Any = None

    def send(self, topic: str, payload: Any) -> None:
        self._outbox.append((topic, payload))

    async def run(self) -> None:
        while True:
            try:
                await self._stay_connected()
            except* Exception as failures:
                if not self.is_down:
                    reason = repr(failures.exceptions[0])
                    logger.warning("Redis is out of reach, so we poll the database: %s", reason)
                self.is_down = True
            self._outbox.clear()
            self._number += 1
            self._resync()
            await asyncio.sleep(_RETRY_SECONDS)

    async def flush(self) -> None:
        if self._layer is not None:
            with contextlib.suppress(*_FAILURES):
                await self._send_batch()

    async def _stay_connected(self) -> None:
        layer: Any = channel_layers.make_backend("default")
        try:
            async with asyncio.timeout(_SILENCE_SECONDS):
                channel = await layer.new_channel()
                await layer.group_add(_GROUP, channel)
            self._layer = layer
            async with asyncio.TaskGroup() as tasks:
                tasks.create_task(self._speak())
                tasks.create_task(self._listen(channel))
        finally:
            self._layer = None
            with contextlib.suppress(*_FAILURES):
                await asyncio.wait_for(layer.flush(), _RETRY_SECONDS)

    async def _speak(self) -> None:
        spoke_at = 0.0
        while True:
            if self._outbox or time.monotonic() - spoke_at > _HEARTBEAT_SECONDS:
                spoke_at = time.monotonic()
                await self._send_batch()
            await asyncio.sleep(_BATCH_SECONDS)

    async def _send_batch(self) -> None:
        notices, self._outbox = self._outbox, []
        self._number += 1
        batch = {"from": self._name, "number": self._number, "notices": notices}
        async with asyncio.timeout(_SILENCE_SECONDS):
            await self._layer.group_send(_GROUP, batch)

    async def _listen(self, channel: str) -> None:
        connected = False
        while True:
            async with asyncio.timeout(_SILENCE_SECONDS):
                batch = await self._layer.receive(channel)
            if not connected:
                if self.is_down:
                    logger.info("Redis is back.")
                connected, self.is_down = True, False
                self._resync()
            if batch["from"] != self._name:
                self._hear(batch)

    def _hear(self, batch: dict[str, Any]) -> None:
        for topic, payload in batch["notices"]:
            self._deliver(topic, payload)
        if batch["from"] is None:
            return
        now = time.monotonic()
        if batch["from"] not in self._peers:
            self._peers = {
                name: heard
                for name, heard in self._peers.items()
                if now - heard[1] < _FORGET_PEER_SECONDS
            }
        last_number, _ = self._peers.get(batch["from"], (0, now))
        self._peers[batch["from"]] = (batch["number"], now)
        if batch["number"] != last_number + 1:
            self._resync()


def send_once(topic: str, payload: Any) -> None:
    """For a process that serves no sockets, such as a worker or a command."""

    async def send() -> None:
        layer: Any = channel_layers.make_backend("default")
        try:
            await layer.group_send(_GROUP, {"from": None, "notices": [(topic, payload)]})
        finally:
            await layer.flush()

    try:
        asyncio.run(asyncio.wait_for(send(), _SILENCE_SECONDS))
    except _FAILURES as failure:
        logger.warning("Redis is out of reach, so open pages hear of this late: %r", failure)
