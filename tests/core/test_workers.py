import errno
import io
import subprocess
import sys
import tempfile
from types import SimpleNamespace
from unittest.mock import Mock

import pytest
from django.db.models import Exists
from django.utils.module_loading import autodiscover_modules

from games.core.jobs import scheduler, supervisor, workers
from games.core.jobs.conditions import Condition, Current, holding
from games.core.jobs.queues import Queue
from games.core.models import Counter, Heartbeat, NamedJob
from games.core.realtime.hub import Hub
from tests.support.programs import ROOT, eventually

WORKER = """
import django
django.setup()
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
    """Stands for a process, which runs until it is killed."""

    returncode = None

    def __init__(self):
        self.stdin, self.stdout = tempfile.TemporaryFile(), io.BytesIO()  # noqa: SIM115

    def poll(self):
        return self.returncode

    def kill(self):
        self.returncode = -9

    wait = poll


class Errands(Queue):
    name = "errands"
    jobs = NamedJob.objects.all()


@pytest.fixture
def watched(db, monkeypatch):
    """A supervisor of one queue, on a site with the `visitors` and a clock that moves by steps."""
    children, visitors, clock = [], [], SimpleNamespace(seconds=0)
    monkeypatch.setattr(supervisor, "all_queues", lambda: [Errands()])
    monkeypatch.setattr(supervisor, "time", SimpleNamespace(monotonic=lambda: clock.seconds))
    monkeypatch.setattr(supervisor, "hub", Hub())
    monkeypatch.setattr(
        subprocess, "Popen", lambda *_, **__: children.append(Child()) or children[-1]
    )
    boss = supervisor.Supervisor()
    boss.start(lambda: bool(visitors))

    def step(seconds=6):
        """How many workers run, and whether the supervisor said that work would be done."""
        clock.seconds += seconds
        Heartbeat.objects.all().delete()
        boss.look()
        return sum(child.poll() is None for child in children), Heartbeat.objects.exists()

    yield SimpleNamespace(boss=boss, children=children, visitors=visitors, step=step)
    boss.stop()


def test_a_worker_is_started_by_work_or_a_notice_and_not_otherwise(watched):
    assert watched.step() == (0, True)
    NamedJob.objects.create(name="work")
    assert [watched.step(), watched.step(), watched.step(61)] == [(1, True), (1, True), (1, False)]
    NamedJob.objects.all().delete()
    assert [watched.step(50)[0], watched.step(11)] == [1, (0, True)]
    watched.boss.wake("errands")
    eventually(lambda: len(watched.children) == 2)


def test_a_worker_is_kept_warm_only_while_the_site_has_visitors(watched):
    watched.visitors.append("ada")
    assert [watched.step()[0], watched.step(600)[0]] == [1, 1]
    watched.visitors.clear()
    assert watched.step(61)[0] == 0


def test_a_worker_that_dies_is_replaced_and_nobody_vouches_for_it(watched):
    watched.visitors.append("ada")
    watched.step()
    watched.children[-1].kill()
    assert watched.step() == (1, False)


def test_a_worker_that_could_not_be_started_is_tried_again(watched, monkeypatch):
    watched.visitors.append("ada")
    with monkeypatch.context() as short_of_memory:
        short_of_memory.setattr(subprocess, "Popen", Mock(side_effect=OSError(errno.ENOMEM, "")))
        assert watched.step() == (0, False)
    assert watched.step()[0] == 1


@pytest.mark.django_db
def test_conditions_share_one_query_and_follow_the_clock(django_assert_num_queries):
    now = [5]
    expired = Exists(Counter.objects.filter(expires__lt=Current(lambda: now[0])))
    due, not_due, by_function = map(Condition, (expired, ~expired, lambda: True))
    Counter.objects.create(key="soon", count=1, expires=10)
    holding([due, not_due])
    with django_assert_num_queries(1):
        assert holding([due, not_due, by_function]) == {not_due, by_function}
    now[0] = 11
    assert holding([due, not_due]) == {due}


@pytest.mark.django_db
def test_every_condition_can_be_asked_and_a_new_site_needs_only_deals():
    autodiscover_modules("chores")
    names = {task.condition: task.function.__name__ for task in scheduler._chores if task.condition}
    wanted = {names[each] for each in holding(list(names))}
    assert "turn_the_day" in wanted
    assert not wanted & {"close_overdue_games", "serve_rounds"}
    queues = {Condition(queue.has_work()): queue.name for queue in workers.all_queues()}
    assert [queues[each] for each in holding(list(queues))] == ["pool"]


def test_what_a_player_waits_for_has_a_thread_to_itself():
    threads = [queue.thread or queue.name for queue in workers.all_queues()]
    assert [threads.count(name) for name in ("hints", "outlooks", "plans", "pool")] == [1] * 4


def test_no_frequent_chore_runs_for_nothing():
    autodiscover_modules("chores")
    always = [task for task in scheduler._chores if not task.condition and task.every < 10]
    assert [task.function.__name__ for task in always] == []
