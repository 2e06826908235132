"""Whether this process has been serving without a break, as far as it can tell.

It is in doubt when it starts, when its machine wakes from sleep, and when its database has been
away or has taken no writes. Nothing may then judge a deadline until the receivers of `came_back`
have had their turn.
"""

import contextlib
import math
import time
from collections.abc import Iterator

from django.db import Error
from django.dispatch import Signal

_LONGEST_SILENCE_SECONDS = 3

came_back = Signal()

# A command or a worker serves nobody, so it is never in doubt.
_alive_at = math.inf
_steady_since = 0.0
_writing_since = math.inf


def start() -> None:
    global _alive_at
    _alive_at = 0


def note_alive() -> None:
    """Call it whenever the database has just answered."""
    global _alive_at
    if not _is_in_doubt():
        _alive_at = time.time()


@contextlib.contextmanager
def trial_write() -> Iterator[None]:
    """Around a regular write. If it hangs or fails, no move can be saved either."""
    global _alive_at, _writing_since
    confirm()
    _writing_since = time.time()
    try:
        yield
    except Error:
        _alive_at = 0
        raise
    finally:
        _writing_since = math.inf


def confirm() -> None:
    """Settle any doubt. Call it with no transaction open."""
    global _alive_at, _steady_since
    if _is_in_doubt():
        _alive_at = 0
        came_back.send(None)
        _alive_at = _steady_since = time.time()


def steady_since() -> float:
    """The Unix time from which there has been no break. What was read before may be outdated."""
    return time.time() if _is_in_doubt() else _steady_since


def _is_in_doubt() -> bool:
    return time.time() - min(_alive_at, _writing_since) > _LONGEST_SILENCE_SECONDS
