"""Where a new connection waits until it has said what it wants.

A socket's handshake skips Twisted's HTTP server, which would only parse it and write it out again.
When a crowd arrives at once, as after a restart, sockets are let in a few at a time, so that those
who are back can move, and players whose clock is running go first.
"""

import asyncio
import contextlib
import logging
import re
from collections import deque
from typing import Any

from django.db import Error
from twisted.internet.protocol import Protocol

from games.core.db.queries import in_database
from games.core.realtime.coalescing import Coalesced
from games.play.loading import on_the_clock

logger = logging.getLogger(__name__)

_AT_ONCE = 25
_SORTED_AT_ONCE = 500
_SILENCE_SECONDS = 60
_LONGEST_HANDSHAKE = 8192
# Anything less plain is left to daphne.
_HANDSHAKE = re.compile(
    rb"GET (?P<path>/ws/[\w/-]*)(?:\?(?P<query>[\w=&%.-]*))? HTTP/1\.1\r\n"
    rb"(?:[A-Za-z0-9-]+:[ -~]*\r\n)+\r\n"
)


class Door:
    def __init__(self, http_factory: Any, socket_factory: Any) -> None:
        self.build_http, self.build_socket = (
            http_factory.buildProtocol,
            socket_factory.buildProtocol,
        )
        http_factory.buildProtocol = lambda address: Arrival(self, address)
        self._unsorted: deque[Arrival] = deque()
        self._first: deque[Arrival] = deque()
        self._later: deque[Arrival] = deque()
        self._open = Coalesced(self._let_in)

    def queue(self, arrival: "Arrival") -> None:
        self._unsorted.append(arrival)
        self._open()

    async def _let_in(self) -> None:
        if len(self._unsorted) + len(self._later) > _AT_ONCE:
            await self._sort()
        for _ in range(_AT_ONCE):
            if line := self._first or self._later or self._unsorted:
                line.popleft().enter()
        if self._first or self._later or self._unsorted:
            self._open()

    async def _sort(self) -> None:
        while self._unsorted:
            count = min(len(self._unsorted), _SORTED_AT_ONCE)
            arrivals, timed = [self._unsorted.popleft() for _ in range(count)], set()
            with contextlib.suppress(Error):
                timed = await in_database(on_the_clock, [each.game_id for each in arrivals])
            for arrival in arrivals:
                (self._first if arrival.game_id in timed else self._later).append(arrival)
            if count < _SORTED_AT_ONCE:
                return


class Arrival(Protocol):
    transport: Any

    def __init__(self, door: Door, address: Any) -> None:
        self._door, self._address = door, address
        self._handshake: re.Match[bytes] | None = None
        self._has_left = False

    @property
    def game_id(self) -> str:
        assert self._handshake is not None
        return self._handshake["path"].decode().removeprefix("/ws/v1/games/").rstrip("/")

    def connectionMade(self) -> None:  # noqa: N802
        loop = asyncio.get_running_loop()
        self._timer = loop.call_later(_SILENCE_SECONDS, self.transport.abortConnection)

    def connectionLost(self, reason: Any = None) -> None:  # noqa: N802
        self._timer.cancel()
        self._has_left = True

    def dataReceived(self, data: bytes) -> None:  # noqa: N802
        if self._handshake is not None:
            self.transport.abortConnection()  # a client must wait for the answer to its handshake
            return
        if len(data) <= _LONGEST_HANDSHAKE:
            self._handshake = _HANDSHAKE.fullmatch(data)
        if self._handshake and b"\r\nupgrade: websocket\r\n" in data.lower():
            self._door.queue(self)
        else:
            self._hand_over(self._door.build_http(self._address), data)

    def enter(self) -> None:
        assert self._handshake is not None
        if self._has_left:
            return
        try:
            protocol = self._door.build_socket(self._address)
            protocol._raw_query_string = self._handshake["query"] or b""
            self._hand_over(protocol, self._handshake[0])
        except Exception:
            logger.exception("A handshake failed")
            self.transport.abortConnection()

    def _hand_over(self, protocol: Any, data: bytes) -> None:
        self._timer.cancel()
        self.transport.protocol = protocol
        protocol.makeConnection(self.transport)
        protocol.dataReceived(data)
