"""What every socket shares: the Origin check, JSON framing, heartbeats, limits and clean-up."""

import asyncio
import logging
from collections.abc import Awaitable, Callable, MutableMapping
from enum import IntEnum
from functools import cached_property
from typing import Any

import orjson
from channels.consumer import AsyncConsumer
from django.conf import settings
from django.db import Error
from django.utils.translation import gettext_lazy as _

from games.core import metrics
from games.core.http.addresses import address_behind_proxies, origin_is_ours
from games.core.http.throttle import Bucket
from games.core.text import languages
from games.core.text.words import Text, filled, number, worded

logger = logging.getLogger(__name__)

Scope = dict[str, Any]
Message = MutableMapping[str, Any]
Receive = Callable[[], Awaitable[Message]]
Send = Callable[[Any], Awaitable[None]]
Application = Callable[[Scope, Receive, Send], Awaitable[None]]

NEVER_WAITS = "rouge_noir.never_waits"
"""An ASGI extension: the server drops slow readers itself, which spares each message a timer."""

_FLOOD_PAUSE_SECONDS = 0.002
_FLOOD_MESSAGES = 2000
_SEND_SECONDS = 0.25


class Close(IntEnum):
    """A client should reconnect after the first two, and not after the rest."""

    RESTARTING = 4012
    UNAVAILABLE = 4013
    SIGNED_OUT = 4401
    FORBIDDEN = 4403
    NOT_FOUND = 4404
    TOO_MANY = 4429


class TurnedAway(Exception):
    """Raised in `opened`: the client gets a `refused` message, then the close code."""

    def __init__(self, close: Close, message: Text, code: str = "forbidden") -> None:
        super().__init__(message)
        self.close, self.code, self.reason = close, code, message


def encode(message: Any) -> str:
    return orjson.dumps(message).decode()


open_sockets: set["Socket"] = set()


class Socket(AsyncConsumer):
    """Subclasses fill in `opened`, and `received` if they take messages besides `ping`.

    It has no channel of its own: the hub fans out within the process. It also skips Channels'
    dispatch, which waits on one shared thread before every message.
    """

    is_closed = False
    is_busy = False

    async def opened(self, **route: str) -> None:
        raise NotImplementedError

    async def received(self, message: dict[str, Any]) -> None:
        await self.refuse("malformed", _("This socket takes no message but ping."))

    async def refuse(self, code: str, reason: Text, about: dict[str, Any] | None = None) -> None:
        await self.send_json({"type": "refused", "code": code, "message": reason})

    def word(self, text: Text) -> str:
        """In this socket's language. None is ever active, as sockets share games and feeds."""
        return worded(text, self.language)

    @cached_property
    def language(self) -> str:
        return languages.asked_for(self.headers)

    def pong(self) -> dict[str, Any]:
        return {"type": "pong"}

    def within_rate(self, message: dict[str, Any] | None) -> bool:
        return self._bucket.take()

    def on_close(self, clean_up: Callable[[], object]) -> None:
        """Runs however the socket ends, an exception included."""
        self._clean_ups.append(clean_up)

    async def send_json(self, message: Any) -> None:
        if message.get("type") == "refused":
            message = {**message, "message": self.word(message["message"])}
        await self.send_text(encode(message))

    async def send_text(self, text: str) -> None:
        if not self.is_closed:
            await self._deliver({"type": "websocket.send", "text": text})

    async def close(self, code: Close) -> None:
        if not self.is_closed:
            self.is_closed = True
            await self._deliver({"type": "websocket.close", "code": int(code)})

    async def _deliver(self, message: Message) -> None:
        """A server may wait for a client that does not read, and raise for one that has gone."""
        if self._never_waits:
            return await self._send(message)
        try:
            async with asyncio.timeout(_SEND_SECONDS):
                await self._send(message)
        except OSError as error:
            metrics.SLOW_READERS.inc(isinstance(error, TimeoutError))
            self.is_closed = True

    async def __call__(self, scope: Any, receive: Receive, send: Send) -> None:  # type: ignore[override]
        self.scope, self._send = scope, send
        self._never_waits = NEVER_WAITS in (scope.get("extensions") or ())
        self.headers = {key.decode("latin-1"): v.decode("latin-1") for key, v in scope["headers"]}
        self._clean_ups: list[Callable[[], object]] = []
        self._bucket = Bucket(settings.ACTIONS_PER_SECOND, settings.ACTION_BURST)
        self._over_limit = 0
        await receive()
        if not origin_is_ours(self.headers):
            await send({"type": "websocket.close"})
            return
        await self._deliver({"type": "websocket.accept"})
        open_sockets.add(self)
        try:
            await self._open()
            while not self.is_closed:
                frame = await receive()
                if frame["type"] != "websocket.receive" or self.is_closed:
                    break
                self.is_busy = True
                await self._read(frame)
                self.is_busy = False
        finally:
            self.is_closed, self.is_busy = True, False
            open_sockets.discard(self)
            while self._clean_ups:
                self._clean_ups.pop()()

    @property
    def address(self) -> str:
        peer = (self.scope.get("client") or [""])[0]
        return address_behind_proxies(peer, self.headers.get("x-forwarded-for", ""))

    async def admit(self) -> None:
        """Runs before `opened`, and may raise TurnedAway too."""

    async def _open(self) -> None:
        try:
            await self.admit()
            await self.opened(**self.scope["url_route"]["kwargs"])
        except TurnedAway as refusal:
            await self.refuse(refusal.code, refusal.reason)
            await self.close(refusal.close)
        except Error as error:
            logger.debug("A socket was turned away, as the database cannot be used: %s", error)
            await self.refuse("unavailable", _("The server cannot use its database just now."))
            await self.close(Close.UNAVAILABLE)

    async def _read(self, frame: Message) -> None:
        message, fault = _parse(frame.get("text"))
        if settings.RATE_LIMITS and not self.within_rate(message):
            await self._slow_down(message)
        elif message is None:
            await self.refuse("malformed", fault)
            await asyncio.sleep(0)
        elif message.get("type") == "ping":
            await self.send_json(self.pong())
        else:
            await self.received(message)

    async def _slow_down(self, message: dict[str, Any] | None) -> None:
        reason = filled(
            _("Too fast: the limit is %(limit)s actions a second."),
            limit=settings.ACTIONS_PER_SECOND,
        )
        await self.refuse("rate_limited", reason, message)
        self._over_limit += 1
        if self._over_limit > _FLOOD_MESSAGES:
            await self.close(Close.TOO_MANY)
        await asyncio.sleep(_FLOOD_PAUSE_SECONDS)


def _parse(text: str | None) -> tuple[dict[str, Any] | None, Text]:
    if text is None:
        return None, _("Send JSON as a text frame, not a binary one.")
    data = text.encode()
    if len(data) > settings.MESSAGE_BYTES:
        return None, filled(
            _("A message can be at most %(limit)s bytes."), limit=number(settings.MESSAGE_BYTES)
        )
    try:
        message = orjson.loads(data)
    except orjson.JSONDecodeError:
        return None, _("That message is not valid JSON.")
    return (message, "") if isinstance(message, dict) else (None, _("A message is a JSON object."))


class NoSuchSocket(Socket):
    async def opened(self, **route: str) -> None:
        raise TurnedAway(Close.NOT_FOUND, _("There is no socket at this address."))
