"""A feed for a crowd: a few shared messages and one of each watcher's own, all built at once.

A watcher is sent only the messages that have changed, and never has to ask for their own.
"""

import asyncio
from collections.abc import Callable, Mapping, Sequence
from typing import Any, NamedTuple

from games.core.database import in_database
from games.core.feeds import SENDS_BETWEEN_MOVES, Feed, Feeds
from games.core.hub import hub
from games.core.sockets import Socket, encode


class Edition(NamedTuple):
    shared: Sequence[Any]
    own: Mapping[int, Any] = {}
    """By account."""
    others: Any = None
    """For any other account."""
    patience: float = 0
    """How long, in seconds, a notice on the busy topic may wait."""
    stale_in: float | None = None
    """When it changes with no notice at all."""


class PersonalFeeds(Feeds):
    """`build(key)` returns an Edition. `busy_topic(key)` may be told of every move."""

    def __init__(
        self,
        topic: Callable[[str], str],
        busy_topic: Callable[[str], str],
        build: Callable[[str], Edition],
        pause: float,
    ) -> None:
        super().__init__(topic, build, pause)
        self.busy_topic = busy_topic

    def new_feed(self, key: str) -> Feed:
        return _PersonalFeed(self, key)


class _PersonalFeed(Feed):
    def __init__(self, kind: PersonalFeeds, key: str) -> None:
        super().__init__(kind, key)
        self._edition = Edition([])
        self._shared: list[str] = []
        self._sent: dict[Socket, list[str]] = {}
        self._soon: asyncio.TimerHandle | None = None
        self._when_stale: asyncio.TimerHandle | None = None
        self._busy_topic = kind.busy_topic(key)
        hub.subscribe(self._busy_topic, self._refresh_soon)

    def close(self) -> None:
        super().close()
        hub.unsubscribe(self._busy_topic, self._refresh_soon)
        for timer in (self._soon, self._when_stale):
            if timer is not None:
                timer.cancel()

    async def greet(self, socket: Socket) -> None:
        self._sent[socket] = []
        socket.on_close(lambda: self._sent.pop(socket))
        # An edition that is about to be replaced may not know that this player has just joined.
        if not self._refresh.is_wanted:
            await self._update(socket)

    def _refresh_soon(self, _notice: object) -> None:
        if self._soon is None:
            self._soon = asyncio.get_running_loop().call_later(
                self._edition.patience, self._refresh
            )

    async def _send_if_changed(self) -> None:
        for timer in (self._soon, self._when_stale):
            if timer is not None:
                timer.cancel()
        self._soon = None
        edition: Edition = await in_database(self._build)
        self._edition, self._shared = edition, [encode(each) for each in edition.shared]
        if edition.stale_in is not None:
            loop = asyncio.get_running_loop()
            self._when_stale = loop.call_later(edition.stale_in, self._refresh)
        for count, socket in enumerate(tuple(self._sent), 1):
            await self._update(socket)
            if count % SENDS_BETWEEN_MOVES == 0:
                await asyncio.sleep(0)

    async def _update(self, socket: Socket) -> None:
        if (sent := self._sent.get(socket)) is None:
            return
        texts, account = list(self._shared), getattr(socket, "user_id", None)
        if account is not None and (own := self._edition.own.get(account, self._edition.others)):
            texts.append(encode(own))
        self._sent[socket] = texts
        for text in texts:
            if text not in sent:
                await socket.send_text(text)
