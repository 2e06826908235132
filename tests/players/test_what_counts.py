"""One rule says what a game counts as, by where it began."""

from datetime import timedelta

import pytest
import time_machine
from django.core.management import call_command
from django.db import connection
from django.db.migrations.executor import MigrationExecutor
from django.utils import timezone

from games.play.models import Game
from games.play.practice import numbered_deal
from games.players.chores import forget_unplayed_positions
from tests.support.clubs import Person
from tests.support.deals import NUMBERED_WINS, sprint_line, stock_sprint
from tests.support.play import act

WIN = NUMBERED_WINS["1"]


@pytest.fixture
def ann(db):
    return Person("Ann")


def totals(player):
    figures = player.read("/players/Ann")["statistics"]
    return [figures[name] for name in ("games", "wins", "sprints", "sprint_wins")]


def listed(player):
    return [game["id"] for game in player.read("/games")["games"]]


def played(player, *actions):
    game = player.do("/games", deal="1")["id"]
    act(game, *actions)
    return game


def test_a_sprint_has_its_own_totals_and_can_be_a_first_win(ann):
    line = sprint_line(stock_sprint())
    game = ann.do("/races/computer", format="sprint", level=1)["game"]
    with time_machine.travel(timezone.now() + timedelta(seconds=6)):
        act(game, *line)
    assert totals(ann) == [0, 0, 1, 1]
    assert ann.read("/players/Ann")["badges"]["milestones"][0]["earned_on"]
    page = ann.get("/players/Ann").text
    assert ("<dt>Sprint wins</dt><dd>1" in page, "<dt>Wins</dt>" in page) == (True, False)


def test_a_brought_game_counts_but_sets_no_record_for_time(ann):
    brought = ann.do("/games", deal="1", moves=WIN[:-1], seconds=0, import_key="a-160-160")["id"]
    act(brought, WIN[-1])
    here = played(ann, *WIN)
    Game.objects.filter(pk=here).update(score_ms=600_000)
    summary = ann.read(f"/games/{brought}")
    assert (summary["imported"], summary["counts"], totals(ann)) == (False, True, [2, 2, 0, 0])
    assert [game["id"] for game in ann.read("/players/Ann")["best_games"]] == [here, brought]
    assert [ghost["id"] for ghost in ann.read("/ghosts")["ghosts"]] == [here]


@pytest.mark.parametrize("source", ["record", "position"])
def test_what_a_visitor_imported_or_tried_again_is_in_no_total_once_brought(ann, source):
    game = ann.do("/games", deal="1", moves=WIN, source=source, given=100)
    assert (game["status"], listed(ann), totals(ann)) == ("won", [game["id"]], [0, 0, 0, 0])


@pytest.mark.parametrize("position", [0, 20])
def test_practice_from_a_position_appears_with_its_first_move_and_is_in_no_total(ann, position):
    lost = played(ann, *WIN[:20], "resign")
    first, again = (ann.do(f"/games/{lost}/carry-on", position=position) for _ in range(2))
    assert (first["id"], first["imported"], listed(ann)) == (again["id"], False, [lost])
    assert first["id"] not in ann.get("/").text + ann.get("/games").text
    assert ann.get("/play").status_code == 200
    act(first["id"], *WIN[position:])
    assert (listed(ann), totals(ann)) == ([first["id"], lost], [1, 0, 0, 0])
    page = ann.get("/games").text
    assert ("From a position" in page, "Imported" in page) == (True, False)


def test_a_position_that_is_left_without_a_move_is_never_there(ann):
    lost = played(ann, *WIN[:20], "resign")
    left, begun = (ann.do(f"/games/{lost}/carry-on", position=at)["id"] for at in (5, 6))
    act(left, "resign")
    act(begun, WIN[6])
    assert ann.read("/players/Ann/games")["total"] == 1
    with time_machine.travel(timezone.now() + timedelta(days=2)):
        forget_unplayed_positions()
    assert set(Game.objects.values_list("pk", flat=True)) == {lost, begun}


@pytest.mark.parametrize("then", ["deal", "resign", "undo"])
def test_a_record_imported_again_opens_at_its_own_position(ann, then):
    record = ann.get(f"/api/v1/games/{played(ann, *WIN[:20])}/record").text
    first = ann.do("/records/import", text=record)["id"]
    assert ann.do("/records/import", text=record)["id"] == first
    act(first, then)
    second = ann.do("/records/import", text=record)
    assert (second["id"] != first, second["status"], second["moves"]) == (True, "playing", 20)


def test_a_sprint_that_a_record_made_up_is_no_sprint(ann):
    start = {"deal": numbered_deal(1), "prefix": " ".join(WIN[:-1]), "source": "record"}
    made_up = ann.user.games.create(**start)
    act(ann.do("/games", same_deal_as=made_up.pk)["id"], WIN[-1])
    assert totals(ann) == [0, 0, 0, 0]


def test_only_wins_are_among_the_best(ann):
    played(ann, *WIN[:-30], "resign")
    assert ann.read("/players/Ann")["best_games"] == []


@pytest.mark.slow
@pytest.mark.django_db(transaction=True)
def test_games_that_were_all_called_imported_are_told_apart(ann):
    traces = {
        "brought": {"import_key": "k3j9x0a-20-20"},
        "position": {"used_solver": True},
        "record": {"import_key": "0f" * 32},
    }
    games = {source: played(ann, *WIN[:20]) for source in traces}
    with time_machine.travel(timezone.now() + timedelta(minutes=1)):
        act(games["position"], WIN[20])
    before = MigrationExecutor(connection).migrate([("play", "0006_programs_and_held")])
    for source, trace in traces.items():
        old = before.apps.get_model("play", "Game").objects.filter(pk=games[source])
        old.update(imported=True, **trace)
    call_command("migrate", verbosity=0)
    found = {game.source: (game.pk, game.given) for game in Game.objects.listed()}
    assert found == {each: (games[each], 0 if each == "brought" else 20) for each in traces}
