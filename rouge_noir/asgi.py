"""The ASGI application: static files, then pages and the API; and the sockets."""

import os

import django
from django.conf import settings

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "rouge_noir.settings")
django.setup(set_prefix=False)

from games.core import services  # noqa: E402
from games.core.realtime.sockets import Receive, Scope, Send  # noqa: E402
from rouge_noir.routing import sockets, subscribe_listeners  # noqa: E402
from rouge_noir.server.handler import Handler  # noqa: E402
from rouge_noir.server.lifespan import lifespan  # noqa: E402
from rouge_noir.server.threads import PROBES  # noqa: E402
from rouge_noir.static_files import with_static_files  # noqa: E402

_http = with_static_files(Handler(settings.REQUEST_SLOTS))
subscribe_listeners()


async def application(scope: Scope, receive: Receive, send: Send) -> None:
    if scope["type"] == "lifespan":
        return await lifespan(receive, send)
    services.start()  # for a server that has no lifespan
    if scope["path"] not in PROBES:
        services.note_visit()
    return await (sockets if scope["type"] == "websocket" else _http)(scope, receive, send)
