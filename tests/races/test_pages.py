import pytest

from games.accounts.models import User
from games.play.models import Game
from games.races import pages
from games.races.models import Rating
from games.races.ratings import Estimate


@pytest.mark.parametrize("page", ["/races/", "/races/ghost/", "/watch/"])
@pytest.mark.parametrize("key", ["b" * 14, "%00" + "b" * 13, "é"])
def test_an_unknown_address_is_not_found(db, client, page, key):
    assert client.get(page + key).status_code == 404


def test_no_page_of_a_running_race_holds_its_secrets(ada, race, line, client):
    ada.act(race, *line)
    game, staff = ada.game(race), User.objects.create_superuser("staff")
    seen = [client.get(path) for path in (f"/races/{race}", "/races", f"/races/ghost/{game.pk}")]
    client.force_login(staff)
    seen += [client.get(f"/admin/races/race/{path}") for path in ("", f"{race}/change/")]
    assert [answer.status_code for answer in seen] == [200, 200, 403, 200, 200]
    for secret in (game.deal.seed, game.deal.deck[:11], line[0]):
        assert not any(secret in answer.text for answer in seen)


def test_a_ghost_race_is_its_players_own_page(ada, ben, client, clock):
    ghost, other = (Game.objects.get(pk=ada.post("/games")["id"]) for _ in range(2))
    for game in (ghost, other):
        ada.act_in(game, "resign")
    mine = ben.post(f"/ghosts/{ghost.pk}/race")
    assert client.get(mine["url"]).status_code == 302
    client.force_login(ada.user)
    assert client.get(mine["url"]).status_code == 403
    client.force_login(ben.user)
    assert client.get(f"/races/ghost/{other.pk}/{mine['id']}").status_code == 404
    clock.shift(5)
    ben.act_in(Game.objects.get(pk=mine["id"]), "resign")
    assert client.get(mine["url"]).context["game"]["place"]["joint"]


def test_my_rating_is_on_every_page_of_the_table(ada, ben, cy, client, monkeypatch):
    monkeypatch.setattr(pages, "RATINGS_PER_PAGE", 1)
    for points, player in enumerate((cy, ben, ada)):
        Rating.objects.create(player=player.user, **Estimate(points=points)._asdict())
    client.force_login(ben.user)
    for page, names in (("x", ["ada", "ben"]), ("2", ["ben"]), ("99", ["ben", "cy"])):
        rows = client.get("/leaderboards/ratings", {"page": page}).context["rows"]
        assert [row.player for row in rows] == names
