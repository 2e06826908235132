"""How long the coach keeps an answer, and when it works one out again."""

import itertools
from datetime import timedelta

import pytest
from django.utils import timezone

from games import solver
from games.coach import analysis, chores
from games.coach.models import Job, Question
from games.play.models import Game
from games.players.deletion import delete_account
from games.solver import Solution, Verdict, reviewing
from tests.support.coach import answer_all
from tests.support.deals import NUMBERED_WINS

pytestmark = pytest.mark.usefixtures("staffed")

WIN = NUMBERED_WINS["1"]


@pytest.fixture
def searches(monkeypatch):
    """A solver that proves a loss once three rows are dealt, and else uses its time in vain."""
    made = []

    def solutions(position, seconds, clock):
        made.append((position.rows_left, seconds))
        yield Solution(Verdict.LOST if position.rows_left <= 4 else Verdict.UNKNOWN, "Proved.")

    monkeypatch.setattr(reviewing, "solutions", solutions)
    monkeypatch.setattr(reviewing, "warm_up", lambda: True)
    review = analysis.ANALYSES[Question.REVIEW]

    def on_a_steady_clock(start, moves, job, clock):
        return review(start, moves, job, itertools.count(step=0.5).__next__)

    monkeypatch.setitem(analysis.ANALYSES, Question.REVIEW, on_a_steady_clock)
    return made


@pytest.fixture
def review(owner, searches):
    """Asks for the review of a finished game, does a worker's part, and returns the job."""
    game = owner.new_game(deal="1", moves=["deal"] * 4)
    Game.objects.update(finished_at=timezone.now(), status="resigned")

    def ask(query=""):
        asked = owner.send(f"/games/{game}/coach/review{query}")
        answer_all(Question.REVIEW)
        return owner.job(asked)

    return ask


def an_hour_passes():
    Job.objects.update(created_at=timezone.now() - chores.KEPT_FOR - timedelta(seconds=1))
    chores.forget_old_answers()


def test_a_longer_try_goes_on_from_an_inconclusive_review_and_replaces_it(review, searches):
    first = review()
    assert (first["can_try_longer"], review()["id"]) == (True, first["id"])
    assert first["result"]["verdicts"] == ["unknown"] * 3 + ["lost"] * 2
    searches.clear()

    longer = review("?longer=true")

    assert min(rows for rows, _ in searches) == 5, "what was proved is not searched again"
    assert (longer["result"], longer["can_try_longer"]) == (first["result"], False)
    assert review()["id"] == review("?longer=true")["id"] == longer["id"] != first["id"]
    an_hour_passes()
    assert list(Job.objects.values_list("pk", "seconds")) == [(longer["id"], 60)]


def test_only_an_inconclusive_review_gets_more_time(owner, searches):
    path = f"/games/{owner.new_game(deal='1', moves=WIN)}/coach/review?longer=true"
    owner.answer(path)
    assert owner.send(path).json()["can_try_longer"] is False
    assert list(Job.objects.values_list("seconds", flat=True)) == [15]


def test_an_inconclusive_review_is_taken_further_once_the_host_allows_more_time(review, settings):
    first = review()
    settings.COACH_REVIEW_SECONDS += 1
    assert review()["id"] != first["id"]


def test_a_new_solver_answers_afresh_and_the_old_answer_goes(review, monkeypatch):
    old = review()
    monkeypatch.setattr(solver, "VERSION", solver.VERSION + 1)
    chores.forget_older_solvers_answers()
    assert Job.objects.get().pk == old["id"], "it stays until it has been done again"
    new = review()
    chores.forget_older_solvers_answers()
    assert Job.objects.get().pk == new["id"] != old["id"]


def test_deleting_an_account_takes_the_jobs_about_its_games_and_nobody_elses(
    owner, guest, settings
):
    settings.RATE_LIMITS = False
    owner.send(f"/games/{owner.new_game(deal='1', moves=WIN)}/coach/review")
    owner.send("/coach/hint", deal=1, moves=WIN[:5])
    others = [
        guest.send("/coach/review", **game).json()["id"]
        for game in (
            {"deal": 1, "moves": ["deal"] * 2},
            {"deal": 1, "moves": WIN[:2], "rules": "classic-1"},
            {"deal": 2},
        )
    ]
    assert Job.objects.count() == 5

    delete_account(owner.user)

    assert set(Job.objects.values_list("pk", flat=True)) == set(others)
