"""Sending a file that is too large to hold, at its reader's pace.

While it waits for a slow reader, a download holds one piece of the file, and no thread or
database connection.
"""

import asyncio
import logging
import time
import zlib
from collections import Counter
from collections.abc import AsyncIterator, Iterator
from typing import Any, Protocol

from django.conf import settings
from django.http import HttpRequest, StreamingHttpResponse
from django.middleware.gzip import re_accepts_gzip
from django.utils.http import content_disposition_header
from django.utils.translation import gettext_lazy as _

from games.core.db.queries import in_database
from games.core.errors import OUTAGES, TooMany, Unavailable
from games.core.http.addresses import client_address

logger = logging.getLogger(__name__)

# What the server puts in a request's scope.
READER = "rouge_noir.reader"

AT_ONCE = 32
AT_ONCE_PER_ADDRESS = 4
_RETRY_SECONDS = 30
_GZIP_FORMAT = 16 + zlib.MAX_WBITS

_running: Counter[str] = Counter()
# Sockets need the other database threads.
_one_at_a_time = asyncio.Lock()


class Reader(Protocol):
    async def caught_up(self) -> bool:
        """Waits until it has taken most of what was sent. False if it has gone."""

    def drop(self) -> None:
        """Breaks the connection, so that it cannot take part of a file for the whole."""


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
    # Django would gzip each piece by itself, and many clients stop after the first.
    if re_accepts_gzip.search(request.headers.get("Accept-Encoding", "")):
        pieces, headers["Content-Encoding"] = _gzipped(pieces), "gzip"
    content = _paced(pieces, getattr(request, "scope", {}), address)
    return StreamingHttpResponse(content, content_type=content_type, headers=headers)


def _gzipped(pieces: Iterator[bytes]) -> Iterator[bytes]:
    packer = zlib.compressobj(level=3, wbits=_GZIP_FORMAT)
    for piece in pieces:
        yield packer.compress(piece) + packer.flush(zlib.Z_SYNC_FLUSH)
    yield packer.flush()


def _next_piece(pieces: Iterator[bytes]) -> tuple[bytes | None, float]:
    began = time.thread_time()
    return next(pieces, None), time.thread_time() - began


async def _paced(
    pieces: Iterator[bytes], scope: dict[str, Any], address: str
) -> AsyncIterator[bytes]:
    reader: Reader | None = scope.get(READER)
    _running[address] += 1
    try:
        while reader is None or await reader.caught_up():
            async with _one_at_a_time:
                piece, cpu_seconds = await in_database(_next_piece, pieces)
                # Together, downloads take at most half of a core from pages and moves.
                await asyncio.sleep(cpu_seconds)
            if piece is None:
                return
            yield piece
    except OUTAGES as error:
        if reader is None:
            raise
        logger.warning("A download was cut short, as the database cannot be used: %s", error)
        reader.drop()
    finally:
        _running[address] -= 1
        if not _running[address]:
            del _running[address]
