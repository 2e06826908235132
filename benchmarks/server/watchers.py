"""Open leaderboards, each a signed-in player with a row of their own, while others finish."""

import asyncio
import time
from statistics import median

import orjson

from benchmarks.server.browsing import Browser
from benchmarks.server.evening import Evening
from benchmarks.server.players import Player
from benchmarks.server.stacks import cpu_seconds, percentile, running_site

FINISHES = 8
SECONDS_BETWEEN = 2
PAGE_EVERY_SECONDS = 0.1


async def page_times(browser, seconds):
    times, end = [], time.perf_counter() + seconds
    while (began := time.perf_counter()) < end:
        await browser.get("/daily")
        times.append(1000 * (time.perf_counter() - began))
        await asyncio.sleep(PAGE_EVERY_SECONDS)
    return times


async def finish(evening, key, delay):
    """When it was posted."""
    await asyncio.sleep(delay)
    browser = Browser(evening.site.port, key)
    game = orjson.loads((await browser.post("/api/v1/daily/attempt", 200)).text)
    player = Player(evening.site.port, None, game["id"], key)
    await player.connect()
    await player.exchange(type="resign")
    await player.socket.close()
    return time.perf_counter()


async def watch(watcher, total):
    """When their own row had counted everyone."""
    while orjson.loads(await watcher.socket.recv())["me"]["place"]["of"] < total:
        pass
    return time.perf_counter()


async def run(stack, options):
    seconds = FINISHES * SECONDS_BETWEEN
    with running_site(stack) as site:
        evening = Evening(site)
        keys = evening.accounts(options.watchers, posted=True)
        reader, *finishers = evening.accounts(1 + FINISHES)
        browser = Browser(site.port, reader)
        quiet = await page_times(browser, 3)
        watchers = [Player(site.port, None, None, key) for key in keys]
        path = f"/ws/v1/leaderboards/{evening.today.key}?players=people&me=1"
        for start in range(0, len(watchers), 100):
            await asyncio.gather(*(watcher.open(path) for watcher in watchers[start:][:100]))
        await asyncio.gather(*(watcher.socket.recv() for watcher in watchers))
        cpu, began = cpu_seconds(site.process), time.perf_counter()
        finishes = (finish(evening, key, n * SECONDS_BETWEEN) for n, key in enumerate(finishers))
        watched, posted, told = await asyncio.gather(
            page_times(browser, seconds),
            asyncio.gather(*finishes),
            asyncio.gather(*(watch(watcher, len(keys) + FINISHES) for watcher in watchers)),
        )
        busy = (cpu_seconds(site.process) - cpu) / (time.perf_counter() - began)
    print(f"  {len(keys):,} watchers, a finish every {SECONDS_BETWEEN} s: {busy:.0%} of a core")
    print(f"  every watcher had their new place {max(told) - max(posted):.1f} s after the last")
    for name, times in (("nobody watching", quiet), ("watched", watched)):
        print(f"  /daily, {name}: p50 {median(times):.0f}, p95 {percentile(times, 0.95):.0f} ms")
