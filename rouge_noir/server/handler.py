"""Django's ASGI handler, with each request run from start to end on a thread of its pool.

Django's own starts a thread for each request, and returns to the event loop twice for each
middleware. That cost more than most pages do.
"""

import asyncio
import logging
import random
from functools import cache, partial
from typing import IO, Any

from django.conf import settings
from django.core import signals
from django.core.exceptions import RequestAborted
from django.core.handlers.asgi import ASGIHandler
from django.http import HttpResponse, HttpResponseBase, JsonResponse
from django.template.loader import render_to_string
from django.utils import translation
from django.utils.translation import gettext

from games.core import metrics
from games.core.errors import OUTAGES
from games.core.realtime.sockets import Message, Receive, Scope, Send
from games.core.text import languages
from rouge_noir.server.threads import ThreadPools

logger = logging.getLogger(__name__)

STALLED_SECONDS = 120
# Spread out, so that a crowd does not come back all at once.
_RETRY_SECONDS = (2, 6)


class Handler(ASGIHandler):
    def __init__(self, threads: int) -> None:
        self.load_middleware(is_async=False)
        self._pools = ThreadPools(threads)

    async def __call__(self, scope: Any, receive: Any, send: Any) -> None:
        try:
            body = await self.read_body(_bounded(receive))
        except RequestAborted:
            return
        answering = asyncio.ensure_future(self._answer(scope, body, send))
        leaving = asyncio.ensure_future(_until_gone(receive))
        leaving.add_done_callback(lambda _: answering.cancel())
        try:
            await answering
        except asyncio.CancelledError:
            if not leaving.done():
                raise
        finally:
            leaving.cancel()

    async def _answer(self, scope: Scope, body: IO[bytes], send: Any) -> None:
        pool = self._pools.pool_for(scope)
        if pool.is_full:
            metrics.BUSY.labels(pool.name).inc()
            response: HttpResponseBase = busy_response(scope)
        else:
            response = await pool.run(partial(self._respond, scope, body))
        try:
            await self.send_response(response, _impatient(send) if response.streaming else send)
        except TimeoutError:
            metrics.SLOW_READERS.inc()
        except OUTAGES as error:
            # The server breaks a connection whose answer was left unfinished.
            logger.warning("A download was cut short, as the database cannot be used: %s", error)

    def _respond(self, scope: Scope, body: IO[bytes]) -> HttpResponseBase:
        """The thread's connection goes back to the pool before any of the answer is sent."""
        signals.request_started.send(sender=type(self), scope=scope)
        try:
            request, refusal = self.create_request(scope, body)
            if request is None:
                assert refusal is not None
                return refusal
            response = self.get_response(request)
            request.close()
            return response
        finally:
            body.close()
            signals.request_finished.send(sender=type(self))


def _bounded(receive: Receive) -> Any:
    """Ends a body once Django can see that it is too long, as Django would store any amount."""
    room = settings.DATA_UPLOAD_MAX_MEMORY_SIZE

    async def receive_some() -> Message:
        nonlocal room
        message = await receive()
        room -= len(message.get("body", b""))
        return {**message, "more_body": False} if room < 0 else message

    return receive_some


async def _until_gone(receive: Receive) -> None:
    while (await receive())["type"] != "http.disconnect":
        pass


def _impatient(send: Send) -> Send:
    return lambda message: asyncio.wait_for(send(message), STALLED_SECONDS)


def busy_response(scope: Scope) -> HttpResponse:
    """Answers on the event loop, with no query. X-Busy says that even a POST can be sent again."""
    asked = {name.decode("latin-1"): value.decode("latin-1") for name, value in scope["headers"]}
    language, wait = languages.asked_for(asked), str(random.randint(*_RETRY_SECONDS))
    headers = {"X-Busy": "1", "Retry-After": wait, "Cache-Control": "no-store"}
    metrics.RESPONSES.labels(503).inc()
    if scope["path"].startswith("/api/"):
        with translation.override(language):
            detail = gettext("The site is busy just now. Try again in a moment.")
        return JsonResponse({"detail": detail}, status=503, headers=headers | {"X-For-Player": "1"})
    # A refresh is always a GET, which would lose a form.
    reloads = scope["method"] == "GET"
    if reloads:
        headers["Refresh"] = wait
    return HttpResponse(_page(language, reloads), status=503, headers=headers)


@cache
def _page(language: str, reloads: bool) -> str:
    with translation.override(language):
        return render_to_string("busy.html", {"reloads": reloads})
