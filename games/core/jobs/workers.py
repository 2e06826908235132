"""Processes for slow work, so that the solver never shares an interpreter with a move.

One runs only while it has work, and for a minute after, since each takes 60 MB.
"""

import os
import signal
import sys
import threading
import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path

import orjson
from django.utils.module_loading import autodiscover_modules

from games.core.jobs.conditions import When
from games.core.jobs.scheduler import Function, Task, those_with_work
from games.core.memory import give_back_memory
from games.core.realtime.hub import hub

WAKE = "wake-worker"
LINGER_SECONDS = 60

_NICENESS = 10
_TIDY_SECONDS = 1
_ALERT_SECONDS = 10
_DOZE_SECONDS = 0.2
_DOZE_SECONDS_IF_NUDGED = 1.0


@dataclass(eq=False)
class Thread:
    """Tasks that take turns."""

    tasks: list[Task] = field(default_factory=list)
    nudged: threading.Event = field(default_factory=threading.Event)
    wanted_at: float = field(default_factory=time.monotonic)
    is_working: bool = False

    @property
    def is_spare(self) -> bool:
        return not self.is_working and time.monotonic() - self.wanted_at > LINGER_SECONDS


@dataclass(eq=False)
class Job:
    name: str
    threads: list[Thread] = field(default_factory=lambda: [Thread()])
    processes: int = 0
    urgent: bool = False
    kept_warm: bool = False
    stand_ins: list[Task] = field(default_factory=list)

    @property
    def tasks(self) -> list[Task]:
        return [task for thread in self.threads for task in thread.tasks]

    @property
    def count(self) -> int:
        return self.processes or int(bool(self.tasks))

    @property
    def stays(self) -> bool:
        return any(task.condition is None for task in self.tasks)


_jobs: dict[str, Job] = {}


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
    A second worker of one name runs on a thread of its own in the same processes.
    """

    def register(function: Function) -> Function:
        job = _jobs.setdefault(name, Job(name))
        if processes:
            if job.processes:
                job.threads.append(Thread())
            job.threads[-1].tasks.insert(0, Task.of(function, idle, when))
            job.processes, job.urgent, job.kept_warm = processes, urgent, kept_warm
            job.stand_ins += [stand_in] if stand_in else []
        return function

    return register


def shares_worker(
    name: str, *, idle: float, when: When | None = None
) -> Callable[[Function], Function]:
    """Like `worker`, but it takes turns in another's processes, which saves their memory.

    If that worker is set to have none, one is started for this alone.
    """

    def register(function: Function) -> Function:
        _jobs.setdefault(name, Job(name)).threads[0].tasks.append(Task.of(function, idle, when))
        return function

    return register


def wake(name: str) -> None:
    """Say that a worker has work which someone is waiting for. It would find it within a second."""
    hub.publish_on_commit(WAKE, name)


def run_as_child(name: str, *, on_demand: bool) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    [job] = [job for job in all_jobs() if job.name == name]
    _follow_parent(job.threads)
    send_notices_to_parent()
    if not job.urgent:
        give_way()
    # A search needs the interpreter only for a moment between two steps, so it must not wait long.
    sys.setswitchinterval(0.001)
    first, *others = job.threads
    for thread in others:
        threading.Thread(target=work, args=(thread, lambda: False), daemon=True).start()
    work(first, lambda: on_demand and all(thread.is_spare for thread in job.threads))


def work(thread: Thread, is_done: Callable[[], bool]) -> None:
    """Soon after work it looks for more at its tasks' own pace. Later it only asks their `when`."""
    worked_at, doze, has_tidied = time.monotonic(), _DOZE_SECONDS, False
    while not is_done():
        now = time.monotonic()
        due = [task for task in thread.tasks if task.due <= now]
        is_alert = now - worked_at < _ALERT_SECONDS
        thread.is_working = True
        wanted = due if is_alert else those_with_work(due, if_unknown=True)
        for task in due:
            if task in wanted and task.attempt():
                worked_at = thread.wanted_at = time.monotonic()
                has_tidied = False
            else:
                task.due = time.monotonic() + max(task.every, 0 if is_alert else doze)
        thread.is_working = False
        if not has_tidied and time.monotonic() - worked_at > _TIDY_SECONDS:
            has_tidied = True
            give_back_memory()
        if thread.nudged.wait(max(0, min(task.due for task in thread.tasks) - time.monotonic())):
            thread.nudged.clear()
            thread.wanted_at, doze = time.monotonic(), _DOZE_SECONDS_IF_NUDGED
            for task in thread.tasks:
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


def _follow_parent(threads: Sequence[Thread] = ()) -> None:
    """The parent holds the other end of standard input, which closes even on `kill -9`."""
    # On Windows, importing numpy hangs while a thread reads standard input (numpy issue 24290).
    pipe = os.dup(sys.stdin.fileno())
    with Path(os.devnull).open("rb") as nothing:
        os.dup2(nothing.fileno(), sys.stdin.fileno())

    def exit_when_it_closes() -> None:
        while os.read(pipe, 4096):
            for thread in threads:
                thread.nudged.set()
        os._exit(0)

    threading.Thread(target=exit_when_it_closes, daemon=True).start()
