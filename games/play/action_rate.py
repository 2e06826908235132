"""The rate of actions per account, over all its tabs and all processes."""

from django.conf import settings

from games.core.hub import hub
from games.core.throttle import Bucket

SPENT = "action-spent"
_buckets: dict[int, Bucket] = {}


def may_act(user_id: int) -> bool:
    allowed = take(user_id)
    if allowed:
        hub.tell_others(SPENT, user_id)
    return allowed


def take(user_id: int) -> bool:
    if user_id not in _buckets:
        _buckets[user_id] = Bucket(settings.ACTIONS_PER_SECOND, settings.ACTION_BURST)
    return _buckets[user_id].take()


def forget_the_rested(_notice: None) -> None:
    for user_id in [user_id for user_id, bucket in _buckets.items() if bucket.is_full]:
        del _buckets[user_id]
