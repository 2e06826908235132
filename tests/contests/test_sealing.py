import pytest
from django.utils import timezone

from games.accounts.models import User
from games.contests import sealing
from games.contests.audit import differences
from games.contests.models import Hold
from games.core.errors import Conflict
from games.play.models import Deal, Game
from games.races import racing, rooms
from games.races.models import Race
from tests.support.deals import stock_deal
from tests.support.play import act

pytestmark = pytest.mark.django_db


@pytest.fixture
def heats():
    """The games of two races that share a deal."""
    deal = stock_deal()
    for heat in "ab":
        Deal.objects.update(in_pool=True)
        players = [User.objects.create_user(f"{heat}{seat}") for seat in (1, 2)]
        race = rooms.open_room(players[0])
        for player in players:
            rooms.join(race.pk, player)
        racing.start(race.pk, players[0])
    now = timezone.now()
    Race.objects.update(opens_at=now)
    Game.objects.update(opens_at=now, started_at=now)
    return list(deal.games.order_by("player__username"))


def test_a_shared_deal_stays_secret_until_its_last_heat_ends(client, heats):
    seen = []
    for game in heats:
        act(game.pk, "resign")
        race = client.get(f"/api/v1/races/{heats[0].contest}").json()
        replay = client.get(f"/api/v1/games/{heats[0].pk}/replay")
        seen.append((race["status"] == "finished", race["seed"] is not None, replay.status_code))
        assert [differences(each) for each in heats] == [[]] * 4
    assert seen == [(False, False, 403), (True, False, 403), (True, False, 403), (True, True, 200)]
    assert [row["place"]["of"] for row in race["standings"]] == [2, 2]


def test_no_contest_starts_on_a_public_deal():
    deal = stock_deal()
    Deal.objects.update(sealed_at=timezone.now())
    with pytest.raises(Conflict):
        sealing.hold(deal, "race", "late")


def test_the_audit_sees_a_deal_that_is_sealed_early_or_never(heats):
    Deal.objects.update(sealed_at=timezone.now())
    assert differences(heats[0]) == ["its deal was sealed before its contest ended"]
    Deal.objects.update(sealed_at=None)
    Hold.objects.all().delete()
    assert differences(heats[0]) == ["its deal was not sealed when its contest ended"]
