"""People and programs are paired and rated apart."""

from importlib import import_module

import pytest
from django.db import connection

from games.contests.audit import differences
from games.contests.contest import set_held, set_struck
from games.contests.ratings import Estimate
from games.play.models import Game
from games.play.referee import NEXT, Request
from games.play.submitting import submit_now
from games.races.models import Race, Rating, RatingChange, Rule
from tests.support.races import column, until_first_home

WIN, LOSS = 138, -73


@pytest.fixture
def people(ada, ben, cy, clock):
    return [each.with_cookie() for each in (ada, ben, cy)]


@pytest.fixture
def play(quick_match, clock):
    """The winner sends a card home. `token` resigns with one, and `held` is held at once."""

    def play(winner, loser, *, token=None, held=None):
        race = quick_match(winner, loser)
        clock.shift(1)
        winner.act(race, *until_first_home(Race.objects.get(pk=race).deal.solution.split()))
        for player in (winner, loser):
            submit_now(player.game(race).pk, Request(NEXT, "resign", by_program=player is token))
            if player is held:
                set_held(player.game(race), True)
        return race

    return play


def gains(viewer, race):
    assert [fault for game in Game.objects.all() for fault in differences(game)] == []
    moves = column(viewer.get(f"/races/{race}"), "rating")
    return {name: move["gain"] for name, move in moves.items() if move}


def table(viewer, query=""):
    rows = viewer.get(f"/ratings{query}")["entries"]
    return [(row["rank"], row["player"], row["kind"], row["matches"]) for row in rows]


def stored():
    return list(Rating.objects.order_by("player").values_list("player", *Estimate._fields))


def test_a_program_is_paired_only_with_a_program(ada, cy, people, line, clock):
    ben = people[1]
    for player in (ben, ada) * 2:
        clock.shift(0.5)
        assert player.post("/quick-match")["match"] is None
    lobby = ada.get("/races")
    waiting = (lobby["seeking_by_format"]["full"], lobby["programs_by_format"]["full"])
    assert (lobby["seeking"], waiting) == (2, (1, 1))
    for player in (cy, ben, ada):
        clock.shift(0.5)
        match = player.post("/quick-match")["match"]
    assert column(ada.get(f"/races/{match['id']}"), "kind") == {"ada": "program", "cy": "program"}


def test_each_kind_has_its_own_ratings_and_the_default_lists_everyone(ada, cy, people, play):
    play(people[0], people[1])
    assert gains(ada, play(cy, ada)) == {"cy": WIN, "ada": LOSS}
    assert table(ada, "?players=people") == [(1, "ada", "person", 1), (2, "ben", "person", 1)]
    assert table(ada, "?players=programs") == [(1, "cy", "program", 1), (2, "ada", "program", 1)]
    assert [rank for rank, *_ in table(ada)] == [1, 1, 3, 3]
    for query, names in (("", ["ada", "ben"]), ("?players=programs", ["cy", "ada"])):
        rows = people[0].client.get(f"/leaderboards/ratings{query}").context["rows"]
        assert [row.player for row in rows] == names
    assert ada.get("/ratings")["me"]["kind"] == "program"
    assert ada.get("/ratings?players=people")["me"]["rating"] == 1000 + WIN


def test_a_token_cannot_beat_a_person(people, play):
    ada, ben, _ = people
    race = play(ada, ben, token=ada)
    assert (gains(ada, race), table(ada)) == ({}, [])
    shown = ada.get(f"/races/{race}")
    assert (column(shown, "void"), shown["unplayed"]) == ({"ada": True, "ben": True}, False)


def test_a_token_is_no_way_out_of_a_lost_match(people, play):
    ada, ben, _ = people
    assert gains(ada, play(ada, ben, token=ben)) == {"ada": WIN, "ben": LOSS}


def test_a_result_held_before_the_match_ends_counts_once_cleared(people, play):
    ada, ben, _ = people
    race = play(ada, ben, held=ada)
    assert (gains(ada, race), table(ada)) == ({}, [])
    set_held(ada.game(race), False)
    assert gains(ada, race) == {"ada": WIN, "ben": LOSS}


def test_neither_a_hold_nor_a_strike_cancels_its_own_loss(people, play):
    ada, ben, _ = people
    race = play(ada, ben, held=ben)
    assert gains(ada, race) == {"ada": WIN, "ben": LOSS}
    set_struck(ben.game(race), True)
    assert gains(ada, race) == {"ada": WIN, "ben": LOSS}


def test_a_loss_that_an_earlier_rule_cancelled_stays_so(people, play, monkeypatch):
    ada, ben, _ = people
    monkeypatch.setattr("games.races.ratings._RULE", Rule.DRAWS_STAND)
    assert gains(ada, play(ada, ben, held=ben)) == {"ada": WIN}


@pytest.mark.parametrize("take_out", [set_held, set_struck])
def test_taking_out_an_old_match_gives_its_loser_their_rating_back(people, play, take_out):
    ada, ben, cy = people
    first, second = play(ada, ben), play(ben, cy)
    before, third_party = stored(), gains(ada, second)["cy"]
    take_out(ada.game(first), True)
    assert (gains(ada, first), gains(ada, second)) == ({}, {"ben": WIN, "cy": third_party})
    assert table(ada) == [(1, "ben", "person", 1), (2, "cy", "person", 1)]
    take_out(ada.game(first), False)
    assert (gains(ada, first), stored()) == ({"ada": WIN, "ben": LOSS}, before)


def test_audit_finds_a_held_result_that_moved_a_rating(people, play):
    game = people[0].game(play(*people[:2]))
    Game.objects.filter(pk=game.pk).update(held=True)
    assert "stored wrongly" in differences(game)[0]


def test_the_migration_finds_each_earlier_rival(people, play):
    ada, ben, cy = people
    for pair in ((ada, ben), (ben, cy), (ada, cy)):
        play(*pair)
    rivals = RatingChange.objects.order_by("pk").values_list("rival_mu", "rival_sigma")
    noted = list(rivals.all())
    RatingChange.objects.update(rival_mu=25, rival_sigma=25 / 3)
    [operation] = import_module("games.races.migrations.0008_note_rivals").Migration.operations
    with connection.cursor() as cursor:
        cursor.execute(operation.sql)
    assert list(rivals.all()) == noted


def test_a_program_is_labelled_as_it_sits_down(ada, ben, people, line):
    def kinds(race):
        return column(ada.get(f"/races/{race}"), "kind")

    person = people[1]
    race = person.post("/races")["id"]
    for player in (person, ada, ben):  # a second request for a person's seat changes nothing
        player.post(f"/races/{race}/join")
    assert kinds(race) == {"ben": "person", "ada": "program"}
    assert kinds(ada.post("/races/computer", level=1)["id"])["ada"] == "program"
