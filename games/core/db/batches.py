"""Many small reads as one: each query, and each change of thread, costs more than its rows."""

import asyncio
from collections.abc import Callable, Sequence
from typing import Generic, TypeVar

from games.core.db.queries import in_database
from games.core.errors import OUTAGES
from games.core.realtime.hub import hub

Question = TypeVar("Question")
Answer = TypeVar("Answer")

_AT_ONCE = 50


class Batched(Generic[Question, Answer]):
    """Questions asked while a batch is being read go together in the next. None waits otherwise.

    `read` runs on a database thread, and gives an answer for each question.
    """

    def __init__(self, read: Callable[[Sequence[Question]], Sequence[Answer]]) -> None:
        self._read = read
        self._waiting: list[tuple[Question, asyncio.Future[Answer]]] = []
        self._task: asyncio.Task[None] | None = None

    def __call__(self, question: Question) -> asyncio.Future[Answer]:
        answer: asyncio.Future[Answer] = asyncio.get_running_loop().create_future()
        self._waiting.append((question, answer))
        if self._task is None or self._task.done():
            self._task = hub.spawn(self._run())
        return answer

    async def _run(self) -> None:
        while batch := self._waiting[:_AT_ONCE]:
            del self._waiting[:_AT_ONCE]
            await self._answer(batch)

    async def _answer(self, batch: Sequence[tuple[Question, asyncio.Future[Answer]]]) -> None:
        try:
            answers = await in_database(self._read, [question for question, _ in batch])
        except Exception as error:
            if isinstance(error, OUTAGES):
                # Those behind would only wait as long again for the same answer.
                batch, self._waiting = [*batch, *self._waiting], []
            elif len(batch) > 1:
                # One bad question must not fail the others.
                for one in batch:
                    await self._answer([one])
                return
            for _, future in batch:
                if not future.done():
                    future.set_exception(error)
        else:
            for (_, future), answer in zip(batch, answers, strict=True):
                if not future.done():
                    future.set_result(answer)
