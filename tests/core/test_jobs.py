"""Each kind of slow work, when its worker dies and when it always fails."""

from datetime import timedelta
from types import SimpleNamespace
from unittest.mock import Mock

import pytest
import time_machine
from django.utils import timezone

from games import solver
from games.accounts.models import User
from games.coach import analysis
from games.coach.answers import BROKE, GAVE_UP
from games.coach.models import Job
from games.coach.workers import Hints, Outlooks, Reviews
from games.computers.models import Plan
from games.computers.rivals import settle
from games.computers.workers import Plans
from games.computers.yardsticks import order_yardsticks, yardsticks_of
from games.core.jobs.conditions import Condition, holding
from games.core.jobs.queues import LEASE
from games.engine import Move
from games.fair_play import weighing
from games.fair_play.models import Check
from games.fair_play.workers import Checks
from games.play import pool
from games.play import workers as play_workers
from games.play.practice import numbered_deal, start_practice
from games.play.workers import Pool
from games.puzzles import workers as puzzle_workers
from games.puzzles.models import Puzzle
from tests.fair_play.playing import play, ranked_game
from tests.support.coach import staff_the_queues
from tests.support.computers import MODE, seat_computer
from tests.support.deals import NUMBERED_WINS, stock_deal
from tests.support.play import act
from tests.support.puzzles import a_shipped


class Killed(BaseException):
    """Nothing catches it, so the job is left as a killed process would leave it."""


@pytest.fixture
def clock(db):
    with time_machine.travel(timezone.now()) as traveller:
        yield traveller


@pytest.fixture(params=[(Killed, 2), (Killed, 99), (ValueError, 2), (ValueError, 99)], ids=str)
def fault(request, monkeypatch, clock):
    """Makes a function fail on the first argument that it gets: twice, or always."""
    error, times = request.param
    tries = []

    def plant(owner, name, key=lambda first, *_: first):
        real = getattr(owner, name)

        def faulty(*arguments, **options):
            if key(*arguments) in tries or not tries:
                tries.append(key(*arguments))
                if len(tries) <= times:
                    raise error
            return real(*arguments, **options)

        monkeypatch.setattr(owner, name, faulty)

    def work(kind, until=lambda: False):
        """Runs a worker, and a new one after each death, until long after the last try."""
        for _ in range(6):
            queue = kind()
            try:
                while not until() and queue.take_turn():
                    pass
            except Killed:
                pass
            clock.shift(LEASE + timedelta(seconds=1))
        assert len(tries) == 3

    return SimpleNamespace(plant=plant, work=work, is_for_good=times > 2, error=error)


@pytest.mark.parametrize(
    ("kind", "queue"),
    [("hint", Hints), ("outlook", Outlooks), ("review", Reviews), ("judgement", Reviews)],
)
def test_a_question_to_the_coach(client, fault, monkeypatch, kind, queue):
    staff_the_queues()
    questions = SimpleNamespace(analyse=analysis.ANALYSES[kind])
    fault.plant(questions, "analyse")
    monkeypatch.setitem(analysis.ANALYSES, kind, questions.analyse)
    asked = [
        client.post(f"/api/v1/coach/{kind}", {"deal": deal}, "application/json").json()["id"]
        for deal in (1, 2)
    ]
    fault.work(queue)
    first, second = (client.get(f"/api/v1/coach/jobs/{job}").json() for job in asked)
    failure = ("failed", GAVE_UP if fault.error is Killed else BROKE)
    assert (first["status"], first["error"]) == (failure if fault.is_for_good else ("done", ""))
    assert second["status"] == "done"


def test_a_computer_whose_game_cannot_be_planned_resigns(fault):
    fault.plant(solver, "play_as")
    deal = stock_deal()
    first, second = seat_computer(deal, 1), seat_computer(deal, 2)
    fault.work(Plans)
    settle(MODE, "key")
    for game in (first, second):
        game.refresh_from_db()
    assert (first.status, first.moves == 0) == ("resigned", fault.is_for_good)
    assert (second.is_finished, second.moves > 0) == (True, True)


def test_a_deal_with_a_yardstick_missing_shows_none(fault):
    fault.plant(solver, "play_as")
    order_yardsticks((deal := stock_deal()).pk)
    fault.work(Plans)
    assert Plan.objects.filter(pending=False).count() == (4 if fault.is_for_good else 5)
    assert bool(yardsticks_of([deal.pk])) != fault.is_for_good
    assert not holding([Condition(Plans().has_work())])


def test_a_result_that_cannot_be_checked_stands(fault):
    fault.plant(weighing, "count", key=lambda turns, _: len(turns))
    ada = User.objects.create_user("ada")
    games = [
        play(ranked_game(ada, numbered_deal(1)), NUMBERED_WINS["1"][:n], 3000) for n in (9, 10)
    ]
    fault.work(Checks)
    counted = [Check.objects.get(game=game, due_at=None).choices > 0 for game in games]
    assert counted == [not fault.is_for_good, True]
    assert not ada.games.filter(held=True).exists()


def test_a_game_that_cannot_be_searched_gives_no_puzzle(fault):
    fault.plant(puzzle_workers, "missed_in")
    ada = User.objects.create_user("ada")
    for chance in map(a_shipped, ("turn", "empty")):
        act(start_practice(ada, numbered_deal(chance.deal), chance.prefix.split()).pk, "resign")
    for _ in range(2):
        puzzle_workers.ask_for_search(ada)
        fault.work(puzzle_workers.MissedChances)
    assert len({puzzle.game for puzzle in Puzzle.objects.all()}) == (1 if fault.is_for_good else 2)


@pytest.fixture
def quick_solver(monkeypatch, settings):
    settings.STOCK_SIZE = 2
    line = tuple(map(Move.parse, ["deal", *["t1-t2"] * 40]))
    monkeypatch.setattr(
        solver, "graded_as", lambda _, wanted: solver.Grade(solver.Difficulty(wanted[0]), line)
    )
    monkeypatch.setattr(solver, "autoplay", lambda _: solver.Playout(True, line, 104))


def test_a_step_of_the_pool_that_fails_rests_while_the_others_go_on(quick_solver, fault, clock):
    fault.plant(play_workers, "sprint_prefix")
    fault.work(Pool, until=lambda: pool.sprint_deals() and pool.secret_deals())
    assert pool.draw().solution
    if fault.is_for_good:
        with pytest.raises(pool.NoDealReady):
            pool.draw_in_turn({}, solver.Difficulty.EASY, sprint=True)
        assert "sprint" not in [job.name for job in Pool().waiting()]
        clock.shift(timedelta(hours=1))
        assert [job.name for job in Pool().waiting()] == ["sprint"]


def test_a_job_that_kills_its_worker_takes_no_other_with_it(client, clock, monkeypatch):
    staff_the_queues()
    monkeypatch.setattr(solver, "play_as", Mock(side_effect=Killed))
    seat_computer(stock_deal())
    asked = client.post("/api/v1/coach/review", {"deal": 1}, "application/json").json()["id"]
    for _ in range(2):
        assert Reviews().waiting()[0].claim()
        with pytest.raises(Killed):
            Plans().take_turn()
        clock.shift(LEASE)
    reviews = Reviews()
    while reviews.take_turn() and Job.objects.get().due_at:
        assert not Plans().take_turn()
    assert client.get(f"/api/v1/coach/jobs/{asked}").json()["status"] == "done"
    with pytest.raises(Killed):
        Plans().take_turn()
