import subprocess
import sys

import pytest
from django.db.models import Exists
from django.utils.module_loading import autodiscover_modules

from games.core.jobs import scheduler, supervisor, workers
from games.core.jobs.conditions import Condition, Current, holding
from games.core.jobs.scheduler import Task
from games.core.models import Counter
from tests.support.programs import ROOT

WORKER = """
from django.conf import settings
settings.configure(REDIS_URL="")
from games.core.jobs import workers
print("noise at start-up", flush=True)
workers.send_notices_to_parent()
print("noise at work", flush=True)
workers.hub.publish_from_thread("game:one", 7)
"""


def test_a_workers_notices_reach_its_parent_without_redis(monkeypatch):
    heard = []
    monkeypatch.setattr(workers.hub, "publish_from_thread", lambda *notice: heard.append(notice))
    with subprocess.Popen(
        [sys.executable, "-c", WORKER], stdout=subprocess.PIPE, cwd=ROOT
    ) as child:
        supervisor.pass_notices_on(child.stdout)
    assert heard == [("game:one", 7)]


class Child:
    """Stands for a process, which ends when `status` is set."""

    status = stdin = None

    def poll(self):
        return self.status

    kill = wait = poll


@pytest.fixture
def watched(monkeypatch):
    """A supervisor of one worker, which has work while there is a counter."""
    beats, children = [], []
    thread = workers.Thread([Task.of(print, 0, Exists(Counter.objects.all()))])
    job = workers.Job("counting", [thread], 1, stand_ins=[Task(lambda: beats.append(1), every=0)])
    monkeypatch.setattr(supervisor, "all_jobs", lambda: [job])
    monkeypatch.setattr(
        supervisor, "_spawn", lambda *_, **__: children.append(Child()) or children[-1]
    )
    monkeypatch.setattr(supervisor, "_RESTART_SECONDS", 0)
    boss = supervisor.Supervisor()

    def step():
        """The processes started so far, and whether the supervisor stood in for one."""
        beats.clear()
        boss.look()
        boss._tend(*boss._places)
        return len(children), bool(beats)

    return boss, children, step


@pytest.mark.django_db(transaction=True)
def test_a_worker_is_started_by_work_or_a_notice_and_not_otherwise(watched):
    boss, children, step = watched
    assert step() == (0, True)
    Counter.objects.create(key="work", count=1, expires=0)
    assert [step(), step()] == [(1, True)] * 2
    Counter.objects.all().delete()
    children[-1].status = 0
    assert [step(), step()] == [(1, True)] * 2
    boss.wake("counting")
    assert step() == (2, True)


@pytest.mark.django_db(transaction=True)
def test_a_worker_is_kept_warm_only_while_the_site_has_visitors(watched, monkeypatch):
    boss, children, step = watched
    monkeypatch.setattr(supervisor, "_nudge", lambda child: None)
    visitors = []
    boss._places[0].job.kept_warm, boss._is_in_use = True, lambda: bool(visitors)
    assert step()[0] == 0
    visitors.append("ada")
    assert step()[0] == 1
    visitors.clear()
    children[-1].status = 0
    assert step()[0] == 1


@pytest.mark.django_db(transaction=True)
def test_a_worker_that_dies_is_replaced_and_nobody_vouches_for_it(watched):
    boss, children, step = watched
    boss.wake("counting")
    step()
    children[-1].status = -9
    step()
    assert step() == (2, False)


@pytest.mark.django_db(transaction=True)
def test_a_worker_does_all_its_work_and_then_ends(monkeypatch):
    monkeypatch.setattr(workers, "LINGER_SECONDS", 0.2)
    left = [1, 2, 3]
    thread = workers.Thread([Task.of(lambda: left and left.pop(), 0.01, lambda: left)])
    workers.work(thread, lambda: thread.is_spare)
    assert left == []


@pytest.mark.django_db
def test_conditions_share_one_query_and_follow_the_clock(django_assert_num_queries):
    now = [5]
    expired = Exists(Counter.objects.filter(expires__lt=Current(lambda: now[0])))
    due, not_due, by_function = map(Condition, (expired, ~expired, lambda: True))
    Counter.objects.create(key="soon", count=1, expires=10)
    with django_assert_num_queries(1):
        assert holding([due, not_due, by_function]) == {not_due, by_function}
    now[0] = 11
    assert holding([due, not_due]) == {due}


@pytest.mark.django_db
def test_every_condition_can_be_asked_and_a_new_site_needs_only_deals():
    autodiscover_modules("chores")
    tasks = [*scheduler._chores, *(task for job in workers.all_jobs() for task in job.tasks)]
    names = {task.condition: task.function.__name__ for task in tasks if task.condition}
    wanted = {names[each] for each in holding(list(names))} - {"checkpoint"}
    assert {"fill_pool", "turn_the_day"} <= wanted
    assert not wanted & {"answer_questions", "close_overdue_games", "serve_rounds", "check_next"}


def test_can_i_still_win_has_a_thread_to_itself_and_hints_another_process():
    jobs = {job.name: job for job in workers.all_jobs()}
    assert set(jobs) == {"pool", "hints", "reviews"}
    assert [len(thread.tasks) for thread in jobs["reviews"].threads[1:]] == [1]


def test_no_worker_keeps_a_process_and_no_frequent_chore_runs_for_nothing():
    autodiscover_modules("chores")
    assert [job.name for job in workers.all_jobs() if job.stays] == []
    always = [task for task in scheduler._chores if not task.condition and task.every < 10]
    assert [task.function.__name__ for task in always] == []
