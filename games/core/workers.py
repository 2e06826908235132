"""Processes for slow work, so that the solver never shares an interpreter with a move."""

import contextlib
import logging
import os
import signal
import subprocess
import sys
import threading
import time
from collections.abc import Callable
from functools import cache
from pathlib import Path
from typing import IO, NamedTuple

import orjson
from django.utils.module_loading import autodiscover_modules

import games
from games.core.background import Function, Task
from games.core.hub import hub

logger = logging.getLogger(__name__)

_NICENESS = 10
_RESTART_SECONDS = 1.0


class _Job(NamedTuple):
    task: Task
    processes: int
    urgent: bool


_jobs: dict[str, _Job] = {}
_sharing: dict[str, list[Task]] = {}


def worker(
    name: str, *, idle: float, processes: int = 1, urgent: bool = False
) -> Callable[[Function], Function]:
    """Call a function over and over in processes of its own.

    It returns whether it found work; if not, the next call comes after `idle` seconds.
    It runs at low priority: from the start or, if `urgent`, once it calls `give_way`.
    """

    def register(function: Function) -> Function:
        _jobs[name] = _Job(Task(function, idle), processes, urgent)
        return function

    return register


def shares_worker(name: str, *, idle: float) -> Callable[[Function], Function]:
    """Like `worker`, but it takes turns in another's processes, which saves their memory.

    If that worker is set to have none, one is started for this alone.
    """

    def register(function: Function) -> Function:
        _sharing.setdefault(name, []).append(Task(function, idle))
        return function

    return register


class Supervisor:
    """Starts the worker processes, and replaces any that dies."""

    def __init__(self) -> None:
        self._stopping = threading.Event()
        self._thread = threading.Thread(target=self._supervise, name="supervisor", daemon=True)

    def start(self) -> None:
        autodiscover_modules("workers")
        self._thread.start()

    def stop(self) -> None:
        self._stopping.set()
        if self._thread.is_alive():
            self._thread.join()

    def _supervise(self) -> None:
        counts = {name: job.processes or int(name in _sharing) for name, job in _jobs.items()}
        names = [name for name, count in counts.items() for _ in range(count)]
        children: dict[int, subprocess.Popen[bytes]] = {}
        while not self._stopping.is_set():
            for index, name in enumerate(names):
                if index in children and (status := children[index].poll()) is not None:
                    logger.warning("The %s worker ended with status %s; restarting.", name, status)
                    _end(children.pop(index))
                try:
                    children[index] = children.get(index) or _spawn(name)
                except OSError as error:
                    logger.warning("The %s worker cannot be started yet: %s", name, error)
            self._stopping.wait(_RESTART_SECONDS)
        for child in children.values():
            _end(child)


def _spawn(name: str) -> subprocess.Popen[bytes]:
    child = subprocess.Popen(
        # -P, or a file in the current directory could stand in for one of our modules.
        [sys.executable, "-P", "-m", "rouge_noir", "worker", "--child", name],
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        env={**os.environ, "PYTHONPATH": _import_path()},
    )
    threading.Thread(target=pass_notices_on, args=(child.stdout,), daemon=True).start()
    return child


def pass_notices_on(pipe: IO[bytes]) -> None:
    """Without Redis, a worker's notices reach the sockets by way of its standard output."""
    with pipe:
        for line in pipe:
            # Not a notice if it was printed during start-up, or cut short by a kill.
            with contextlib.suppress(orjson.JSONDecodeError):
                hub.publish_from_thread(*orjson.loads(line))


def send_notices_to_parent() -> None:
    pipe = os.fdopen(os.dup(sys.stdout.fileno()), "wb", buffering=0)
    os.dup2(sys.stderr.fileno(), sys.stdout.fileno())
    hub.to_parent = lambda *notice: pipe.write(orjson.dumps(notice) + b"\n")


def _import_path() -> str:
    """So that a child finds the project in a checkout that was never installed."""
    here = str(Path(games.__file__).parents[1])
    return os.pathsep.join(filter(None, [here, os.environ.get("PYTHONPATH")]))


def _end(child: subprocess.Popen[bytes]) -> None:
    child.kill()
    child.wait()
    if child.stdin is not None:
        child.stdin.close()


def run_as_child(name: str) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    _follow_parent()
    send_notices_to_parent()
    autodiscover_modules("workers")
    own, processes, urgent = _jobs[name]
    tasks = [*([own] if processes else []), *_sharing.get(name, ())]
    if not urgent:
        give_way()
    while True:
        for task in tasks:
            if task.due <= time.monotonic() and not task.attempt():
                task.due = time.monotonic() + task.every
        time.sleep(max(0, min(task.due for task in tasks) - time.monotonic()))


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
        os.read(pipe, 1)
        os._exit(0)

    threading.Thread(target=exit_when_it_closes, daemon=True).start()
