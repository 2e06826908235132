import pytest

from games.contests.contest import set_held
from games.fair_play.models import Flag
from tests.daily.conftest import ann, at_once, bob, clock, new_player  # noqa: F401
from tests.support.dailies import hold_challenge, post_result


@pytest.fixture
def staff(new_player):  # noqa: F811
    """`press` sends a button of the moderation page, and gives the page that follows."""
    client = new_player("Host", is_staff=True, is_superuser=True)
    client.press = lambda path, **fields: (
        client.post(f"/moderation/{path}", fields, follow=True).text
    )
    return client


@pytest.fixture
def held(clock, ann, bob):  # noqa: F811
    """Ann's win of today's daily, held for its pace. Bob has a result too."""
    post_result(hold_challenge(), bob.user, 2)
    game = post_result(hold_challenge(), ann.user, 104).game
    evidence = [{"code": "machine_pace", "moves": 80, "ms": 900}]
    Flag.objects.create(game=game, automatic=True, evidence=evidence)
    set_held(game, True)
    return game
