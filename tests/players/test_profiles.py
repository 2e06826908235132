import re

import pytest

from games.accounts.models import User
from games.play.models import Game
from games.play.practice import note_aid, numbered_deal, start_practice
from games.play.submitting import end_game
from games.races import racing, rooms
from tests.support.dailies import hold_challenge, post_result
from tests.support.deals import NUMBERED_WINS, stock_deal

pytestmark = pytest.mark.django_db
WIN = NUMBERED_WINS["1"]


@pytest.fixture
def ada():
    return User.objects.create_user("Ada")


def finished(player, moves, *aids, imported=False):
    game = start_practice(player, numbered_deal(1), moves, aids=aids)
    Game.objects.filter(pk=game.pk).update(source="record" if imported else "here")
    end_game(game.pk, "resign")
    return game


def test_statistics_tell_unaided_wins_from_the_rest(client, ada):
    clean = finished(ada, WIN)
    finished(ada, WIN, "hint"), finished(ada, WIN, imported=True), finished(ada, [])
    start_practice(ada, numbered_deal(2))
    note_aid(clean, "solver")  # a review, after the end
    client.force_login(ada)
    profile = client.get("/api/v1/players/ada").json()
    assert profile["statistics"] == {
        "games": 3,
        "wins": 2,
        "unaided_wins": 1,
        "win_rate": 2 / 3,
        "average_cards_home": pytest.approx(208 / 3),
        "sprints": 0,
        "sprint_wins": 0,
    }
    assert [game["id"] for game in profile["best_games"]] == [clean.pk]
    assert sorted(point["cards_home"] for point in profile["progress"]) == [0, 104, 104]
    assert "67%" in client.get("/players/ADA").text


def test_a_newcomers_pages_are_empty_not_broken(client, ada):
    assert client.get("/api/v1/players/Ada").json()["statistics"]["win_rate"] is None
    for page in ("/players/Ada", "/players/Ada/games?page=x"):
        assert "No game in a public contest yet." in client.get(page).text


def test_a_newcomers_own_profile_invites_them_and_has_no_empty_part(client, ada):
    client.force_login(ada)
    page = client.get("/players/Ada").text.partition("<main")[2]
    assert re.findall(r'class="button primary[^>]*href="([^"]*)"', page) == ["/daily"]
    assert re.findall("<h2|<dt|<table", page) == []


def test_a_won_daily_is_listed_once_and_is_among_the_best_wins(client, ada):
    post_result(hold_challenge(), ada, 104)
    lost = finished(ada, [])
    client.force_login(ada)
    page = client.get("/players/Ada").text
    assert (page.count(">Daily, "), page.count('id="chart"')) == (1, 1)
    assert "1st of 1" not in page
    assert lost.pk in client.get("/players/Ada/games").text
    best = client.get("/players/Ada/games?order=best").text
    assert (">Daily, " in best, lost.pk in best) == (True, False)


@pytest.mark.parametrize("asked", ["", "mistakes", "nonsense"])
def test_the_chart_needs_two_games_and_shows_cards_home_until_one_is_reviewed(client, ada, asked):
    client.force_login(ada)
    finished(ada, [])
    assert 'id="chart"' not in client.get("/players/Ada", {"chart": asked}).text
    finished(ada, WIN)
    page = client.get("/players/Ada", {"chart": asked})
    assert '<div id="chart">' in page.text
    assert sorted(home for _, home in page.context["points"]) == [0, 104]


@pytest.mark.parametrize("name", ["nobody", "banned", "%00", "%3Cb%3E"])
def test_an_unknown_or_banned_player_is_not_found(client, name):
    User.objects.create_user("banned", is_active=False)
    for path in (f"/players/{name}", f"/players/{name}/games", f"/api/v1/players/{name}"):
        assert client.get(path).status_code == 404


def test_a_daily_has_no_replay_until_sealed_and_no_place_once_struck(client, ada):
    post_result(hold_challenge(), ada, 5)
    [game] = client.get("/api/v1/players/Ada/games").json()["games"]
    assert (game["mode"], game["replay_url"]) == ("daily", None)
    assert client.get(f"/games/{game['id']}/replay").status_code == 403
    Game.objects.update(struck=True)
    assert client.get("/api/v1/players/Ada/games").json()["total"] == 0


def test_a_private_race_is_listed_for_its_player_only(client, ada):
    stock_deal()
    race = rooms.open_room(ada)
    for racer in (ada, User.objects.create_user("Bo")):
        rooms.join(race.pk, racer)
    racing.start(race.pk, ada)
    for game in Game.objects.all():
        end_game(game.pk, "close")
    assert race.pk not in client.get("/api/v1/players/Ada/games").text
    assert race.pk not in client.get("/players/Ada").text
    client.force_login(ada)
    assert race.pk in client.get("/api/v1/players/Ada/games").text


def test_history_pages(client, ada):
    games = [finished(ada, []).pk for _ in range(31)]
    client.force_login(ada)
    pages = [client.get(f"/players/Ada/games?page={number}").text for number in (1, 2)]
    assert [sum(game in page for game in games) for page in pages] == [30, 1]
