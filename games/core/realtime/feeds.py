"""What every read-only socket follows: messages that are read and encoded once for all readers,
plus each reader's own. A reader is sent only what has changed, and never has to ask."""

import asyncio
import time
from collections.abc import Callable, Collection, Hashable, Mapping, Sequence
from datetime import datetime
from typing import Any, NamedTuple

from pydantic import BaseModel

from games.core.db.queries import in_database
from games.core.errors import NotFound
from games.core.realtime.coalescing import Coalesced
from games.core.realtime.hub import RESYNC, hub
from games.core.realtime.socket_counts import CORRECTED
from games.core.realtime.sockets import Socket, encode
from games.core.text.words import in_english

Message = dict[str, Any]
Reader = int | None
"""An account's id, or None for a visitor."""

_SENDS_BETWEEN_MOVES = 10
_READERS_AT_ONCE = 200
_NEWCOMERS_PAUSE_SECONDS = 0.05
# However many follow a busy topic, telling them takes at most a fifth of the time.
_REST_PER_SECOND_OF_WORK = 4
_LONGEST_REST_SECONDS = 20
# A worker or a command cannot reach the hub without Redis, so look anyway now and then.
_LOOK_ANYWAY_SECONDS = 15
_EVERY_FEED = "every-feed"


class Edition(NamedTuple):
    """One reading of what a feed shows."""

    shared: Sequence[Message]
    own: Callable[[Collection[Reader]], Mapping[Reader, Message]] | None = None
    """Gives some readers' own messages, on a database thread."""
    is_joined: bool = False
    """Whether a reader's own message is sent as more fields of the one shared message."""
    lasts: float = 0
    """For how many seconds it serves newcomers, and notices on the busy topic wait."""
    changes_at: datetime | None = None
    """When it becomes outdated with no notice at all."""


class Source(NamedTuple):
    """`read(key)` runs after a notice on `topic`, at most once in `pause` seconds.

    `busy_topic` may be told of every move or result, so its notices also wait for a rest.
    """

    read: Callable[[Any], Edition | Message]
    key: Hashable
    topic: str
    pause: float
    busy_topic: str = ""


def message_of(kind: str, facts: BaseModel) -> Message:
    return {"type": kind, **facts.model_dump(mode="json")}


def refresh_every_feed() -> None:
    """For a rare change that could show anywhere, such as a player's name."""
    hub.publish_on_commit(_EVERY_FEED)


def follow(source: Source, socket: Socket, reader: Reader, *, greet: bool = True) -> None:
    """Send the current messages, then every change until the socket closes.

    A socket that has just been told how things stand needs no greeting, and waits for the rest.
    """
    (_feeds.get(source) or _feeds.setdefault(source, Feed(source))).add(socket, reader, greet)


class Feed:
    """It exists while someone in this process follows its source."""

    def __init__(self, source: Source) -> None:
        self._source = source
        self._readers: dict[Socket, Reader] = {}
        self._newcomers: set[Socket] = set()
        self._sent: dict[Socket, list[int]] = {}
        self._edition, self._shared = Edition([]), [""]
        self._read_at = self._rested_at = 0.0
        self._telling = asyncio.Lock()
        self._timer: asyncio.TimerHandle | None = None
        self._refresh = Coalesced(self._tell_everyone, source.pause)
        self._welcome = Coalesced(self._tell_newcomers, _NEWCOMERS_PAUSE_SECONDS)
        self._after_rest = Coalesced(self._tell_after_a_rest)
        listeners = dict.fromkeys((source.topic, RESYNC, CORRECTED, _EVERY_FEED), self._refresh)
        listeners[source.busy_topic] = self._after_rest
        self._listeners = [(topic, each) for topic, each in listeners.items() if topic]
        for topic, listener in self._listeners:
            hub.subscribe(topic, listener)
        self._refresh()

    def add(self, socket: Socket, reader: Reader, greet: bool) -> None:
        self._readers[socket] = reader
        socket.on_close(lambda: self._remove(socket))
        if greet:
            self._newcomers.add(socket)
            self._welcome()
        else:
            self._after_rest()

    def _remove(self, socket: Socket) -> None:
        del self._readers[socket]
        self._newcomers.discard(socket)
        self._sent.pop(socket, None)
        if not self._readers:
            del _feeds[self._source]
            for topic, listener in self._listeners:
                hub.unsubscribe(topic, listener)
            for work in (self._refresh, self._welcome, self._after_rest, self._timer):
                if work is not None:
                    work.cancel()

    async def _tell_newcomers(self) -> None:
        async with self._telling:
            # An edition that is about to be replaced may not know that they have just joined.
            if (newcomers := tuple(self._newcomers)) and not self._refresh.is_wanted:
                if time.monotonic() - self._read_at >= self._edition.lasts:
                    await in_database(self._read)
                await self._tell(newcomers)

    async def _tell_after_a_rest(self) -> None:
        await asyncio.sleep(self._rested_at - time.monotonic())
        await self._tell_everyone()

    async def _tell_everyone(self) -> None:
        async with self._telling:
            began, sockets = time.monotonic(), tuple(self._readers)
            await in_database(self._read)
            self._set_timer()
            await self._tell(sockets)
        rest = min(_REST_PER_SECOND_OF_WORK * (time.monotonic() - began), _LONGEST_REST_SECONDS)
        self._rested_at = time.monotonic() + max(rest, self._source.pause, self._edition.lasts)

    def _set_timer(self) -> None:
        wait: float = _LOOK_ANYWAY_SECONDS
        if changes_at := self._edition.changes_at:
            wait = min(wait, changes_at.timestamp() - time.time())
        if self._timer is not None:
            self._timer.cancel()
        self._timer = asyncio.get_running_loop().call_later(wait, self._refresh)

    def _read(self) -> None:
        try:
            with in_english():
                found = self._source.read(self._source.key)
        except NotFound as refusal:
            found = {"type": "gone", "code": refusal.code or "not_found", "message": str(refusal)}
        self._edition = found if isinstance(found, Edition) else Edition([found])
        self._shared = [encode(message) for message in self._edition.shared]
        self._read_at = time.monotonic()

    def _read_own(self, readers: Collection[Reader]) -> dict[Reader, str]:
        assert self._edition.own is not None
        with in_english():
            return {reader: encode(own) for reader, own in self._edition.own(readers).items()}

    async def _tell(self, sockets: Sequence[Socket]) -> None:
        for start in range(0, len(sockets), _READERS_AT_ONCE):
            some = sockets[start : start + _READERS_AT_ONCE]
            readers = {socket: self._readers.get(socket) for socket in some}
            own = {}
            if self._edition.own is not None:
                own = await in_database(self._read_own, set(readers.values()))
            for count, (socket, reader) in enumerate(readers.items(), 1):
                await self._send(socket, own.get(reader))
                if count % _SENDS_BETWEEN_MOVES == 0:
                    await asyncio.sleep(0)

    async def _send(self, socket: Socket, own: str | None) -> None:
        if socket not in self._readers:
            return
        texts = self._shared if own is None else [*self._shared, own]
        if self._edition.is_joined:
            texts = [f"{texts[0][:-1]},{texts[1][1:]}"]
        sent, self._sent[socket] = self._sent.get(socket, ()), [hash(text) for text in texts]
        self._newcomers.discard(socket)
        for text in texts:
            if hash(text) not in sent:
                await socket.send_text(text)


_feeds: dict[Source, Feed] = {}
