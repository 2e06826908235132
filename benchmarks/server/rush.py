"""Midnight: a crowd opens the front page and the daily, starts, plays and posts."""

import asyncio
import random
import time
from collections import defaultdict

from benchmarks.server.browsing import Browser
from benchmarks.server.evening import Evening
from benchmarks.server.players import Player, Script, seat_players
from benchmarks.server.stacks import EVERYTHING_ON, cpu_seconds, percentile, running_site
from games.daily.models import Attempt

SECONDS = 60
DAYS_PLAYED = 7
MOVES_BEFORE_POSTING = 8
OTHERS, OTHERS_MOVES_A_SECOND = 100, 50


class Line:
    def __init__(self, moves):
        self._moves = moves

    def move(self, seq):
        return self._moves[seq - 1]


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


async def arrive(evening, key, delay, times):
    """With the requests and sockets of a browser that has the site's files already."""
    await asyncio.sleep(delay)
    port, day, arrived = evening.site.port, evening.today.get_absolute_url(), time.perf_counter()
    browser = Browser(port, key)

    async def timed(name, request, *arguments):
        began = time.perf_counter()
        while (answer := await request(*arguments, expect=None)).status == 503:
            await asyncio.sleep(int(answer.headers["retry-after"]))
        assert answer.status < 400, (name, answer.status)
        times[name].append(time.perf_counter() - began)
        return answer.text

    async def watch():
        watcher = Player(port, None, None, key)
        await watcher.open(f"/ws/v1/leaderboards/{evening.today.key}?players=people&me=1")
        await watcher.socket.recv()
        return watcher.socket

    await timed("/", browser.get, "/")
    await timed("/daily", browser.get, "/daily")
    await (await watch()).close()
    await timed("starting", browser.post, f"{day}/start")
    table = await timed("the table", browser.get, f"{day}/play")
    game_id = table.partition('{"id": "')[2].partition('"')[0]
    player = Player(port, Line(evening.line), game_id, key)
    await player.connect()
    times["from arriving to cards"].append(time.perf_counter() - arrived)
    for _ in range(MOVES_BEFORE_POSTING):
        await asyncio.sleep(1)
        await player.move()
    await player.exchange(type="resign")
    await timed("the result", browser.get, f"/api/v1/games/{game_id}")
    await timed("the computers", browser.get, f"/api/v1/daily/days/{evening.today.key}")
    await timed("suggestions", browser.get, "/api/v1/daily/suggestions")
    standings = await watch()
    await asyncio.sleep(3)
    await asyncio.gather(standings.close(), player.socket.close())
    browser.close()


async def run(stack, options):
    script, chance, times = Script(opening=60), random.Random(1), defaultdict(list)
    # Everyone here has one address.
    with running_site(stack, **EVERYTHING_ON, ROUGE_NOIR_SOCKETS_PER_ADDRESS="100000") as site:
        evening = Evening(site)
        keys = evening.accounts(options.arrivals, days=DAYS_PLAYED)
        others = seat_players(site, OTHERS, script, len(script.opening))
        await asyncio.gather(*(player.connect() for player in others))
        quiet = await others_play(others, 6)
        cpu, began = cpu_seconds(site.process), time.perf_counter()
        arrivals = [arrive(evening, key, chance.uniform(0, SECONDS), times) for key in keys]
        rushed, *_ = await asyncio.gather(others_play(others, SECONDS + 10), *arrivals)
        cpu, took = cpu_seconds(site.process) - cpu, time.perf_counter() - began
        with site.database():
            posted = Attempt.objects.filter(challenge=evening.today, game__status="resigned")
            assert posted.count() == len(keys)
    print(f"  {len(keys):,} players arrive in {SECONDS} s and all post")
    print(f"  {cpu / took:.0%} of a core: {1000 * cpu / len(keys):.0f} ms each, with others' moves")
    for name, each in times.items():
        spread = ", ".join(f"p{p} {1000 * percentile(each, p / 100):,.0f}" for p in (50, 95))
        print(f"  {name}: {spread} ms")
    before, during = (percentile(each, 0.99) for each in (quiet, rushed))
    print(f"  others' moves, p99: {during:.1f} ms, against {before:.1f} ms before the rush")
