import pytest
import time_machine

from games.core.chores import forget_what_has_expired
from games.core.errors import TooMany
from games.core.http.throttle import throttle
from games.core.models import Counter

pytestmark = pytest.mark.django_db


def use(key="a"):
    throttle(key, limit=2, seconds=600, message="Two at most.")


def test_a_limit_holds_for_its_window_and_its_key_only():
    with time_machine.travel(1_800_000_000, tick=False) as clock:
        use(), use(), use("b")
        clock.shift(590)
        with pytest.raises(TooMany, match=r"Two at most\. Try again in 10 seconds\.") as refusal:
            use()
        assert refusal.value.headers == {"Retry-After": "10"}
        clock.shift(11)
        use(), use()
        forget_what_has_expired()
    assert [(counter.key, counter.count) for counter in Counter.objects.all()] == [("a", 2)]


def test_limits_can_be_lifted(settings):
    settings.RATE_LIMITS = False
    use(), use(), use()
    assert not Counter.objects.exists()
