"""One message for many watchers: built once, encoded once, and no more often than a set pace."""

import asyncio
from collections.abc import Callable
from typing import Any

from games.core.database import in_database
from games.core.hub import RESYNC, hub
from games.core.repeat import Coalesced
from games.core.socket_counts import CORRECTED
from games.core.sockets import Socket, encode
from games.core.words import in_english

SENDS_BETWEEN_MOVES = 10
# A worker or a command cannot reach the hub without Redis, so look anyway now and then.
_LOOK_ANYWAY_SECONDS = 15
_EVERY_FEED = "every-feed"


def refresh_every_feed() -> None:
    """For a rare change that could show anywhere, such as a player's name."""
    hub.publish_on_commit(_EVERY_FEED)


class Feeds:
    """A feed for each key that someone is watching in this process.

    `build(key)` runs on a database thread after a notice on `topic(key)`, at most once in
    `pause` seconds. Its message goes out if it differs from the last.
    """

    def __init__(
        self, topic: Callable[[str], str], build: Callable[[str], Any], pause: float
    ) -> None:
        self.topic, self.build, self.pause = topic, build, pause
        self._open: dict[str, Feed] = {}

    async def join(self, key: str, socket: Socket) -> None:
        """Sends the current message, then every change until the socket closes."""
        feed = self._open.get(key) or self._open.setdefault(key, self.new_feed(key))
        feed.watchers.add(socket)
        socket.on_close(lambda: self._leave(key, socket))
        await feed.greet(socket)

    def new_feed(self, key: str) -> "Feed":
        return Feed(self, key)

    def _leave(self, key: str, socket: Socket) -> None:
        self._open[key].watchers.remove(socket)
        if not self._open[key].watchers:
            self._open.pop(key).close()


class Feed:
    def __init__(self, kind: Feeds, key: str) -> None:
        self.watchers: set[Socket] = set()
        self.latest = ""
        self._kind, self._key = kind, key
        self._topics = (kind.topic(key), RESYNC, CORRECTED, _EVERY_FEED)
        self._refresh = Coalesced(self._send_if_changed, kind.pause)
        for topic in self._topics:
            hub.subscribe(topic, self._refresh)
        self._look()

    async def greet(self, socket: Socket) -> None:
        if self.latest:
            await socket.send_text(self.latest)

    def close(self) -> None:
        self._timer.cancel()
        self._refresh.cancel()
        for topic in self._topics:
            hub.unsubscribe(topic, self._refresh)

    def _look(self) -> None:
        self._refresh()
        self._timer = asyncio.get_running_loop().call_later(_LOOK_ANYWAY_SECONDS, self._look)

    def _build(self) -> Any:
        with in_english():
            return self._kind.build(self._key)

    async def _send_if_changed(self) -> None:
        text = encode(await in_database(self._build))
        if text == self.latest:
            return
        self.latest = text
        for count, socket in enumerate(tuple(self.watchers), 1):
            await socket.send_text(text)
            if count % SENDS_BETWEEN_MOVES == 0:
                await asyncio.sleep(0)
