"""Work that nobody asks for. An app declares it in its `chores` and `workers` modules."""

import logging
import threading
import time
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from typing import TypeVar

from django.db.models import Model
from django.utils.module_loading import autodiscover_modules

from games.core.conditions import Condition, When, holding
from games.core.database import borrowed_connection, drop_connection
from games.core.errors import OUTAGES

logger = logging.getLogger(__name__)

Function = TypeVar("Function", bound=Callable[[], object])
Row = TypeVar("Row", bound=Model)
_TICK_SECONDS = 0.25


@dataclass(eq=False)
class Task:
    """Any number of processes may run one at once, so the database must settle their races."""

    function: Callable[[], object]
    every: float
    condition: Condition | None = None
    due: float = 0
    failing: bool = False

    @staticmethod
    def of(function: Callable[[], object], every: float, when: When | None) -> "Task":
        return Task(function, every, None if when is None else Condition(when))

    def attempt(self) -> object:
        """Runs it and survives its failure, which is logged once until it works again."""
        try:
            with borrowed_connection():
                result = self.function()
        except Exception as error:
            if not self.failing:
                is_outage = isinstance(error, OUTAGES)
                name = self.function.__name__
                logger.error(
                    "%s failed, and will be retried: %s", name, error, exc_info=not is_outage
                )
            self.failing = True
            return None
        self.failing = False
        return result


_chores: list[Task] = []


def chore(*, every: float, when: When | None = None) -> Callable[[Function], Function]:
    """Run a quick function at start-up and every so many seconds, in each web process.

    It is skipped unless `when` holds, so that a quiet site costs next to nothing.
    If it returns True it has more to do, and runs again as soon as the others have had their turn.
    """

    def register(function: Function) -> Function:
        _chores.append(Task.of(function, every, when))
        return function

    return register


def those_with_work(tasks: Sequence[Task], *, if_unknown: bool) -> list[Task]:
    conditions = [task.condition for task in tasks if task.condition]
    try:
        held = holding(conditions)
    except Exception as error:
        if not isinstance(error, OUTAGES):
            logger.exception("Looking for work failed")
        drop_connection()
        held = set(conditions) if if_unknown else set()
    return [task for task in tasks if task.condition is None or task.condition in held]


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


def run_chores(stopping: threading.Event) -> None:
    autodiscover_modules("chores")
    while True:
        now, has_more = time.monotonic(), False
        due = [task for task in _chores if task.due <= now]
        wanted = those_with_work(due, if_unknown=True)
        for task in due:
            if task in wanted and task.attempt() is True:
                has_more = True
            else:
                # From a common start, so that those of one pace keep sharing a query.
                task.due = now + task.every
        if stopping.wait(0 if has_more else _TICK_SECONDS):
            return
