"""Django starts a thread for each request, and threads compete with moves for the interpreter."""

import asyncio

from games.core.asgi_types import Application, Receive, Scope, Send
from games.core.streaming import FREE_SLOT


def with_request_slots(django: Application, count: int) -> Application:
    """Runs `count` requests at a time, each to its very end, unless it frees its slot itself.

    daphne cancels a request ten seconds after its client has gone. That cannot stop its thread,
    and Django would then never send `request_finished`, which gives the connection back.
    """
    slots = asyncio.Semaphore(count)
    running: set[asyncio.Future[None]] = set()

    async def application(scope: Scope, receive: Receive, send: Send) -> None:
        await slots.acquire()
        holds_slot = True

        def free_slot(_request: object = None) -> None:
            nonlocal holds_slot
            if holds_slot:
                holds_slot = False
                slots.release()

        request = asyncio.ensure_future(django({**scope, FREE_SLOT: free_slot}, receive, send))
        running.add(request)
        request.add_done_callback(running.remove)
        request.add_done_callback(free_slot)
        await asyncio.shield(request)

    return application
