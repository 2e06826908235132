"""The queue with the real server and its real worker processes."""

from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta

import psutil
from django.utils import timezone

from games.coach.models import Job, Question
from games.core.models import Heartbeat
from tests.coach.known_games import LOSING_MOVES, LOST_DEAL
from tests.support.programs import eventually

HOUR = timedelta(hours=1)


def test_a_review_survives_its_worker_and_holds_up_no_hint(new_site):
    site = new_site(workers=True, ROUGE_NOIR_STOCK_SIZE="1")
    guest = site.visitor()

    def ask(kind):
        question = {"deal": LOST_DEAL, "moves": LOSING_MOVES}
        path = f"/api/v1/coach/{kind}"
        return eventually(lambda: guest.post(path, json=question).json().get("id"), "a worker")

    def state(job_id):
        return guest.get(f"/api/v1/coach/jobs/{job_id}").json()

    def result(job_id):
        eventually(lambda: state(job_id)["status"] in ("done", "failed"), "an answer", 120)
        return state(job_id)["result"]

    # Judging takes seconds. The solver's review of this game could end before the kill.
    review = ask("judgement")
    eventually(lambda: state(review)["status"] != "queued", "the review to start")
    assert result(ask("hint"))["reason"]
    [worker] = psutil.Process(site.process.pid).children()
    worker.kill()
    assert state(review)["status"] == "running"

    with site.database():
        Job.objects.filter(pk=review, attempts=1).update(due_at=timezone.now() - HOUR)
    assert result(review)["mistakes"][0]["played"] == LOSING_MOVES[-1]
    with site.database():
        assert Job.objects.get(pk=review).attempts == 2


def test_questions_at_once_cannot_overfill_the_queue(site, settings):
    guest = site.visitor()

    def ask(deal):
        return guest.post("/api/v1/coach/outlook", json={"deal": 9000 + deal}).status_code

    with site.database():
        Heartbeat("outlooks", timezone.now() + HOUR).save()
    try:
        with ThreadPoolExecutor(8) as threads:
            statuses = sorted(threads.map(ask, range(settings.COACH_QUEUE + 8)))
        assert statuses == [200] * settings.COACH_QUEUE + [503] * 8
    finally:
        with site.database():
            Job.objects.filter(kind=Question.OUTLOOK).delete()
            Heartbeat.objects.filter(pk="outlooks").delete()
