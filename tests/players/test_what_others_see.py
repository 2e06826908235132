from datetime import timedelta

import pytest
import time_machine
from django.utils import timezone

from games.accounts.models import User
from games.contests.contest import set_held, set_struck
from games.play.models import Game
from games.play.submitting import end_game
from tests.support.clubs import Person
from tests.support.dailies import hold_challenge, post_result
from tests.support.deals import NUMBERED_WINS, stock_deal
from tests.support.play import act


@pytest.fixture
def ann(db):
    return Person("Ann")


def ways_to(game):
    pages = [f"/games/{game}/replay", f"/games/{game}/review", f"/races/ghost/{game}"]
    routes = [f"games/{game}", f"games/{game}/replay", f"games/{game}/record", f"ghosts/{game}"]
    return [*pages, *(f"/api/v1/{route}" for route in routes)]


def test_practice_is_listed_only_for_its_player_but_its_link_works(ann, client):
    game = ann.do("/games", deal="1")["id"]
    act(game, *NUMBERED_WINS["1"])
    for path in ("/players/Ann", "/players/Ann/games"):
        for address in (path, f"/api/v1{path}"):
            assert (game in ann.get(address).text, game in client.get(address).text) == (
                True,
                False,
            )
    profile = client.get("/api/v1/players/Ann").json()
    assert (profile["progress"], profile["statistics"]["wins"]) == ([], 1)
    assert {client.get(way).status_code for way in ways_to(game)} == {200}


@pytest.mark.parametrize("kind", ["races", "tournaments"])
def test_a_private_contests_replay_does_not_lead_into_it(ann, client, kind):
    stock_deal()
    contest = ann.do(f"/{kind}", **({"name": "Ours"} if kind == "tournaments" else {}))["id"]
    for player in (ann, Person("Bob")):
        player.do(f"/{kind}/{contest}/join")
    ann.do(f"/{kind}/{contest}/{'start' if kind == 'races' else 'start-round'}")
    with time_machine.travel(timezone.now() + timedelta(seconds=6)):
        for game in Game.objects.all():
            act(game.pk, "deal")
            end_game(game.pk, "resign")
        if kind == "tournaments":
            ann.do(f"/tournaments/{contest}/end-round")
    game = ann.user.games.get().pk
    for way in ways_to(game):
        answer = client.get(way)
        assert (answer.status_code, contest in answer.text) == (200, False), way
    assert contest in ann.get(f"/games/{game}/replay").text


def test_a_banned_players_game_opens_only_for_staff(ann, client, admin_client):
    game = post_result(hold_challenge(2, sealed=True), ann.user, 5).game_id
    User.objects.filter(pk=ann.user.pk).update(is_active=False)
    assert {client.get(way).status_code for way in ways_to(game)} == {404}
    assert client.post(f"/api/v1/games/{game}/coach/judgement").status_code == 404
    assert admin_client.get(f"/games/{game}/replay").status_code == 200


@pytest.mark.parametrize("take_out", [set_struck, set_held])
def test_a_result_that_does_not_count_is_no_ghost(ann, take_out):
    game = post_result(hold_challenge(2, sealed=True), User.objects.create_user("Bob"), 5).game
    take_out(game, True)
    assert "/races/ghost/" not in ann.get(f"/games/{game.pk}/replay").text
    assert ann.get(f"/races/ghost/{game.pk}").status_code == 404
    assert ann.send(f"/ghosts/{game.pk}/race").status_code == 404
