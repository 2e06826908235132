"""Django's ASGI handler, with each request run from start to end on a thread of its lane.

Django's own starts a thread for each request, and returns to the event loop twice for each
middleware. That cost more than most pages do.
"""

import asyncio
from functools import partial
from typing import IO, Any

from django.core import signals
from django.core.exceptions import RequestAborted
from django.core.handlers.asgi import ASGIHandler
from django.http import HttpResponseBase

from games.core import metrics
from games.core.asgi_types import Scope
from rouge_noir.busy import busy_response
from rouge_noir.lanes import Lanes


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
