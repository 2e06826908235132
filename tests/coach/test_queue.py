import contextlib
from datetime import timedelta

import pytest
from django.utils import timezone

from games.coach import jobs
from games.coach.analysis import ANALYSES
from games.coach.answers import BROKE, HintAnswer
from games.coach.chores import KEPT_FOR, forget_old_answers
from games.coach.models import Job, Question
from games.coach.workers import Hints, Reviews
from games.core.jobs.queues import LEASE
from games.core.jobs.workers import beat
from games.core.models import Heartbeat
from tests.support.coach import answer_all, claim_oldest
from tests.support.deals import NUMBERED_WINS

pytestmark = pytest.mark.usefixtures("staffed")


def fall_silent():
    Heartbeat.objects.update(seen_at=timezone.now() - LEASE - timedelta(seconds=1))


def let_leases_run_out():
    Job.objects.update(due_at=timezone.now())


def ask_many(who, deals, kind="review"):
    return [who.send(f"/coach/{kind}", deal=deal) for deal in deals]


def statuses(responses):
    return [response.status_code for response in responses]


def test_a_full_queue_says_so_and_holds_up_no_hint(guest, settings):
    settings.COACH_QUEUE = 2
    first, second, third = ask_many(guest, [1, 2, 3])
    assert (first.json()["ahead"], second.json()["ahead"]) == (0, 1)
    assert (third.status_code, third.headers["Retry-After"]) == (503, "5")
    assert "queue is full" in third.json()["detail"]
    assert guest.answer("/coach/hint", deal=1)["move"]


def test_the_same_question_shares_one_job(guest, owner):
    first, second = (who.send("/coach/review", deal=1).json() for who in (guest, owner))
    assert first["id"] == second["id"]


def test_an_account_and_an_address_each_have_their_share(owner, guest, caller):
    mine = ask_many(owner, [1, 2, 3])
    assert statuses(mine) == [200, 200, 429]
    assert "2 such questions at a time from one account" in mine[-1].json()["detail"]
    assert statuses(ask_many(guest, range(4, 33))) == [200] * 28 + [429]
    assert statuses(ask_many(caller(address="192.0.2.2"), [33])) == [200]


def test_searches_are_limited_by_the_hour_but_stored_answers_are_free(owner, guest, settings):
    settings.COACH_SEARCHES_PER_HOUR = 1
    assert statuses(ask_many(owner, [1, 1, 2])) == [200, 200, 429]
    Job.objects.all().delete()
    responses = ask_many(guest, range(3, 33))
    assert statuses(responses) == [200] * 29 + [429]
    assert "An address can ask for 30 searches an hour" in responses[-1].json()["detail"]


def test_hints_are_limited_by_the_hour(owner, settings):
    settings.COACH_ANSWERS_PER_HOUR = 2
    assert statuses(ask_many(owner, [1, 1, 1], "hint")) == [200, 200, 429]


def test_with_no_worker_nobody_is_left_waiting(guest):
    waiting = guest.send("/coach/hint", deal=1)
    fall_silent()
    assert guest.job(waiting)["error"] == jobs.NO_WORKER
    refused = guest.send("/coach/hint", deal=1)
    assert (refused.status_code, refused.json()["detail"]) == (503, jobs.NO_WORKER)
    beat([Hints()])
    assert guest.answer("/coach/hint", deal=1)["move"]


def test_a_silent_workers_job_goes_to_another_and_its_late_answer_is_ignored(guest):
    asked = guest.send("/coach/hint", deal=1)
    abandoned = claim_oldest(Question.HINT)
    assert claim_oldest(Question.HINT) is None
    let_leases_run_out()
    taken = claim_oldest(Question.HINT)
    assert not abandoned.end(result={"move": None, "reason": "late"})
    assert taken.end(result={"move": "deal", "reason": "in time"})
    assert guest.job(asked)["result"]["reason"] == "in time"


def test_a_worker_that_shows_life_keeps_its_job(guest):
    asked, worker = guest.send("/coach/review", deal=1), Reviews()
    worker.take_turn()
    let_leases_run_out()
    beat([worker])
    assert claim_oldest(Question.REVIEW) is None
    assert guest.job(asked)["status"] == "running"
    while worker.take_turn():
        pass


def test_partial_answers_show_while_a_job_runs_and_a_fault_ends_it(guest, monkeypatch):
    asked, seen = guest.send("/coach/review", deal=1), []

    def analysis(start, moves, job, clock):
        yield HintAnswer(move=None, reason="so far")
        seen.append(guest.job(asked))
        raise ZeroDivisionError

    monkeypatch.setitem(ANALYSES, Question.REVIEW, analysis)
    answer_all(Question.REVIEW)
    assert (seen[0]["status"], seen[0]["result"]["reason"]) == ("running", "so far")
    assert guest.job(asked)["error"] == BROKE


def test_a_finished_games_review_is_stored_and_other_answers_expire(owner):
    path = f"/games/{owner.new_game(deal='1', moves=NUMBERED_WINS['1'])}/coach/review"
    review = owner.answer(path)
    hint = owner.send("/coach/hint", deal=1)
    Job.objects.update(created_at=timezone.now() - KEPT_FOR - timedelta(seconds=1))
    forget_old_answers()
    fall_silent()
    assert owner.send(path).json()["result"] == review
    assert "expired" in owner.job(hint)["detail"]
    assert list(Job.objects.values_list("account", "address")) == [(None, "")]


def test_a_slow_queue_holds_only_a_few_of_the_sites_requests(guest, monkeypatch):
    job = Job.objects.get(pk=guest.send("/coach/hint", deal=1).json()["id"])
    waiting = []

    def another_asks_meanwhile(_seconds):
        waiting.append(job)
        if len(waiting) < 8:
            jobs.wait_for(job, 60)
        job.due_at = None

    monkeypatch.setattr(jobs.time, "sleep", another_asks_meanwhile)
    monkeypatch.setattr(jobs, "borrowed_connection", contextlib.nullcontext)
    monkeypatch.setattr(job, "refresh_from_db", lambda fields: None)
    jobs.wait_for(job, 60)
    assert len(waiting) == 3
