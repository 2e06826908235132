"""Rate limits. `ROUGE_NOIR_RATE_LIMITS=off` lifts them all."""

import math
import time

from django.conf import settings
from django.db import connection
from django.utils.text import format_lazy
from django.utils.translation import ngettext_lazy

from games.core.errors import TooMany
from games.core.text.words import Text, filled

_COUNT = """
    INSERT INTO core_counter (key, count, expires) VALUES (%(key)s, %(amount)s, %(expires)s)
    ON CONFLICT (key) DO UPDATE SET
        count = %(amount)s
            + CASE WHEN core_counter.expires > %(now)s THEN core_counter.count ELSE 0 END,
        expires = CASE WHEN core_counter.expires > %(now)s
                  THEN core_counter.expires ELSE %(expires)s END
    RETURNING count, expires
"""
_IN_SECONDS = ngettext_lazy(
    "Try again in %(count)s second.", "Try again in %(count)s seconds.", "count"
)
_IN_MINUTES = ngettext_lazy(
    "Try again in %(count)s minute.", "Try again in %(count)s minutes.", "count"
)


def throttle(key: str, *, limit: int, seconds: int, message: Text, amount: int = 1) -> None:
    """Count a use, for all processes. Raises TooMany past `limit` in `seconds`."""
    used, wait = count_use(key, seconds=seconds, amount=amount)
    if used > limit:
        raise TooMany(format_lazy("{} {}", message, _try_again_in(wait)), retry_after=wait)


def count_use(key: str, *, seconds: int, amount: int = 1) -> tuple[int, int]:
    """Returns the total so far, and the seconds until it starts again."""
    if not settings.RATE_LIMITS:
        return 0, 0
    now = int(time.time())
    with connection.cursor() as cursor:
        cursor.execute(_COUNT, {"key": key, "amount": amount, "now": now, "expires": now + seconds})
        [(used, expires)] = cursor.fetchall()
    return used, expires - now


def _try_again_in(seconds: int) -> Text:
    if seconds < 60:
        return filled(_IN_SECONDS, count=seconds)
    return filled(_IN_MINUTES, count=math.ceil(seconds / 60))


class Bucket:
    """A token bucket in memory, for socket messages, which cannot afford a query each."""

    __slots__ = ("_burst", "_filled_at", "_rate", "_tokens")

    def __init__(self, rate: float, burst: int) -> None:
        self._rate, self._burst = rate, burst
        self._tokens = float(burst)
        self._filled_at = time.monotonic()

    def take(self) -> bool:
        if self._refill() < 1:
            return False
        self._tokens -= 1
        return True

    @property
    def is_full(self) -> bool:
        return self._refill() >= self._burst

    def _refill(self) -> float:
        now = time.monotonic()
        self._tokens = min(self._burst, self._tokens + (now - self._filled_at) * self._rate)
        self._filled_at = now
        return self._tokens
