"""daphne, with the bounds and the orderly stop that it lacks.

As it comes, it keeps any amount in memory: of an upload, of what a socket sends, and of what a
client leaves unread.
"""

import asyncio
import contextlib
from collections.abc import Callable
from pathlib import Path
from typing import Any

from daphne import server
from daphne.http_protocol import WebRequest
from daphne.ws_protocol import WebSocketProtocol
from django.conf import settings
from twisted.internet import defer
from twisted.web.http import HTTPChannel

from games.core import metrics, services
from games.core.realtime.sockets import NEVER_WAITS, Application, Message, Scope

_UNREAD_MESSAGES = 64
_UNSENT_BYTES = 1024 * 1024
_LOOK_SECONDS = 0.01
_STOPPING_SECONDS = 3
# Without it, ServeStatic starts a thread for each file that it sends.
_PATH_SEND = "http.response.pathsend"
_EXTENSIONS: Scope = {_PATH_SEND: {}, NEVER_WAITS: {}}


class _Backlog:
    """A Twisted producer, which is paused while its client leaves too much unread."""

    def __init__(self) -> None:
        self.cleared = asyncio.Event()
        self.resumeProducing()

    def pauseProducing(self) -> None:
        self.cleared.clear()

    def resumeProducing(self) -> None:
        self.cleared.set()
        self.size = 0

    stopProducing = resumeProducing


class _Request(WebRequest):  # type: ignore[misc]
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        # Django reads forms; Twisted would read them too, on the event loop.
        super().__init__(*args, **kwargs, parsePOSTFormSubmission=False)

    def handleContentChunk(self, data: bytes) -> None:
        """Keeps just enough for Django to see that the body is too long."""
        room = settings.DATA_UPLOAD_MAX_MEMORY_SIZE + 1 - self.content.tell()
        super().handleContentChunk(data[:room])

    async def wait_for_reader(self) -> None:
        if self.channel is not None:
            if self.producer is None:
                self.registerProducer(_Backlog(), streaming=True)
            await self.producer.cleared.wait()

    def finish(self) -> None:
        if self.producer is not None:
            self.unregisterProducer()
        super().finish()

    def drop_if_unfinished(self, _application: object) -> None:
        """The client must not take part of a file for the whole."""
        if not self.finished and self.channel is not None:
            self.transport.abortConnection()


class _Channel(HTTPChannel):
    def connectionMade(self) -> None:
        self.requestFactory = _Request  # daphne's factory has just put its own class here
        super().connectionMade()  # type: ignore[no-untyped-call]


class _Socket(WebSocketProtocol):  # type: ignore[misc]
    _is_reading = True

    def onOpen(self) -> None:
        super().onOpen()
        self._backlog = _Backlog()
        self.transport.unregisterProducer()  # the HTTP channel that the handshake came by
        self.transport.registerProducer(self._backlog, True)

    def onMessage(self, payload: bytes, is_binary: bool) -> None:
        """Stops reading from a client that sends faster than it is served."""
        super().onMessage(payload, is_binary)
        is_large = len(payload) > settings.MESSAGE_BYTES
        if self._is_reading and (is_large or self.application_queue.qsize() > _UNREAD_MESSAGES):
            self._is_reading = False
            self.transport.pauseProducing()
            self._read_on()

    def _read_on(self) -> None:
        if self.state == self.STATE_OPEN and not self.application_queue.empty():
            asyncio.get_running_loop().call_later(_LOOK_SECONDS, self._read_on)
        else:
            self._is_reading = True
            self.transport.resumeProducing()

    def serverSend(self, content: str, binary: bool = False) -> None:
        """Drops a client that does not read. Waiting for it would hold up a whole feed."""
        if self.state != self.STATE_OPEN:
            return
        if not self._backlog.cleared.is_set():
            self._backlog.size += len(content)
        if self._backlog.size > _UNSENT_BYTES:
            metrics.SLOW_READERS.inc()
            self.dropConnection(abort=True)
        else:
            super().serverSend(content, binary)


class Server(server.Server):  # type: ignore[misc]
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
            ready_callable=lambda: asyncio.get_event_loop().call_soon(services.start),
        )
        self.failure = ""
        self._on_ready = on_ready

    def listen_success(self, port: Any) -> None:
        self._port = port
        self.http_factory.protocol, self.ws_factory.protocol = _Channel, _Socket
        with contextlib.suppress(OSError):  # what it prints may go to a full disk
            self._on_ready(port.getHost().port)

    def listen_error(self, failure: Any) -> None:
        self.failure = failure.getErrorMessage()
        self.stop()

    def create_application(self, protocol: Any, scope: Scope) -> Any:
        inbox = super().create_application(protocol, {**scope, "extensions": _EXTENSIONS})
        if scope["type"] == "http":
            application = self.connections[protocol]["application_instance"]
            application.add_done_callback(protocol.drop_if_unfinished)
        return inbox

    async def handle_reply(self, protocol: Any, message: Message) -> None:
        if message["type"] == _PATH_SEND:
            message = {"type": "http.response.body", "body": Path(message["path"]).read_bytes()}
        await super().handle_reply(protocol, message)
        if message.get("more_body"):
            await protocol.wait_for_reader()

    def kill_all_applications(self) -> "defer.Deferred[None]":
        return defer.Deferred.fromFuture(asyncio.ensure_future(self._stop_gracefully()))

    async def _stop_gracefully(self) -> None:
        """Take nothing new, finish what has begun, and tell the players to come back."""
        self._port.stopListening()
        await services.stop()
        applications = (each.get("application_instance") for each in self.connections.values())
        if running := [task for task in applications if task and not task.done()]:
            _, late = await asyncio.wait(running, timeout=_STOPPING_SECONDS)
            for task in late:
                task.cancel()
            await asyncio.gather(*late, return_exceptions=True)
