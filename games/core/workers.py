"""Processes for slow work, so that the solver never shares an interpreter with a move.

One runs only while it has work, and for a minute after, since each takes 60 MB.
"""

import os
import signal
import sys
import threading
import time
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path

import orjson
from django.utils.module_loading import autodiscover_modules

from games.core.background import Function, Task, those_with_work
from games.core.conditions import When
from games.core.hub import hub
from games.core.memory import give_back_memory

WAKE = "wake-worker"
LINGER_SECONDS = 60

_NICENESS = 10
_TIDY_SECONDS = 1
_ALERT_SECONDS = 10
_DOZE_SECONDS = 0.2
_DOZE_SECONDS_IF_NUDGED = 1.0


@dataclass(eq=False)
class Job:
    name: str
    tasks: list[Task] = field(default_factory=list)
    processes: int = 0
    urgent: bool = False
    kept_warm: bool = False
    stand_in: Task | None = None

    @property
    def count(self) -> int:
        return self.processes or int(bool(self.tasks))

    @property
    def stays(self) -> bool:
        return any(task.condition is None for task in self.tasks)


_jobs: dict[str, Job] = {}
_nudged = threading.Event()


def all_jobs() -> list[Job]:
    autodiscover_modules("workers")
    return list(_jobs.values())


def worker(
    name: str,
    *,
    idle: float,
    when: When | None = None,
    processes: int = 1,
    urgent: bool = False,
    kept_warm: bool = False,
    stand_in: Task | None = None,
) -> Callable[[Function], Function]:
    """Call a function over and over in processes of its own, which start `when` there is work.

    It returns whether it found work; if not, the next call comes after `idle` seconds.
    It runs at low priority: from the start or, if `urgent`, once it calls `give_way`.
    With no `when` its processes always run; if `kept_warm`, whenever the site has visitors.
    The supervisor runs `stand_in` for it while it is asleep or starting.
    """

    def register(function: Function) -> Function:
        job = _jobs.setdefault(name, Job(name))
        job.processes, job.urgent = processes, urgent
        if processes:
            job.tasks.insert(0, Task.of(function, idle, when))
            job.kept_warm, job.stand_in = kept_warm, stand_in
        return function

    return register


def shares_worker(
    name: str, *, idle: float, when: When | None = None
) -> Callable[[Function], Function]:
    """Like `worker`, but it takes turns in another's processes, which saves their memory.

    If that worker is set to have none, one is started for this alone.
    """

    def register(function: Function) -> Function:
        _jobs.setdefault(name, Job(name)).tasks.append(Task.of(function, idle, when))
        return function

    return register


def wake(name: str) -> None:
    """Say that a worker has work which someone is waiting for. It would find it within a second."""
    hub.publish_on_commit(WAKE, name)


def run_as_child(name: str, *, on_demand: bool) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    _follow_parent()
    send_notices_to_parent()
    [job] = [job for job in all_jobs() if job.name == name]
    if not job.urgent:
        give_way()
    work(job, stays=not on_demand)


def work(job: Job, *, stays: bool) -> None:
    """Soon after work it looks for more at its tasks' own pace. Later it only asks their `when`."""
    worked_at = wanted_at = time.monotonic()
    doze, has_tidied = _DOZE_SECONDS, False
    while True:
        now = time.monotonic()
        due = [task for task in job.tasks if task.due <= now]
        is_alert = now - worked_at < _ALERT_SECONDS
        wanted = due if is_alert else those_with_work(due, if_unknown=True)
        for task in due:
            if task in wanted and task.attempt():
                worked_at = wanted_at = time.monotonic()
                has_tidied = False
            else:
                task.due = time.monotonic() + max(task.every, 0 if is_alert else doze)
        if not stays and time.monotonic() - wanted_at > LINGER_SECONDS:
            return
        if not has_tidied and time.monotonic() - worked_at > _TIDY_SECONDS:
            has_tidied = True
            give_back_memory()
        if _nudged.wait(max(0, min(task.due for task in job.tasks) - time.monotonic())):
            _nudged.clear()
            wanted_at, doze = time.monotonic(), _DOZE_SECONDS_IF_NUDGED
            for task in job.tasks:
                task.due = 0


def send_notices_to_parent() -> None:
    pipe = os.fdopen(os.dup(sys.stdout.fileno()), "wb", buffering=0)
    os.dup2(sys.stderr.fileno(), sys.stdout.fileno())
    hub.to_parent = lambda *notice: pipe.write(orjson.dumps(notice) + b"\n")


@cache
def give_way() -> None:
    """Lower this process's priority. It cannot be raised again."""
    if sys.platform != "win32":
        os.nice(_NICENESS)


def _follow_parent() -> None:
    """The parent holds the other end of standard input, which closes even on `kill -9`."""
    # On Windows, importing numpy hangs while a thread reads standard input (numpy issue 24290).
    pipe = os.dup(sys.stdin.fileno())
    with Path(os.devnull).open("rb") as nothing:
        os.dup2(nothing.fileno(), sys.stdin.fileno())

    def exit_when_it_closes() -> None:
        while os.read(pipe, 4096):
            _nudged.set()
        os._exit(0)

    threading.Thread(target=exit_when_it_closes, daemon=True).start()
