"""Carries notices between processes through Redis, each only to those that listen to its topic.

A topic is a Redis channel. Redis loses a message only when a connection breaks, so a process that
has been cut off has everyone, itself included, look at the database again.
"""

import asyncio
import contextlib
import logging
import secrets
from collections.abc import Callable, Collection
from typing import Any

import orjson
from django.conf import settings

logger = logging.getLogger(__name__)

RESYNC = "resync"

_PREFIX = "rouge-noir:"
_BATCH_SECONDS = 0.02
_HEARTBEAT_SECONDS = 2.0
_SILENCE_SECONDS = 4.0
_RETRY_SECONDS = 1.0
_PATIENCE_SECONDS = 0.25
# Most notices interest only their sender. Redis drops those, so that nobody has to read them.
_PUBLISH = """
for _, notice in ipairs(cjson.decode(ARGV[1])) do
    local channel, own, message = unpack(notice)
    if redis.call('PUBSUB', 'NUMSUB', channel)[2] > own then
        redis.call('PUBLISH', channel, message)
    end
end
"""


class Relay:
    """`topics` is kept up to date by its owner, who calls `changed` for each that comes or goes."""

    def __init__(self, topics: Collection[str], deliver: Callable[[str, Any], None]) -> None:
        self.is_down = False
        self._topics, self._deliver = topics, deliver
        self._name = secrets.token_hex(8)
        self._outbox: dict[str, list[Any]] = {}
        self._subscribed: set[str] = set()
        self._changed: set[str] = set()
        self._wanted = asyncio.Event()
        self._answered = asyncio.Event()
        self._in_step = asyncio.Event()
        self._may_have_missed = False
        self._speaker: Any = None
        self._speaking = asyncio.Lock()

    def send(self, topic: str, payload: Any) -> None:
        payloads = self._outbox.setdefault(topic, [])
        if payload is not None or None not in payloads:
            payloads.append(payload)
        self._wanted.set()

    def changed(self, topic: str) -> None:
        if not self._changed:
            self._in_step = asyncio.Event()
        self._changed.add(topic)
        self._wanted.set()

    async def listening(self) -> None:
        """Returns once no notice can be missed on any topic, or a RESYNC is sure to follow."""
        if self._speaker is None or self._in_step.is_set():
            return
        try:
            async with asyncio.timeout(_PATIENCE_SECONDS):
                await self._in_step.wait()
        except TimeoutError:
            self._may_have_missed = True
            self.changed(RESYNC)

    async def run(self) -> None:
        while True:
            try:
                await self._stay_connected()
            except* Exception as failures:
                if not self.is_down:
                    reason = repr(failures.exceptions[0])
                    logger.warning("Redis is out of reach, so we poll the database: %s", reason)
                self.is_down = True
            self._outbox = {RESYNC: [None]}
            self._changed.clear()
            self._deliver(RESYNC, None)
            await asyncio.sleep(_RETRY_SECONDS)

    async def flush(self) -> None:
        if self._speaker is not None:
            with contextlib.suppress(Exception):
                async with asyncio.timeout(_SILENCE_SECONDS), self._speaking:
                    await self._publish()

    async def _stay_connected(self) -> None:
        # Plain connections: redis-py's clients reconnect without a word, which would hide a loss.
        from redis.asyncio import ConnectionPool

        pool = ConnectionPool.from_url(settings.REDIS_URL, protocol=2, socket_timeout=None)
        speaker, listener = pool.make_connection(), pool.make_connection()  # type: ignore[no-untyped-call]
        try:
            async with asyncio.timeout(_SILENCE_SECONDS):
                await speaker.connect()
                await listener.connect()
            self._subscribed.clear()
            for topic in (*self._topics, RESYNC):
                self.changed(topic)
            self._speaker, self._may_have_missed = speaker, True
            async with asyncio.TaskGroup() as tasks:
                tasks.create_task(self._speak(listener))
                tasks.create_task(self._listen(listener))
        finally:
            self._speaker = None
            for connection in (speaker, listener):
                await connection.disconnect(nowait=True)

    async def _speak(self, listener: Any) -> None:
        loop, checked_at = asyncio.get_running_loop(), 0.0
        while True:
            self._wanted.clear()
            async with asyncio.timeout(_SILENCE_SECONDS), self._speaking:
                if self._changed or loop.time() - checked_at >= _HEARTBEAT_SECONDS:
                    checked_at = loop.time()
                    await self._subscribe(listener)
                await self._publish()
            if self.is_down:
                logger.info("Redis is back.")
                self.is_down = False
            await asyncio.sleep(_BATCH_SECONDS)
            if not self._wanted.is_set():
                heartbeat = loop.call_later(_HEARTBEAT_SECONDS, self._wanted.set)
                await self._wanted.wait()
                heartbeat.cancel()

    async def _subscribe(self, listener: Any) -> None:
        """The answer to the ping shows that the rest has taken effect, and that Redis is there."""
        changed, self._changed, in_step = self._changed, set(), self._in_step
        missed, self._may_have_missed = self._may_have_missed, False
        wanted = {topic for topic in changed if topic in self._topics}
        new, old = wanted - self._subscribed, (changed - wanted) & self._subscribed
        commands = [
            (command, *(_PREFIX + topic for topic in topics))
            for command, topics in (("SUBSCRIBE", new), ("UNSUBSCRIBE", old))
            if topics
        ]
        self._answered.clear()
        await listener.send_packed_command(listener.pack_commands([*commands, ("PING",)]))
        await self._answered.wait()
        self._subscribed |= new
        self._subscribed -= old
        in_step.set()
        if missed:
            self._deliver(RESYNC, None)

    async def _publish(self) -> None:
        if outbox := self._outbox:
            self._outbox = {}
            batch = [
                (_PREFIX + topic, int(topic in self._subscribed), _message(self._name, payloads))
                for topic, payloads in outbox.items()
            ]
            await self._speaker.send_command("EVAL", _PUBLISH, 0, orjson.dumps(batch))
            await self._speaker.read_response()

    async def _listen(self, listener: Any) -> None:
        while True:
            reply = await listener.read_response()
            if reply[0] == b"message":
                sender, payloads = orjson.loads(reply[2])
                if sender != self._name:
                    topic = reply[1].decode().removeprefix(_PREFIX)
                    for payload in payloads:
                        self._deliver(topic, payload)
            elif reply == b"PONG" or reply[0] == b"pong":
                self._answered.set()


def _message(sender: str | None, payloads: list[Any]) -> str:
    return orjson.dumps((sender, payloads)).decode()


def send_once(topic: str, payload: Any) -> None:
    """For a process that serves no sockets, such as a worker or a command."""
    import redis

    timeouts = {"socket_connect_timeout": _SILENCE_SECONDS, "socket_timeout": _SILENCE_SECONDS}
    try:
        with redis.Redis.from_url(settings.REDIS_URL, **timeouts) as client:
            client.publish(_PREFIX + topic, _message(None, [payload]))
    except (redis.RedisError, OSError) as failure:
        logger.warning("Redis is out of reach, so open pages hear of this late: %r", failure)
