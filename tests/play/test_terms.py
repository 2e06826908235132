"""A game keeps its own terms, whatever contest set them."""

from datetime import timedelta

import pytest
from django.utils import timezone

from games.contests.contest import RANKED
from games.play import pool
from games.play.models import Game
from tests.support.deals import stock_deal
from tests.support.programs import eventually


@pytest.fixture
def owner(site):
    return site.player()


def ranked_game(owner, *, opens_in=0, closes_in=600):
    now = timezone.now()
    with owner.site.database():
        stock_deal()
        return Game.objects.create(
            player=owner.user,
            deal=pool.draw(),
            **RANKED,
            opens_at=now + timedelta(seconds=opens_in),
            closes_at=now + timedelta(seconds=closes_in),
        )


def test_no_card_is_sent_and_no_move_taken_before_the_opening(owner):
    tab = owner.game_socket(ranked_game(owner, opens_in=300).pk)
    refusal = tab.act("move", move="deal")
    assert refusal["message"] == "This game has not started yet."
    assert [(each["status"], each["view"]) for each in tab.heard] == [("waiting", None)] * 2


def test_the_opening_pushes_the_cards(owner):
    game = ranked_game(owner, opens_in=1)
    tab = owner.socket(f"/ws/v1/games/{game.pk}")
    assert tab.until(lambda state: state["view"])["status"] == "playing"
    assert timezone.now() >= game.opens_at


def test_the_clock_starts_when_the_cards_are_first_shown_to_their_player(site, owner):
    game = ranked_game(owner, opens_in=-500)
    site.player().game_socket(game.pk)
    with site.database():
        assert Game.objects.get(pk=game.pk).started_at is None
    assert owner.game_socket(game.pk).last["seconds"] < 400


def test_the_deadline_closes_a_game_that_nobody_has_open(owner):
    game = ranked_game(owner, closes_in=0.2)
    eventually(lambda: owner.get(f"/api/v1/games/{game.pk}").json()["status"] == "closed")
    tab = owner.game_socket(game.pk)
    assert (tab.last["seq"], tab.act("move", move="deal")["code"]) == (1, "finished")


def test_the_deadline_reaches_an_open_tab(owner):
    tab = owner.socket(f"/ws/v1/games/{ranked_game(owner, closes_in=1).pk}")
    assert tab.until(lambda state: state["status"] == "closed")["clock_runs_for"] == 0


def test_an_unsealed_deal_cannot_be_replayed_or_practised(site, owner):
    game = ranked_game(owner)
    owner.game_socket(game.pk).act("resign")
    for client in (owner, site.player()):
        assert client.get(f"/api/v1/games/{game.pk}/replay").status_code == 403
        assert client.post("/api/v1/games", json={"same_deal_as": game.pk}).status_code == 403
