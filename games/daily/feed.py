"""A table's live feed. A watcher can be sent their own row with it, so that none has to ask."""

import asyncio
import time
from collections.abc import Collection, Sequence
from typing import Any, NamedTuple

from django.http import QueryDict
from django.utils.translation import gettext_lazy as _

from games.core.database import in_database
from games.core.errors import NotFound
from games.core.feeds import SENDS_BETWEEN_MOVES, Feed, Feeds
from games.core.repeat import Coalesced
from games.core.sockets import Socket, encode
from games.core.words import filled, in_english
from games.daily.days import Period
from games.daily.leaderboards import PAGE_SIZE, leaderboard, own_rows, would_places
from games.daily.schemas import Leaderboard
from games.daily.scoring import period_topic
from games.daily.tables import Table
from games.play.kinds import Among, parse_among

_NEWCOMERS_PAUSE_SECONDS = 0.05
# However many watch, telling them takes at most a fifth of the time.
_REST_PER_SECOND_OF_WORK = 4
_LONGEST_REST_SECONDS = 20
_READ_AT_ONCE = 200
_NOTHING_OWN = {"me": None, "would_place": None}


class Watched(NamedTuple):
    """What a socket has asked to follow."""

    table: Table
    offset: int = 0
    with_own: bool = False

    @staticmethod
    def asked(period: str, query: QueryDict) -> "Watched":
        table = Table(Period.parse(period), parse_among(query.get("players"), Among.ALL))
        offset = query.get("offset") or "0"
        if not (offset.isdecimal() and len(offset) < 10 and int(offset) % PAGE_SIZE == 0):
            raise NotFound(filled(_("An offset is a multiple of %(size)s."), size=PAGE_SIZE))
        return Watched(table, int(offset), query.get("me") == "1")

    @staticmethod
    def parse(key: str) -> "Watched":
        table, offset, with_own = key.split("/")
        return Watched(Table.parse(table), int(offset), with_own == "True")

    @property
    def key(self) -> str:
        return f"{self.table.key}/{self.offset}/{self.with_own}"


class TableFeeds(Feeds):
    def __init__(self, pause: float) -> None:
        super().__init__(_topic, _read_page, pause)

    def new_feed(self, key: str) -> Feed:
        return _TableFeed(self, key)


def _topic(key: str) -> str:
    return period_topic(Watched.parse(key).table.key)


def _read_page(key: str) -> Leaderboard:
    (period, among), offset, _ = Watched.parse(key)
    return leaderboard(period, among=among, offset=offset)


def _read_own(table: Table, page: Leaderboard, accounts: Collection[int]) -> dict[int, str]:
    """Encoded, for those accounts that have a row or a guest's result."""
    with in_english():
        rows = own_rows(table, accounts, page.sealed)
        places = would_places(table, [each for each in accounts if each not in rows])
    found: dict[int, dict[str, Any]] = {pk: {"me": row.model_dump()} for pk, row in rows.items()}
    found |= {pk: {"would_place": place.model_dump()} for pk, place in places.items()}
    return {pk: encode(_NOTHING_OWN | own) for pk, own in found.items()}


class _TableFeed(Feed):
    """Each message is read after its watcher came, so it is never older than their page."""

    def __init__(self, kind: Feeds, key: str) -> None:
        self._watched = Watched.parse(key)
        self._newcomers: set[Socket] = set()
        self._sent: dict[Socket, int] = {}
        self._telling = asyncio.Lock()
        self._welcome = Coalesced(self._tell_newcomers, _NEWCOMERS_PAUSE_SECONDS)
        super().__init__(kind, key)

    async def greet(self, socket: Socket) -> None:
        self._newcomers.add(socket)
        socket.on_close(lambda: self._forget(socket))
        self._welcome()

    def close(self) -> None:
        super().close()
        self._welcome.cancel()

    def _forget(self, socket: Socket) -> None:
        self._newcomers.discard(socket)
        self._sent.pop(socket, None)

    async def _tell_newcomers(self) -> None:
        async with self._telling:
            await self._tell(tuple(self._newcomers))

    async def _send_if_changed(self) -> None:
        async with self._telling:
            began = time.monotonic()
            await self._tell(tuple(self._sent))
        rest = _REST_PER_SECOND_OF_WORK * (time.monotonic() - began)
        await asyncio.sleep(min(rest, _LONGEST_REST_SECONDS) - self._kind.pause)

    async def _tell(self, sockets: Sequence[Socket]) -> None:
        if not sockets:
            return
        page: Leaderboard = await in_database(self._build)
        table, _, with_own = self._watched
        shared = encode({"type": "leaderboard", **page.model_dump(exclude=set(_NOTHING_OWN))})
        usual = encode(_NOTHING_OWN if with_own else {"would_place": None})
        for start in range(0, len(sockets), _READ_AT_ONCE):
            some = sockets[start : start + _READ_AT_ONCE]
            batch = {socket: getattr(socket, "user_id", None) for socket in some}
            accounts = {each for each in batch.values() if with_own and each is not None}
            own = await in_database(_read_own, table, page, accounts) if accounts else {}
            for count, (socket, account) in enumerate(batch.items(), 1):
                await self._send(socket, shared, own.get(account or 0, usual))
                if count % SENDS_BETWEEN_MOVES == 0:
                    await asyncio.sleep(0)

    async def _send(self, socket: Socket, shared: str, own: str) -> None:
        """Two JSON objects as one, unless the watcher has gone or has been sent just that."""
        mark = hash((shared, own))
        if socket in self.watchers and self._sent.get(socket) != mark:
            self._newcomers.discard(socket)
            self._sent[socket] = mark
            await socket.send_text(f"{shared[:-1]},{own[1:]}")
