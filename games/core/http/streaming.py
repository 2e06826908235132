"""Sending a file that is too large to hold, at its reader's pace.

While it waits for a slow reader, a download holds one piece of the file, and no thread or
database connection.
"""

import asyncio
import time
from collections import Counter
from collections.abc import AsyncIterator, Iterator

from django.conf import settings
from django.http import HttpRequest, StreamingHttpResponse
from django.utils.http import content_disposition_header
from django.utils.translation import gettext_lazy as _

from games.core.db.queries import in_database
from games.core.errors import TooMany, Unavailable
from games.core.http.addresses import client_address

AT_ONCE = 32
AT_ONCE_PER_ADDRESS = 4
_RETRY_SECONDS = 30

_running: Counter[str] = Counter()
# Sockets need the other database threads.
_one_at_a_time = asyncio.Lock()


def streamed_file(
    request: HttpRequest, pieces: Iterator[bytes], *, name: str, content_type: str
) -> StreamingHttpResponse:
    """`pieces` may query, but must keep no cursor or transaction open between two pieces."""
    address = client_address(request)
    if settings.RATE_LIMITS and _running[address] >= AT_ONCE_PER_ADDRESS:
        raise TooMany(
            _("Your address has too many downloads under way. Let one finish first."),
            retry_after=_RETRY_SECONDS,
        )
    if _running.total() >= AT_ONCE:
        raise Unavailable(
            _("Too many downloads are under way. Try again shortly."), retry_after=_RETRY_SECONDS
        )
    headers = {
        "Content-Disposition": content_disposition_header(True, name),
        "Cache-Control": "no-store",
        "X-Accel-Buffering": "no",
    }
    download = _Download(pieces, content_type=content_type, headers=headers)
    download.address = address
    return download


class _Download(StreamingHttpResponse):
    address: str

    async def __aiter__(self) -> AsyncIterator[bytes]:
        """Makes each piece when it is asked for. Django would make them all first."""
        pieces = iter(self)
        _running[self.address] += 1
        try:
            while True:
                async with _one_at_a_time:
                    piece, cpu_seconds = await in_database(_next_piece, pieces)
                    # Together, downloads take at most half of a core from pages and moves.
                    await asyncio.sleep(cpu_seconds)
                if piece is None:
                    return
                yield piece
        finally:
            _running[self.address] -= 1
            if not _running[self.address]:
                del _running[self.address]


def _next_piece(pieces: Iterator[bytes]) -> tuple[bytes | None, float]:
    began = time.thread_time()
    return next(pieces, None), time.thread_time() - began
