"""Django's ASGI handler, with each request run from start to end on a thread of its lane.

Django's own starts a thread for each request, and returns to the event loop twice for each
middleware. That cost more than most pages do.
"""

import asyncio
import random
from functools import cache, partial
from typing import IO, Any

from django.core import signals
from django.core.exceptions import RequestAborted
from django.core.handlers.asgi import ASGIHandler
from django.http import HttpResponse, HttpResponseBase, JsonResponse
from django.template.loader import render_to_string
from django.utils import translation
from django.utils.translation import gettext

from games.core import metrics
from games.core.realtime.asgi_types import Scope
from games.core.text import languages
from rouge_noir.server.threads import Lanes


class Handler(ASGIHandler):
    def __init__(self, threads: int) -> None:
        self.load_middleware(is_async=False)
        self._lanes = Lanes(threads)

    async def __call__(self, scope: Any, receive: Any, send: Any) -> None:
        try:
            body = await self.read_body(receive)
        except RequestAborted:
            return
        answering = asyncio.ensure_future(self._answer(scope, body, send))
        # After the body, the only message is that the client has gone.
        leaving = asyncio.ensure_future(receive())
        leaving.add_done_callback(lambda _: answering.cancel())
        try:
            await answering
        except asyncio.CancelledError:
            if not leaving.done():
                raise
        finally:
            leaving.cancel()

    async def _answer(self, scope: Scope, body: IO[bytes], send: Any) -> None:
        lane = self._lanes.lane_for(scope)
        if lane.is_full:
            metrics.BUSY.labels(lane.name).inc()
            response: HttpResponseBase = busy_response(scope)
        else:
            response = await lane.run(partial(self._respond, scope, body))
        await self.send_response(response, send)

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


HEADER = "X-Busy"
"""Says that the request was never begun, so that even a POST can be sent again."""

# Spread out, so that a crowd does not come back all at once.
_RETRY_SECONDS = (2, 6)


def busy_response(scope: Scope) -> HttpResponse:
    asked = {name.decode("latin-1"): value.decode("latin-1") for name, value in scope["headers"]}
    language, wait = languages.asked_for(asked), str(random.randint(*_RETRY_SECONDS))
    headers = {HEADER: "1", "Retry-After": wait, "Cache-Control": "no-store"}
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
