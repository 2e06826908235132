"""Midnight: a crowd opens the front page and the daily, starts, plays and posts.

With `--baseline`, the same crowd also arrives at another checkout's site, in alternate spells.
"""

import asyncio
import contextlib
import json
import os
import random
import subprocess
import sys
import time
from collections import defaultdict
from pathlib import Path

from benchmarks.server.browsing import Browser
from benchmarks.server.players import Player, Script
from benchmarks.server.stacks import cpu_seconds, percentile
from tests.support.programs import ROOT

MOVES_BEFORE_POSTING = 8
SECONDS_AT_THE_END = 3
OTHERS, OTHERS_MOVES_A_SECOND = 100, 50
WARM_UP = 10
SPELLS = 2


class Rush:
    """One checkout's site, and what was measured there."""

    def __init__(self, checkout, facts, lingers):
        self.lingers = lingers
        self.checkout, self.pid, self.port = checkout, facts["pid"], facts["port"]
        self.day, self.keys, self._line = facts["day"], facts["keys"], facts["line"]
        script = Script(opening=60)
        self.others = [Player(self.port, script, *each) for each in facts["others"]]
        protocol = (checkout / "rouge_noir/sockets.md").read_text()
        self.sends_results = '{"type": "result"}' in protocol
        self.front_is_live = (checkout / "frontend/static/js/pages/daily-panel.js").exists()
        self.times, self.latencies = defaultdict(list), []
        self.cpu = self.seconds = self.arrived = 0

    def move(self, seq):
        return self._line[seq - 1]

    async def spell(self, count, a_minute):
        """So many arrive at this rate, and all post."""
        chance, keys, self.keys = random.Random(1), self.keys[:count], self.keys[count:]
        spread = 60 * count / a_minute
        await asyncio.gather(*(arrive(self, key, chance.uniform(0, spread)) for key in keys))

    async def measure(self, count, a_minute, with_others):
        cpu, began = cpu_seconds(self), time.perf_counter()
        seconds = 60 * count / a_minute + 2 * self.lingers + MOVES_BEFORE_POSTING
        others = others_play(self.others if with_others else [], seconds)
        latencies, _ = await asyncio.gather(others, self.spell(count, a_minute))
        self.cpu += cpu_seconds(self) - cpu
        self.seconds += time.perf_counter() - began
        self.arrived += count
        self.latencies += latencies

    @property
    def ms_each(self):
        return 1000 * self.cpu / self.arrived

    def report(self):
        print(f"  {self.checkout}: {self.arrived:,} players arrive and all post")
        print(f"    {self.cpu / self.seconds:.0%} of a core: {self.ms_each:.1f} ms each")
        for name, each in self.times.items():
            spread = ", ".join(f"p{p} {1000 * percentile(each, p / 100):,.0f}" for p in (50, 95))
            print(f"    {name}: {spread} ms")


@contextlib.contextmanager
def hosted(checkout, stack, arrivals, lingers):
    script = Path(__file__).with_name("rush_site.py")
    command = [sys.executable, "-P", script, stack, str(arrivals), str(OTHERS)]
    environment = {**os.environ, "PYTHONPATH": str(checkout)}
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with subprocess.Popen(command, cwd=checkout, env=environment, **pipes) as host:
        yield Rush(checkout, json.loads(host.stdout.readline()), lingers)
    assert host.returncode == 0


async def others_play(players, seconds):
    """Milliseconds from when each move was due until it was acknowledged."""
    latencies, began = [], time.perf_counter()

    async def play(player, due):
        while (due := due + OTHERS / OTHERS_MOVES_A_SECOND) < began + seconds:
            await asyncio.sleep(due - time.perf_counter())
            await player.move()
            latencies.append(1000 * (time.perf_counter() - due))

    first = [began - index / OTHERS_MOVES_A_SECOND for index in range(OTHERS)]
    await asyncio.gather(*map(play, players, first))
    return latencies


async def arrive(rush, key, delay):
    """With the requests and sockets of a browser that has the site's files already.

    tests/browser/test_daily.py holds a real browser to the same list.
    """
    await asyncio.sleep(delay)
    browser, day, arrived = Browser(rush.port, key), f"/daily/{rush.day}", time.perf_counter()

    async def timed(name, request, *arguments):
        began = time.perf_counter()
        while (answer := await request(*arguments, expect=None)).status == 503:
            await asyncio.sleep(int(answer.headers["retry-after"]))
        assert answer.status < 400, (name, answer.status)
        rush.times[name].append(time.perf_counter() - began)
        return answer.text

    async def watch():
        watcher = Player(rush.port, None, None, key)
        await watcher.open(f"/ws/v1/leaderboards/{rush.day}?players=people&offset=0&me=1")
        await watcher.socket.recv()
        return watcher.socket

    # A page opens its table's socket after so many seconds.
    for page, at_first in (("/", 1.5), ("/daily", 0)):
        await timed(page, browser.get, page)
        follows_after = 5 if rush.sends_results else at_first
        if page == "/" and not rush.front_is_live:
            follows_after = rush.lingers
        await asyncio.sleep(min(follows_after, rush.lingers))
        if follows_after < rush.lingers:
            async with await watch():
                await asyncio.sleep(rush.lingers - follows_after)
    await timed("starting", browser.post, f"{day}/start")
    table = await timed("the table", browser.get, f"{day}/play")
    game_id = table.partition('{"id": "')[2].partition('"')[0]
    player = Player(rush.port, rush, game_id, key)
    await player.connect()
    waited = time.perf_counter() - arrived - 2 * rush.lingers
    rush.times["from arriving to cards"].append(waited)
    for _ in range(MOVES_BEFORE_POSTING):
        await asyncio.sleep(1)
        await player.move()
    posted, sockets = time.perf_counter(), [player.socket]
    await player.exchange(type="resign")
    if rush.sends_results:
        await player.socket.send('{"type": "result"}')
        assert json.loads(await player.socket.recv())["suggestions"]
    else:
        for route in (f"games/{game_id}", "daily/suggestions", f"daily/days/{rush.day}"):
            await timed("the result's routes", browser.get, f"/api/v1/{route}")
        sockets.append(await watch())
        # The table's first message makes that browser ask again.
        await timed("the result's routes", browser.get, f"/api/v1/games/{game_id}")
    rush.times["from posting to the whole result"].append(time.perf_counter() - posted)
    await asyncio.sleep(SECONDS_AT_THE_END)
    await asyncio.gather(*(socket.close() for socket in sockets))
    browser.close()


async def run(stack, options):
    checkouts = [ROOT, *([options.baseline.resolve()] if options.baseline else [])]
    rate, count = options.arrivals, options.arrivals * options.rush_seconds // 60 // SPELLS
    with contextlib.ExitStack() as running:
        everyone = WARM_UP + (SPELLS + 1) * count
        rushes = [
            running.enter_context(hosted(each, stack, everyone, options.linger))
            for each in checkouts
        ]
        await asyncio.gather(*(rush.spell(WARM_UP, rate) for rush in rushes))
        for _ in range(SPELLS):
            for rush in rushes:
                await rush.measure(count, rate, with_others=False)
        for rush in rushes:
            rush.report()
        if options.baseline:
            print(
                f"  an arrival costs {rushes[0].ms_each / rushes[1].ms_each:.2f} of the baseline's"
            )
        # Apart from the spells above, so that their CPU is the arrivals' alone.
        for rush in rushes:
            await asyncio.gather(*(player.connect() for player in rush.others))
            quiet = percentile(await others_play(rush.others, 6), 0.99)
            await rush.measure(count, rate, with_others=True)
            during = percentile(rush.latencies, 0.99)
            print(f"  {rush.checkout}: others' moves, p99: {during:.1f} ms, and {quiet:.1f} before")
