import pytest

from games.play.models import Deal, Game
from games.play.practice import numbered_deal, start_practice
from games.players.deletion import delete_account, delete_practice_game
from games.puzzles.models import Puzzle
from games.puzzles.shipped import shipped
from games.puzzles.workers import MissedChances
from tests.support.play import act, seal
from tests.support.puzzles import a_shipped

CHANCE = a_shipped("turn")


def miss_a_chance(player):
    game = start_practice(player, numbered_deal(CHANCE.deal), CHANCE.prefix.split())
    act(game.pk, "resign")
    return Game.objects.get(pk=game.pk)


def after_a_search(solver):
    """The puzzle that comes after the one whose request started the search."""
    first = solver.next()["puzzle"]["id"]
    while MissedChances().take_turn():
        pass
    solver.give_up(first)
    return solver.next()["puzzle"]


@pytest.fixture(autouse=True)
def _every_chance(monkeypatch):
    monkeypatch.setattr("games.puzzles.workers.MOST_FROM_A_GAME", 8)


def test_a_missed_chance_comes_back_once_and_unrated(ada, ben):
    game, _the_same_again = miss_a_chance(ada.user), miss_a_chance(ada.user)

    given = after_a_search(ada)

    own = Puzzle.objects.get(game__player=ada.user, prefix=CHANCE.prefix)
    assert given["my_game"]["played_on"] == game.played_at.date().isoformat()
    assert own.starting_position() == CHANCE.starting_position()
    assert ada.give_up(given["id"])["result"]["gain"] is None
    assert ada.next()["puzzle"]["id"] in shipped()
    assert after_a_search(ben)["id"] in shipped()


def test_its_link_works_for_anyone_and_names_no_game(ada, ben, client):
    game = miss_a_chance(ada.user)
    own = Puzzle.objects.get(pk=after_a_search(ada)["id"])

    page = client.get(own.get_absolute_url())

    assert page.context["shared"]["puzzle"] == ben.look(own.id)["puzzle"]
    assert game.pk not in page.text
    assert ben.solve(own)["result"]["solved"]


def test_a_contest_gives_none_until_it_is_sealed(ada):
    game = miss_a_chance(ada.user)
    Deal.objects.filter(pk=game.deal_id).update(seed="00" * 32, number="")
    Game.objects.update(ranked=True)

    assert ada.give_up(after_a_search(ada)["id"])["puzzle"]["my_game"] is None
    seal(Deal.objects.get(pk=game.deal_id))
    given = after_a_search(ada)
    played = len(Puzzle.objects.get(pk=given["id"]).prefix.split())
    assert given["my_game"]["url"] == f"/games/{game.pk}/replay?at={played}"


def test_a_game_in_play_gives_none(ada):
    start_practice(ada.user, numbered_deal(CHANCE.deal), [*CHANCE.prefix.split(), "deal"])

    assert after_a_search(ada)["my_game"] is None


@pytest.mark.parametrize("ranked", [False, True])
def test_they_go_with_the_game_or_the_account(ada, ranked):
    game = miss_a_chance(ada.user)
    assert after_a_search(ada)["my_game"]
    Game.objects.update(ranked=ranked)

    delete_account(ada.user) if ranked else delete_practice_game(game)

    assert not Puzzle.objects.exclude(game=None).exists()
