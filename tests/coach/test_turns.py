"""Askers take turns and pay for their seconds, and no answer that was cut short is final."""

import itertools
import time
from importlib import import_module
from types import SimpleNamespace

import pytest
from django.apps import apps
from django.db import connection

from games.coach.analysis import ANALYSES
from games.coach.answers import OUT_OF_TIME, HintAnswer
from games.coach.chores import judge_a_game_that_is_owed
from games.coach.models import Job, JudgedGame, Question
from games.coach.workers import Reviews
from games.core.jobs import queues
from tests.coach.known_games import HASTY_DEAL, HASTY_MOVES
from tests.support.coach import answer_all
from tests.support.play import act

pytestmark = pytest.mark.usefixtures("staffed")


@pytest.fixture
def slow_reviews(monkeypatch):
    """Each takes ten turns of a second. Gives the processor time that has gone by."""
    spent = SimpleNamespace(seconds=0)

    def analysis(start, moves, job, clock):
        for _ in range(10):
            spent.seconds += 1
            yield HintAnswer(move=None, reason="so far")

    monkeypatch.setitem(ANALYSES, Question.REVIEW, analysis)
    monkeypatch.setattr(queues, "time", SimpleNamespace(thread_time=lambda: spent.seconds))
    return spent


@pytest.mark.parametrize(
    ("name", "address", "most_seconds"), [(None, "192.0.2.2", 13), ("Odile", "192.0.2.1", 20)]
)
def test_a_backlog_holds_up_nobody_else(guest, caller, slow_reviews, name, address, most_seconds):
    for deal in range(1, 30):
        guest.send("/coach/review", deal=deal)
    worker, other = Reviews(), caller(name, address)
    while slow_reviews.seconds < 8:
        worker.take_turn()
    asked = other.send("/coach/review", deal=99)
    while not Job.objects.filter(pk=asked.json()["id"], due_at=None, error="").exists():
        assert worker.take_turn()
    assert slow_reviews.seconds - 8 <= most_seconds


def test_a_stranger_is_told_their_real_place(guest, caller):
    for deal in range(1, 30):
        guest.send("/coach/review", deal=deal)
    assert caller(address="192.0.2.2").send("/coach/review", deal=99).json()["ahead"] == 1


def test_the_seconds_used_are_charged_to_the_account_and_the_address(
    caller, slow_reviews, settings
):
    settings.COACH_SECONDS_PER_HOUR, settings.COACH_SECONDS_PER_ADDRESS = 5, 15
    ann, bob, deals = caller("Ann"), caller("Bob"), itertools.count(1)

    def ask(who):
        answer = who.send("/coach/review", deal=next(deals)).json()
        answer_all(Question.REVIEW)
        return answer.get("detail", "")

    assert ask(ann) == ""
    assert "An account can use 5 seconds of search" in ask(ann)
    assert ask(bob) == ""
    assert "An address can use 15 seconds of search" in ask(caller("Cy"))
    assert ask(caller(address="192.0.2.2")) == ""


@pytest.fixture
def hasty(owner):
    game = owner.new_game(deal=HASTY_DEAL)
    act(game, *HASTY_MOVES, "resign")
    return f"/games/{game}/coach/judgement"


def test_a_judgement_that_runs_out_of_time_fails_and_the_next_has_more(owner, hasty, settings):
    settings.COACH_JUDGE_SECONDS = 0.001
    asked = owner.send(hasty)
    answer_all(Question.JUDGEMENT)
    job = owner.job(asked)
    assert (job["status"], job["result"], job["error"]) == ("failed", None, OUT_OF_TIME)
    assert owner.get("/api/v1/players/odile").json()["mistakes"]["games"] == []
    settings.COACH_JUDGE_SECONDS = 60
    assert [each["kind"] for each in owner.answer(hasty)["mistakes"]] == ["early_deal"]
    assert Job.objects.get(due_at=None, error="").seconds == 240


@pytest.mark.slow
def test_a_busy_machine_gives_the_same_judgement(guest, monkeypatch):
    monkeypatch.setattr(time, "monotonic", itertools.count(time.monotonic(), 60).__next__)
    answer = guest.answer("/coach/judgement", deal=HASTY_DEAL, moves=HASTY_MOVES)
    assert [each["position"] + 1 for each in answer["mistakes"]] == [len(HASTY_MOVES)]


def test_stored_judgements_are_done_again_by_themselves(owner, hasty):
    owner.answer(hasty)
    JudgedGame.objects.update(play=0, mistakes=[])
    migration = import_module("games.coach.migrations.0006_judge_again")
    migration.forget_judgements(apps, SimpleNamespace(connection=connection))
    assert owner.get("/api/v1/players/odile").json()["mistakes"]["games"] == []
    judge_a_game_that_is_owed()
    answer_all(Question.JUDGEMENT)
    assert owner.get("/api/v1/players/odile").json()["mistakes"]["count"] == 1


def test_a_game_that_cannot_be_judged_is_not_tried_for_ever(owner, hasty, settings):
    settings.COACH_JUDGE_SECONDS = 0.001
    owner.send(hasty)
    answer_all(Question.JUDGEMENT)
    judge_a_game_that_is_owed()
    assert (Job.objects.count(), JudgedGame.objects.count()) == (1, 0)
