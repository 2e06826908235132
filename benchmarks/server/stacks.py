"""A real server on each of the two stacks, and what it uses."""

import asyncio
import contextlib
import tempfile
import time
from pathlib import Path

import psutil

from tests.support.services import Postgres, Redis
from tests.support.site import Site

STACKS = {"sqlite": "SQLite with full sync", "postgresql": "PostgreSQL and Redis"}
EVERYTHING_ON = {
    "workers": True,
    "ROUGE_NOIR_STOCK_SIZE": "1",
    "ROUGE_NOIR_RATE_LIMITS": "on",
    "ROUGE_NOIR_AUTO_HOLD": "on",
}


@contextlib.contextmanager
def running_site(stack, **settings):
    with contextlib.ExitStack() as running:
        directory = Path(running.enter_context(tempfile.TemporaryDirectory()))
        if stack == "postgresql":
            postgres, redis = Postgres(), Redis()
            running.callback(postgres.remove)
            running.callback(redis.stop)
            settings |= {"DATABASE_URL": postgres.new_database(), "REDIS_URL": redis.url}
        site = Site(directory, **settings)
        running.callback(site.close)
        yield site.start()
        assert "Traceback" not in site.log, site.log


def cpu_seconds(process):
    """User and system time of all its threads."""
    times = psutil.Process(process.pid).cpu_times()
    return times.user + times.system


def resident_bytes(process):
    return psutil.Process(process.pid).memory_info().rss


def percentile(values, share):
    return sorted(values)[min(len(values) - 1, int(share * len(values)))]


@contextlib.asynccontextmanager
async def moving(players, pause=0.2):
    """Each player moves every `pause` seconds. Gives the times in ms from due to acknowledged."""
    latencies, stopping = [], asyncio.Event()

    async def play(player, due):
        while not stopping.is_set():
            await asyncio.sleep(due - time.perf_counter())
            await player.move()
            latencies.append(1000 * (time.perf_counter() - due))
            due = max(due + pause, time.perf_counter())

    await asyncio.gather(*(each.connect() for each in players if not hasattr(each, "socket")))
    async with asyncio.TaskGroup() as playing:
        for index, player in enumerate(players):
            playing.create_task(play(player, time.perf_counter() + pause * index / len(players)))
        try:
            yield latencies
        finally:
            stopping.set()
