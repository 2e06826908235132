"""Runs the worker while the site has visitors or work, and replaces one that dies."""

import contextlib
import logging
import math
import os
import subprocess
import sys
import threading
import time
from collections.abc import Callable
from pathlib import Path
from typing import IO

import orjson
from django.conf import settings

import games
from games.core.jobs.conditions import Condition, holding
from games.core.jobs.workers import BEAT_SECONDS, WAKE, all_queues, beat
from games.core.realtime.hub import hub

logger = logging.getLogger(__name__)

_LINGER_SECONDS = 60
_STARTING_SECONDS = 60


class Supervisor:
    """Its owner calls `look` about once a second, on a thread that may use the database."""

    def __init__(self) -> None:
        self._queues = all_queues()
        self._work = [Condition(queue.has_work()) for queue in self._queues]
        self._children: list[subprocess.Popen[bytes]] = []
        self._lock = threading.Lock()
        self._is_in_use: Callable[[], bool] = lambda: True
        self._wanted_at = self._started_at = self._beaten_at = -math.inf
        self._has_failed = self._is_stopping = False

    def start(self, is_in_use: Callable[[], bool] | None = None) -> None:
        """In a web process it is told whether the site is in use, and passes each `wake` on."""
        if is_in_use is not None:
            self._is_in_use = is_in_use
            hub.subscribe(WAKE, self.wake)

    def stop(self) -> None:
        self._is_stopping = True
        self._tend()

    def wake(self, name: str) -> None:
        """This runs on the event loop, so it must not wait."""
        self._wanted_at = time.monotonic()
        if not (self._children or self._has_failed):
            threading.Thread(target=self._tend, daemon=True).start()
        for child in self._children:
            assert child.stdin is not None
            with contextlib.suppress(OSError, ValueError):  # it has just ended
                os.write(child.stdin.fileno(), f"{name}\n".encode())

    def look(self) -> None:
        if self._is_in_use() or holding(self._work):
            self._wanted_at = time.monotonic()
        self._tend()
        # A worker that is asleep or starting cannot say for itself that work would be done.
        is_starting = time.monotonic() - self._started_at < _STARTING_SECONDS
        is_ready = (is_starting or not self._children) and not self._has_failed
        if is_ready and time.monotonic() > self._beaten_at + BEAT_SECONDS:
            beat(self._queues)
            self._beaten_at = time.monotonic()

    def _tend(self) -> None:
        with self._lock:
            for child in [child for child in self._children if child.poll() is not None]:
                logger.warning("A worker ended with status %s; restarting.", child.returncode)
                self._end(child)
                self._has_failed, self._wanted_at = True, time.monotonic()
            if self._is_stopping or time.monotonic() - self._wanted_at > _LINGER_SECONDS:
                for child in self._children.copy():
                    self._end(child)
                self._has_failed = False
                return
            try:
                while len(self._children) < max(1, settings.COACH_WORKERS):
                    self._started_at = time.monotonic()
                    self._children.append(_spawn())
            except OSError as error:
                self._has_failed = True
                logger.warning("A worker cannot be started yet: %s", error)

    def _end(self, child: subprocess.Popen[bytes]) -> None:
        self._children.remove(child)
        child.kill()
        child.wait()
        if child.stdin is not None:
            child.stdin.close()


def _spawn() -> subprocess.Popen[bytes]:
    # The project may be a checkout that was never installed.
    paths = filter(None, [str(Path(games.__file__).parents[1]), os.environ.get("PYTHONPATH")])
    child = subprocess.Popen(
        # -P, or a file in the current directory could pass for one of our modules.
        [sys.executable, "-P", "-m", "rouge_noir", "worker", "--child"],
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        # Nothing here multiplies large matrices, and each of numpy's threads takes memory.
        env={"OPENBLAS_NUM_THREADS": "1", **os.environ, "PYTHONPATH": os.pathsep.join(paths)},
    )
    assert child.stdin is not None
    with contextlib.suppress(AttributeError, OSError):  # Windows can from Python 3.12
        os.set_blocking(child.stdin.fileno(), False)
    threading.Thread(target=pass_notices_on, args=(child.stdout,), daemon=True).start()
    return child


def pass_notices_on(pipe: IO[bytes]) -> None:
    """Without Redis, a worker's notices reach the sockets by way of its standard output."""
    with pipe:
        for line in pipe:
            # Not a notice if it was printed during start-up, or cut short by a kill.
            with contextlib.suppress(orjson.JSONDecodeError):
                hub.publish_from_thread(*orjson.loads(line))
