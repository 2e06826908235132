"""Questions that are asked together share a read."""

import asyncio
from concurrent.futures import ThreadPoolExecutor

from django.db import OperationalError

from games.core.db.batches import Batched


def run(work):
    with ThreadPoolExecutor() as thread:  # Playwright may hold this thread's event loop
        return thread.submit(asyncio.run, work).result()


def ask_together(read, questions):
    async def ask():
        batched = Batched(read)
        return await asyncio.gather(*map(batched, questions), return_exceptions=True)

    return run(ask())


def test_questions_share_a_read_and_a_bad_one_fails_alone():
    reads = []

    def read(numbers):
        reads.append(numbers)
        return [6 // number for number in numbers]

    assert (ask_together(read, [1, 2, 3]), len(reads)) == ([6, 3, 2], 1)
    first, bad, last = ask_together(read, [1, 0, 3])
    assert (first, type(bad), last) == (6, ZeroDivisionError, 2)


def test_an_outage_is_waited_for_once_however_many_ask():
    reads = []

    def read(numbers):
        reads.append(numbers)
        raise OperationalError

    assert {type(each) for each in ask_together(read, range(120))} == {OperationalError}
    assert len(reads) == 1
