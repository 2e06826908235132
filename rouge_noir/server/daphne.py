"""daphne, with the backpressure and the orderly stop that it lacks."""

import asyncio
import contextlib
import gc
import sys
from collections.abc import Callable
from functools import partial
from typing import Any

from games.core.memory import give_back_memory
from rouge_noir.server.door import Door

from daphne.server import Server as Daphne  # isort: skip (it must install its reactor first)
from autobahn.websocket import protocol as autobahn
from django.conf import settings
from twisted.internet import defer

from games.core import metrics, services
from games.core.http.streaming import READER
from games.core.realtime.asgi_types import Application, Message, Scope
from games.core.realtime.hub import hub
from rouge_noir.server.readers import HttpReader, unsent_bytes
from rouge_noir.server.uploads import bound_uploads

_UNREAD_MESSAGES = 64
_UNSENT_BYTES = 1024 * 1024
_CHECKED_AT_ONCE = 25
_CHECK_PAUSE_SECONDS = 0.01


class _Inbox(asyncio.Queue[Message]):
    """Stops reading from a client that sends faster than it is served."""

    def __init__(self, transport: Any) -> None:
        super().__init__()
        self._transport = transport
        self._paused = False

    def put_nowait(self, item: Message) -> None:
        for key in ("text", "bytes"):
            if len(item.get(key, "")) > settings.MESSAGE_BYTES:
                # Keep just enough for the socket to see that it is too long.
                item[key] = item[key][: settings.MESSAGE_BYTES + 1]
        super().put_nowait(item)
        if not self._paused and self.qsize() > _UNREAD_MESSAGES:
            self._paused = True
            self._transport.pauseProducing()

    def get_nowait(self) -> Message:
        if self._paused and self.qsize() <= 1:
            self._paused = False
            self._transport.resumeProducing()
        return super().get_nowait()


class Server(Daphne):  # type: ignore[misc]
    def __init__(
        self, application: Application, host: str, port: int, on_ready: Callable[[int], None]
    ) -> None:
        interface = host.strip("[]").replace(":", r"\:")
        super().__init__(
            application,
            endpoints=[f"tcp:port={port}:interface={interface}:backlog=4096"],
            # After a restart everyone comes back at once; a handshake may wait its turn.
            websocket_handshake_timeout=60,
            websocket_connect_timeout=60,
            websocket_timeout=-1,
            server_name="rouge-noir",
        )
        self.failure = ""
        self._on_ready = on_ready

    def listen_success(self, port: Any) -> None:
        self._port = port
        bound_uploads(self.http_factory)
        Door(self.http_factory, self.ws_factory)
        with contextlib.suppress(OSError):  # what it prints may go to a full disk
            self._on_ready(port.getHost().port)

    def listen_error(self, failure: Any) -> None:
        self.failure = failure.getErrorMessage()
        self.stop()

    def serve(self) -> None:
        # A full collection pauses a busy process for hundreds of ms, so make those rare; the
        # others cost as much as has been replaced since the last, so keep them frequent.
        gc.collect()
        gc.freeze()
        give_back_memory()
        gc.set_threshold(1000, 2, 100)
        # A move changes threads several times, and each time may wait this long for a page.
        sys.setswitchinterval(0.001)
        # autobahn pretty-prints each new socket's options for a debug log that is never written.
        vars(autobahn)["pformat"] = lambda _: ""
        self.ready_callable = lambda: asyncio.get_event_loop().call_soon(services.start)
        self.run()

    def create_application(self, protocol: Any, scope: Scope) -> asyncio.Queue[Message]:
        if scope["type"] != "websocket":
            scope[READER] = HttpReader(protocol.transport)
            return super().create_application(protocol, scope)  # type: ignore[no-any-return]
        inbox = _Inbox(protocol.transport)
        scope["asgi"] = {"version": "3.0"}
        running = self.application(scope, inbox.get, partial(self._send_to_socket, protocol))
        self.connections[protocol]["application_instance"] = asyncio.ensure_future(running)
        return inbox

    async def _send_to_socket(self, protocol: Any, message: Message) -> None:
        if protocol.state not in (protocol.STATE_OPEN, protocol.STATE_CONNECTING):
            return
        if unsent_bytes(protocol.transport) > _UNSENT_BYTES:
            metrics.SLOW_READERS.inc()
            protocol.dropConnection(abort=True)
        else:
            await self.handle_reply(protocol, message)

    def timeout_checker(self) -> None:
        hub.spawn(self._check_timeouts())

    async def _check_timeouts(self) -> None:
        """A few at a time: daphne pings every idle socket in one go, and all moves would wait."""
        while True:
            for count, protocol in enumerate(list(self.connections), 1):
                if protocol in self.connections:
                    protocol.check_timeouts()
                if count % _CHECKED_AT_ONCE == 0:
                    await asyncio.sleep(_CHECK_PAUSE_SECONDS)
            await asyncio.sleep(2)

    def kill_all_applications(self) -> "defer.Deferred[None]":
        return defer.Deferred.fromFuture(asyncio.ensure_future(self._stop_gracefully()))

    async def _stop_gracefully(self) -> None:
        """Take nothing new, finish what has begun, and tell the players to come back."""
        self._port.stopListening()
        await services.stop()
        running = [
            task
            for details in self.connections.values()
            if (task := details.get("application_instance")) and not task.done()
        ]
        if running:
            _, late = await asyncio.wait(running, timeout=3)
            for task in late:
                task.cancel()
            await asyncio.gather(*late, return_exceptions=True)
