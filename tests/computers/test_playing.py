from datetime import UTC, datetime, timedelta

import pytest
import time_machine
from django.utils import timezone

from games.accounts.models import User
from games.computers import chores, driver
from games.computers.models import Plan
from games.computers.playing import play_what_is_due, schedule
from games.computers.rivals import settle, start_playing
from games.computers.workers import Plans
from games.computers.yardsticks import order_yardsticks
from games.contests.audit import differences
from games.contests.contest import Contest
from games.daily.achievements import achievements_of
from games.play.chores import close_overdue_games
from games.play.models import Game
from games.play.referee import AlreadyApplied
from games.play.submitting import submit_now
from games.play.terms import Terms, now_ms
from games.solver import play_as
from tests.support.computers import MODE, make_plans, seat, seat_computer
from tests.support.deals import stock_deal
from tests.support.play import act
from tests.support.steps import needs_sqlite, steps_of


@pytest.fixture
def wait(db):
    with time_machine.travel(datetime(2026, 3, 4, 12, tzinfo=UTC), tick=False) as traveller:
        yield lambda seconds: traveller.shift(timedelta(seconds=seconds))


@pytest.fixture
def deal(wait):
    return stock_deal()


def log_of(game):
    return list(game.actions.order_by("seq").values_list("kind", "move", "elapsed_ms"))


def run_chores(game):
    close_overdue_games()
    chores.close_games_without_a_plan()
    chores.keep_computers_playing()
    game.refresh_from_db()


@pytest.mark.parametrize("seconds", [1200, 90], ids=["it ends in time", "the deadline ends it"])
def test_settling_gives_the_game_that_waiting_would(deal, wait, seconds):
    settled, patient = (seat_computer(deal, key=key, seconds=seconds) for key in "ab")
    make_plans()
    wait(20)
    play_what_is_due(Plan.objects.get(game=settled))
    assert 0 < len(log_of(settled)) < 10

    settle(MODE, "a")
    settle(MODE, "a")
    settled.refresh_from_db()
    assert settled.finished_at == timezone.now()
    assert not settled.actions.filter(at_ms__gt=now_ms()).exists()
    assert log_of(patient) == []

    wait(seconds)
    run_chores(patient)
    assert log_of(patient) == log_of(settled)
    assert (settled.status == "closed") == (seconds == 90)
    assert (settled.status, settled.score_ms) == (patient.status, patient.score_ms)
    assert differences(settled) == differences(patient) == []


def test_it_plays_what_its_level_would_from_the_prefix(deal):
    game = seat_computer(deal, 2, prefix=" ".join(deal.solution.split()[:-40]))
    make_plans()
    settle(MODE, "key")
    steps = play_as(2, game.starting_position(), seed=1).steps
    assert [row[1:] for row in log_of(game)] == [(str(move or ""), at) for move, at in steps]


def test_moves_due_while_the_server_was_down_come_before_the_deadline(deal, wait):
    game = seat_computer(deal, pace_ms=1000, seconds=60)
    began = now_ms()
    wait(3600)
    run_chores(game)
    times = list(game.actions.order_by("seq").values_list("at_ms", flat=True))
    assert times == [began + 1000 * n for n in range(1, 61)]
    assert (game.status, game.moves, game.finished_at) == ("closed", 59, game.closes_at)
    run_chores(game)
    assert not Plan.objects.get().pending


def test_a_process_that_is_behind_neither_doubles_a_move_nor_closes_early(deal, wait):
    game = seat_computer(deal, pace_ms=1000, seconds=60)
    requests = schedule(Plan.objects.get().steps, Terms.of(game))
    wait(61)
    submit_now(game.pk, requests[0])
    assert isinstance(submit_now(game.pk, *requests), AlreadyApplied)
    assert len(log_of(game)) == 1


def test_one_that_is_settled_before_it_is_planned_plays_out_once_it_is(deal):
    game = seat_computer(deal, 1)
    settle(MODE, "key")
    assert log_of(game) == []
    make_plans()
    assert log_of(game)[-1][0] == "resign"


def test_settling_in_the_countdown_waits_for_the_start(deal, wait):
    game = seat_computer(deal, pace_ms=1000, opens_in=5)
    settle(MODE, "key")
    assert log_of(game) == []
    wait(5)
    run_chores(game)
    assert (game.status, differences(game)) == ("won", [])


def test_with_no_worker_its_game_still_ends(deal, wait):
    game = seat_computer(deal, seconds=60)
    wait(119)
    run_chores(game)
    assert game.status == "playing"
    wait(1)
    run_chores(game)
    assert (game.status, game.elapsed_ms, differences(game)) == ("closed", 60_000, [])


@pytest.mark.parametrize("elapsed_ms", [500, 61_000], ids=["too early", "past the deadline"])
def test_audit_bounds_a_computers_clock(deal, wait, elapsed_ms):
    game = seat_computer(deal, pace_ms=1000, seconds=60)
    wait(1)
    settle(MODE, "key")
    game.actions.filter(seq=1).update(elapsed_ms=elapsed_ms)
    assert "the time or progress stored with action 1 differs" in differences(game)


def test_games_are_planned_before_yardsticks_and_only_once(deal):
    order_yardsticks(deal.pk)
    order_yardsticks(deal.pk)
    game = seat_computer(deal, 1)
    start_playing(game)
    assert Plans().take_turn()
    assert [plan.game for plan in Plan.objects.exclude(steps="")] == [game]
    assert Plan.objects.count() == 6


def test_a_lease_keeps_others_off_until_it_runs_out(deal, wait, monkeypatch):
    ids = [seat_computer(deal, pace_ms=1000).plan.pk]
    assert len(driver.take_some()) == 1
    wait(3)
    monkeypatch.setattr(driver, "playing", set(ids))
    driver.renew_leases()
    monkeypatch.setattr(driver, "_THIS_PROCESS", "another")
    wait(3)
    assert (driver.take_some(), driver.unattended().count()) == ([], 0)
    wait(2)
    assert len(driver.take_some()) == 1


class Trials(Contest):
    name = MODE


def level_beaten(player):
    """Only the site's own ways to play count, so the trial passes for a race meanwhile."""
    Game.objects.update(mode="race")
    level = achievements_of(player).level_beaten
    Game.objects.update(mode=MODE)
    return level


def test_computers_stand_by_their_score_and_take_no_rank(deal, wait):
    ann, bob = (seat(User.objects.create_user(name), deal) for name in ("ann", "bob"))
    seat_computer(deal, 5, pace_ms=1000)
    seat_computer(deal, 2, pace_ms=3000)
    seat_computer(deal, 1, pace_ms=1_300_000)
    wait(200)
    act(ann.pk, *deal.solution.split())
    act(bob.pk, "resign")
    assert level_beaten(ann.player) == 0, "they have not finished"
    settle(MODE, "key")

    rows = Trials().standings("key")
    assert [(row.level or row.player, row.rank) for row in rows] == [
        *((5, None), ("ann", 1), (2, None), ("bob", 2), (1, None))
    ]
    assert [row.place for row in rows if row.kind == "computer"] == [None] * 3
    places = [row.place for row in rows if row.place]
    assert [(place.of, place.final) for place in places] == [(2, True)] * 2
    assert [[each.outcome for each in place.computers] for place in places] == [
        ["beaten", "beaten", "lost"],
        ["tied", "lost", "lost"],
    ]
    assert [level_beaten(game.player) for game in (ann, bob)] == [2, 0]
    ann.player.games.update(struck=True)
    assert level_beaten(ann.player) == 0


@needs_sqlite
def test_looking_for_computers_to_play_costs_nothing_for_the_games_that_are_over(deal):
    def finish(count):
        for _ in range(count):
            seat_computer(deal, pace_ms=1000)
        Plan.objects.update(pending=False)

    finish(1)
    few = steps_of(chores.keep_computers_playing)
    finish(10)
    assert steps_of(chores.keep_computers_playing) == few
