"""The worker: a process for slow work, so that the solver never shares an interpreter with a move.

Its queues run on threads of their own, so that a hint never waits for a review to end.
"""

import os
import signal
import sys
import threading
import time
from collections import defaultdict
from collections.abc import Sequence
from pathlib import Path
from typing import Any, TypeVar

import orjson
from django.utils import timezone
from django.utils.module_loading import autodiscover_modules

from games.core.db.queries import drop_connection
from games.core.jobs.conditions import Condition
from games.core.jobs.queues import LEASE, Queue
from games.core.jobs.scheduler import Task, due_with_work
from games.core.memory import give_back_memory
from games.core.models import Heartbeat
from games.core.realtime.hub import hub

WAKE = "wake-worker"
BEAT_SECONDS = LEASE.total_seconds() / 3

_ALERT_SECONDS = 10
_TICK_SECONDS, _DOZE_SECONDS = 0.04, 0.2
_TIDY_SECONDS = 1
# A hint gives up the interpreter for each query and each search, and must soon have it back.
_SWITCH_SECONDS = 0.0002

Kind = TypeVar("Kind", bound=type[Queue[Any]])
_queues: list[Queue[Any]] = []


def register(kind: Kind) -> Kind:
    _queues.append(kind())
    return kind


def all_queues() -> list[Queue[Any]]:
    autodiscover_modules("workers")
    return _queues


def wake(name: str) -> None:
    """Says that someone is waiting for a job in this queue, which is otherwise found by polling."""
    hub.publish_on_commit(WAKE, name)


def beat(queues: Sequence[Queue[Any]]) -> None:
    """Shows that jobs in these queues would be done, and keeps those that have begun."""
    for queue in queues:
        queue.renew_leases()
    beats = [Heartbeat(queue.name, timezone.now()) for queue in queues]
    Heartbeat.objects.bulk_create(
        beats, update_conflicts=True, unique_fields=["queue"], update_fields=["seen_at"]
    )


class _Thread(threading.Thread):
    """Queues that take turns, for as long as one has work."""

    def __init__(self) -> None:
        super().__init__(daemon=True)
        self.queues: list[Queue[Any]] = []
        self.wanted = threading.Event()
        self.worked_at = time.monotonic()

    def run(self) -> None:
        try:
            for queue in self.queues:
                queue.prepare()
        except Exception:
            sys.excepthook(*sys.exc_info())
            os._exit(1)
        turns = [Task(queue.take_turn, every=0) for queue in self.queues]
        while True:
            if not self.wanted.wait(_TIDY_SECONDS):
                drop_connection()
                give_back_memory()
                self.wanted.wait()
            self.wanted.clear()
            while [turn for turn in turns if turn.attempt()]:
                self.worked_at = time.monotonic()


def work(queues: Sequence[Queue[Any]]) -> None:
    """Serves these queues until the process that started this one ends."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    sys.setswitchinterval(_SWITCH_SECONDS)
    threads: dict[str, _Thread] = defaultdict(_Thread)
    tasks = [Task(lambda: beat(queues), BEAT_SECONDS)]
    for queue in queues:
        thread = threads[queue.thread or queue.name]
        thread.queues.append(queue)
        tasks.append(Task(thread.wanted.set, queue.poll_seconds, Condition(queue.has_work())))
    follow_parent({name: thread.wanted for name, thread in threads.items()})
    send_notices_to_parent()
    for thread in threads.values():
        thread.start()

    def look_for_work() -> None:
        for task in due_with_work(tasks):
            task.attempt()

    looking = Task(look_for_work, every=0)
    while True:
        looking.attempt()
        idle_for = time.monotonic() - max(thread.worked_at for thread in threads.values())
        time.sleep(_TICK_SECONDS if idle_for < _ALERT_SECONDS else _DOZE_SECONDS)


def send_notices_to_parent() -> None:
    pipe = os.fdopen(os.dup(sys.stdout.fileno()), "wb", buffering=0)
    os.dup2(sys.stderr.fileno(), sys.stdout.fileno())
    hub.to_parent = lambda *notice: pipe.write(orjson.dumps(notice) + b"\n")


def follow_parent(wanted: dict[str, threading.Event]) -> None:
    """The parent names threads to wake on standard input, which closes even on `kill -9`."""
    # On Windows, importing numpy hangs while a thread reads standard input (numpy issue 24290).
    pipe = os.fdopen(os.dup(sys.stdin.fileno()), encoding="utf-8")
    with Path(os.devnull).open("rb") as nothing:
        os.dup2(nothing.fileno(), sys.stdin.fileno())

    def exit_when_it_closes() -> None:
        for line in pipe:
            if event := wanted.get(line.strip()):
                event.set()
        os._exit(0)

    threading.Thread(target=exit_when_it_closes, daemon=True).start()
