"""Django starts a thread for each request, and threads compete with moves for the interpreter."""

import asyncio

from games.core.asgi_types import Application, Receive, Scope, Send


def with_request_slots(django: Application, count: int) -> Application:
    """Runs `count` requests at a time, each to its very end.

    daphne cancels a request ten seconds after its client has gone. That cannot stop its thread,
    and Django would then never send `request_finished`, which gives the connection back.
    """
    slots = asyncio.Semaphore(count)
    running: set[asyncio.Future[None]] = set()

    def free_slot(request: asyncio.Future[None]) -> None:
        running.remove(request)
        slots.release()

    async def application(scope: Scope, receive: Receive, send: Send) -> None:
        await slots.acquire()
        request = asyncio.ensure_future(django(scope, receive, send))
        running.add(request)
        request.add_done_callback(free_slot)
        await asyncio.shield(request)

    return application
