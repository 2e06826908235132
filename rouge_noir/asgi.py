"""The ASGI application: static files, then pages and the API; and the sockets."""

import os

from django.conf import settings
from django.core.asgi import get_asgi_application

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "rouge_noir.settings")
_django = get_asgi_application()

from games.core import services  # noqa: E402
from games.core.asgi_types import Receive, Scope, Send  # noqa: E402
from rouge_noir.listeners import subscribe_listeners  # noqa: E402
from rouge_noir.request_slots import with_request_slots  # noqa: E402
from rouge_noir.socket_urls import sockets  # noqa: E402
from rouge_noir.static_files import with_static_files  # noqa: E402

_http = with_static_files(with_request_slots(_django, settings.REQUEST_SLOTS))  # type: ignore[arg-type]
subscribe_listeners()


async def application(scope: Scope, receive: Receive, send: Send) -> None:
    services.start()
    await (sockets if scope["type"] == "websocket" else _http)(scope, receive, send)
