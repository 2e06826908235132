"""The ASGI application: static files, then pages and the API; and the sockets."""

import asyncio
import os

from django.core.asgi import get_asgi_application

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "rouge_noir.settings")
_django = get_asgi_application()

from games.core import services  # noqa: E402
from games.core.asgi_types import Receive, Scope, Send  # noqa: E402
from rouge_noir.socket_urls import sockets  # noqa: E402
from rouge_noir.static_files import with_static_files  # noqa: E402

# Django starts a thread for each request, and threads compete with moves for the interpreter.
_request_slots = asyncio.Semaphore(8)


async def _pages(scope: Scope, receive: Receive, send: Send) -> None:
    async with _request_slots:
        await _django(scope, receive, send)  # type: ignore[arg-type]


_http = with_static_files(_pages)


async def application(scope: Scope, receive: Receive, send: Send) -> None:
    services.start()
    await (sockets if scope["type"] == "websocket" else _http)(scope, receive, send)
