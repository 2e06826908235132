"""Starting and stopping under an ASGI server other than `serve`'s, such as uvicorn."""

import asyncio
import contextlib

from django.conf import settings
from django.core.exceptions import ImproperlyConfigured

from games.core import services
from games.core.realtime.sockets import Receive, Send
from rouge_noir.hosting.preflight import site_in_use


async def lifespan(receive: Receive, send: Send) -> None:
    await receive()
    with contextlib.ExitStack() as stack:
        try:
            if settings.DEBUG:  # Nothing here can tell whether the network can reach it.
                raise ImproperlyConfigured("ROUGE_NOIR_DEBUG works only with `rouge-noir serve`.")
            await asyncio.to_thread(stack.enter_context, site_in_use())
        except Exception as error:
            # A server takes an exception to mean that there is no lifespan, and serves anyway.
            return await send({"type": "lifespan.startup.failed", "message": str(error)})
        services.start()
        await send({"type": "lifespan.startup.complete"})
        await receive()
        await services.stop()
    return await send({"type": "lifespan.shutdown.complete"})
