"""Starts a worker's processes when there is work for them, and replaces any that dies."""

import contextlib
import logging
import os
import subprocess
import sys
import threading
import time
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import IO

import orjson

import games
from games.core.jobs.scheduler import Task, those_with_work
from games.core.jobs.workers import LINGER_SECONDS, WAKE, Job, all_jobs
from games.core.realtime.hub import hub

logger = logging.getLogger(__name__)

_RESTART_SECONDS = 1.0
_STARTING_SECONDS = 60
_WARM_SECONDS = LINGER_SECONDS / 3


@dataclass
class _Place:
    """For one process."""

    job: Job
    wanted: bool = False
    child: subprocess.Popen[bytes] | None = None
    started_at: float = 0
    nudged_at: float = 0
    failed: bool = False

    @property
    def is_ready(self) -> bool:
        """Whether work would be done, though no process may be there yet to say so."""
        starting = time.monotonic() - self.started_at < _STARTING_SECONDS
        return not self.failed and (self.child is None or starting)


class Supervisor:
    """Its owner calls `look` again and again, on a thread that may use the database."""

    def __init__(self) -> None:
        self._places = [_Place(job) for job in all_jobs() for _ in range(job.count)]
        self._is_in_use: Callable[[], bool] | None = None
        self._stopping = False
        self._changed = threading.Event()
        self._thread = threading.Thread(target=self._supervise, name="supervisor", daemon=True)

    def start(self, is_in_use: Callable[[], bool] | None = None) -> None:
        """In a web process it is told whether the site is in use, and passes each `wake` on."""
        if is_in_use is not None:
            self._is_in_use = is_in_use
            hub.subscribe(WAKE, self.wake)
        self._thread.start()

    def stop(self) -> None:
        self._stopping = True
        self._changed.set()
        if self._thread.is_alive():
            self._thread.join()

    def wake(self, name: str) -> None:
        for place in self._places:
            if place.job.name == name:
                place.wanted = True
                self._changed.set()

    def look(self) -> None:
        """For work that no notice announced."""
        now = time.monotonic()
        ready = {task for place in self._places if place.is_ready for task in place.job.stand_ins}
        for task in ready:
            if task.due <= now:
                task.due = now + task.every
                task.attempt()
        asleep = {place.job for place in self._places if place.child is None}
        due: dict[Task, Job] = {
            task: job for job in asleep for task in job.tasks if task.due <= now
        }
        for task in due:
            task.due = now + task.every
        for task in those_with_work(list(due), if_unknown=False):
            self.wake(due[task].name)

    def _supervise(self) -> None:
        while not self._stopping:
            self._changed.clear()
            for place in self._places:
                self._tend(place)
            self._changed.wait(_RESTART_SECONDS)
        for place in self._places:
            if place.child is not None:
                _end(place.child)

    def _tend(self, place: _Place) -> None:
        name = place.job.name
        if place.child is not None and (status := place.child.poll()) is not None:
            _end(place.child)
            place.child, place.failed = None, status != 0
            if place.failed:
                logger.warning("The %s worker ended with status %s; restarting.", name, status)
        is_alone = self._is_in_use is None
        stays = place.job.stays or (place.job.kept_warm and is_alone)
        if place.job.kept_warm and self._is_in_use and self._is_in_use():
            place.wanted |= (
                place.child is None or time.monotonic() > place.nudged_at + _WARM_SECONDS
            )
        too_soon = place.failed and time.monotonic() - place.started_at < _RESTART_SECONDS
        if place.child is None and (place.wanted or place.failed or stays) and not too_soon:
            place.started_at = time.monotonic()
            try:
                place.child, place.wanted = _spawn(name, on_demand=not stays), True
            except OSError as error:
                place.failed = True
                logger.warning("The %s worker cannot be started yet: %s", name, error)
        if place.child is not None and place.wanted:
            place.wanted, place.nudged_at = False, time.monotonic()
            if not is_alone:
                _nudge(place.child)


def _spawn(name: str, *, on_demand: bool) -> subprocess.Popen[bytes]:
    options = ["--on-demand"] * on_demand
    child = subprocess.Popen(
        # -P, or a file in the current directory could stand in for one of our modules.
        [sys.executable, "-P", "-m", "rouge_noir", "worker", *options, "--child", name],
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        # Nothing here multiplies large matrices, and each of numpy's threads takes memory.
        env={"OPENBLAS_NUM_THREADS": "1", **os.environ, "PYTHONPATH": _import_path()},
    )
    assert child.stdin is not None
    with contextlib.suppress(AttributeError, OSError):  # Windows can from Python 3.12
        os.set_blocking(child.stdin.fileno(), False)
    threading.Thread(target=pass_notices_on, args=(child.stdout,), daemon=True).start()
    return child


def _nudge(child: subprocess.Popen[bytes]) -> None:
    """It looks for work at once, and stays for another minute."""
    assert child.stdin is not None
    with contextlib.suppress(OSError):
        os.write(child.stdin.fileno(), b"\n")


def pass_notices_on(pipe: IO[bytes]) -> None:
    """Without Redis, a worker's notices reach the sockets by way of its standard output."""
    with pipe:
        for line in pipe:
            # Not a notice if it was printed during start-up, or cut short by a kill.
            with contextlib.suppress(orjson.JSONDecodeError):
                hub.publish_from_thread(*orjson.loads(line))


def _import_path() -> str:
    """So that a child finds the project in a checkout that was never installed."""
    here = str(Path(games.__file__).parents[1])
    return os.pathsep.join(filter(None, [here, os.environ.get("PYTHONPATH")]))


def _end(child: subprocess.Popen[bytes]) -> None:
    child.kill()
    child.wait()
    if child.stdin is not None:
        child.stdin.close()
