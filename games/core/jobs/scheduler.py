"""Chores: quick work that every web process repeats. An app declares them in `chores.py`."""

import logging
import threading
import time
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import TypeVar

from django.db import connection
from django.db.models import Model

from games.core.db.queries import borrowed_connection, drop_connection
from games.core.errors import OUTAGES
from games.core.jobs import uptime
from games.core.jobs.conditions import Condition, When, holding

logger = logging.getLogger(__name__)

Function = TypeVar("Function", bound=Callable[[], object])
Row = TypeVar("Row", bound=Model)
_TICK_SECONDS = 0.25
_HEAD_START_SECONDS = 0.05
_BEFORE_SERVING_SECONDS = 2


@dataclass(eq=False)
class Task:
    """Any number of processes may run one at once, so the database must settle their races."""

    function: Callable[[], object]
    every: float
    condition: Condition | None = None
    due: float = 0
    failing: bool = False

    def attempt(self) -> object:
        """Runs it and survives its failure, which is logged once until it works again."""
        try:
            with borrowed_connection():
                result = self.function()
        except Exception as error:
            if not self.failing:
                is_outage = isinstance(error, OUTAGES)
                name = self.function.__qualname__
                logger.error(
                    "%s failed, and will be retried: %s", name, error, exc_info=not is_outage
                )
            self.failing = True
            return None
        self.failing = False
        return result


_chores: list[Task] = []
_first_chores: list[Task] = []


def chore(
    *, every: float, when: When | None = None, before_serving: bool = False
) -> Callable[[Function], Function]:
    """Run a function at start-up and every so many seconds, in each web process.

    It is skipped unless `when` holds, so that a quiet site costs next to nothing.
    If it returns True it has more to do, and runs again at once.
    """

    def register(function: Function) -> Function:
        _chores.append(Task(function, every, None if when is None else Condition(when)))
        if before_serving:
            _first_chores.append(_chores[-1])
        return function

    return register


def due_with_work(tasks: Iterable[Task]) -> list[Task]:
    """Returns those whose time has come and whose condition holds."""
    now = time.monotonic()
    due = [task for task in tasks if task.due <= now]
    held = holding([task.condition for task in due if task.condition])
    if due:
        uptime.note_alive()
    for task in due:
        # From a common start, so that those of one pace keep sharing a query.
        task.due = now + task.every
    return [task for task in due if task.condition is None or task.condition in held]


def for_each(rows: Iterable[Row], work: Callable[[Row], object]) -> None:
    """A row that fails holds up none of the others: its error is raised after their turn."""
    failures = {}
    for row in rows:
        try:
            work(row)
        except OUTAGES:
            raise
        except Exception as error:
            failures[f"{type(row).__name__} {row.pk}"] = error
    if failures:
        raise ExceptionGroup(", ".join(failures), list(failures.values()))


def run_first_chores() -> None:
    """Wait for those that must run `before_serving`, though not for a database that is down."""
    for task in _first_chores:
        thread = threading.Thread(target=_run, args=(task,), daemon=True)
        thread.start()
        thread.join(_BEFORE_SERVING_SECONDS)


def run_chores(stopping: threading.Event) -> None:
    """Each chore runs on a thread of its own, so that a slow one holds up no other."""
    threads: dict[Task, threading.Thread] = {}

    def start_chores() -> None:
        uptime.confirm()
        busy = {task for task, thread in threads.items() if thread.is_alive()}
        for task in due_with_work(task for task in _chores if task not in busy):
            if connection.vendor != "sqlite":
                drop_connection()  # the pool has one connection set aside for all chores
            threads[task] = threading.Thread(target=_run, args=(task,), daemon=True)
            threads[task].start()
            threads[task].join(_HEAD_START_SECONDS)

    scheduler = Task(start_chores, _TICK_SECONDS)
    while not stopping.is_set():
        scheduler.attempt()
        stopping.wait(_TICK_SECONDS)


def _run(task: Task) -> None:
    while task.attempt() is True:
        pass
    drop_connection()
