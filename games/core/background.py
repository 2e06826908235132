"""Work that nobody asks for. An app declares it in its `chores` and `workers` modules."""

import logging
import threading
import time
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import TypeVar

from django.db.models import Model
from django.utils.module_loading import autodiscover_modules

from games.core.database import borrowed_connection
from games.core.errors import OUTAGES

logger = logging.getLogger(__name__)

Function = TypeVar("Function", bound=Callable[[], object])
Row = TypeVar("Row", bound=Model)
_TICK_SECONDS = 0.25


@dataclass
class Task:
    """Any number of processes may run one at once, so the database must settle their races."""

    function: Callable[[], object]
    every: float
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
                name = self.function.__name__
                logger.error(
                    "%s failed, and will be retried: %s", name, error, exc_info=not is_outage
                )
            self.failing = True
            return None
        self.failing = False
        return result


_chores: list[Task] = []


def chore(*, every: float) -> Callable[[Function], Function]:
    """Run a quick function at start-up and every so many seconds, in each web process."""

    def register(function: Function) -> Function:
        _chores.append(Task(function, every))
        return function

    return register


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
        for task in _chores:
            if task.due <= time.monotonic():
                task.attempt()
                task.due = time.monotonic() + task.every
        if stopping.wait(_TICK_SECONDS):
            return
