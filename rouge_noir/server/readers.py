"""The far end of a connection. daphne would buffer any amount for one that does not read."""

import asyncio
import time
from typing import Any

from games.core import metrics

UNSENT_BYTES = 256 * 1024
STALLED_SECONDS = 120
_LOOK_EVERY_SECONDS = 0.05


def unsent_bytes(transport: Any) -> int:
    return int(len(transport.dataBuffer) + transport._tempDataLen)


class HttpReader:
    """A `games.core.http.streaming.Reader`."""

    def __init__(self, transport: Any) -> None:
        self._transport = transport

    async def caught_up(self) -> bool:
        deadline = time.monotonic() + STALLED_SECONDS
        while self._transport.connected and unsent_bytes(self._transport) > UNSENT_BYTES:
            if time.monotonic() > deadline:
                metrics.SLOW_READERS.inc()
                self.drop()
                return False
            await asyncio.sleep(_LOOK_EVERY_SECONDS)
        return bool(self._transport.connected)

    def drop(self) -> None:
        self._transport.abortConnection()
