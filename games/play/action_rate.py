"""The rate of actions per account, over all its tabs and all processes."""

from collections import Counter
from collections.abc import Callable

from django.conf import settings

from games.core.http.throttle import Bucket
from games.core.realtime.hub import hub

_buckets: dict[int, Bucket] = {}
_sockets: Counter[int] = Counter()


def _topic(user_id: int) -> str:
    return f"spent:{user_id}"


def follow(user_id: int) -> Callable[[], None]:
    """Count what the account spends elsewhere while it plays here. Returns the way to stop."""
    if not _sockets[user_id]:
        hub.subscribe(_topic(user_id), take)
    _sockets[user_id] += 1

    def stop() -> None:
        _sockets[user_id] -= 1
        if not _sockets[user_id]:
            del _sockets[user_id]
            hub.unsubscribe(_topic(user_id), take)

    return stop


def may_act(user_id: int) -> bool:
    allowed = take(user_id)
    if allowed:
        hub.tell_others(_topic(user_id), user_id)
    return allowed


def take(user_id: int) -> bool:
    if user_id not in _buckets:
        _buckets[user_id] = Bucket(settings.ACTIONS_PER_SECOND, settings.ACTION_BURST)
    return _buckets[user_id].take()


def forget_the_rested(_notice: None) -> None:
    for user_id in [user_id for user_id, bucket in _buckets.items() if bucket.is_full]:
        del _buckets[user_id]
