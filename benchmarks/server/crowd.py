"""Many connected players: latency at a steady rate, memory a socket, and a mass reconnect."""

import asyncio
import gc
import random
import time

from benchmarks.server.players import Script, seat_players
from benchmarks.server.stacks import cpu_seconds, percentile, resident_bytes, running_site

MOVES_A_SECOND = 300
SECONDS = 70  # long enough to include the once-a-minute check of every socket
WARM_UP_PLAYERS = 20


async def steady_play(players, seconds=SECONDS):
    """Random arrivals, timed from when each was due, so that a stall cannot hide."""
    chance, latencies, idle = random.Random(1), [], list(players)

    async def timed(player, due):
        await player.move()
        latencies.append(1000 * (time.perf_counter() - due))
        idle.append(player)

    async with asyncio.TaskGroup() as moves:
        due = time.perf_counter()
        for _ in range(MOVES_A_SECOND * seconds):
            due += chance.expovariate(MOVES_A_SECOND)
            await asyncio.sleep(due - time.perf_counter())
            while not idle:
                await asyncio.sleep(0.001)
            moves.create_task(timed(idle.pop(chance.randrange(len(idle))), due))
    return latencies


async def rejoin(player):
    await player.connect()
    await player.move()


async def run(stack, options):
    script = Script(opening=60)
    with running_site(stack, ROUGE_NOIR_RATE_LIMITS="on") as site:
        players = seat_players(site, options.players, script, len(script.opening))
        warm_up = seat_players(site, WARM_UP_PLAYERS, script, len(script.opening))
        await asyncio.gather(*map(rejoin, warm_up))
        empty = resident_bytes(site.process)
        for start in range(0, len(players), 100):
            await asyncio.gather(*(player.connect() for player in players[start : start + 100]))
        gc.collect()
        gc.disable()  # the client's own pauses are not the server's
        cpu = cpu_seconds(site.process)
        latencies = await steady_play(players)
        gc.enable()
        busy = (cpu_seconds(site.process) - cpu) / SECONDS
        each = (resident_bytes(site.process) - empty) / len(players) / 1000
        spread = ", ".join(f"p{p} {percentile(latencies, p / 100):.1f}" for p in (50, 99, 99.9))
        print(f"  {len(players):,} players, {MOVES_A_SECOND} moves a second, {busy:.0%} of a core")
        print(f"  acknowledgement in ms: {spread}, worst {max(latencies):.1f}")
        print(f"  memory: {each:.1f} KB a socket", flush=True)

        killed = time.perf_counter()
        site.restart()
        await asyncio.gather(*map(rejoin, players))
        print(f"  from kill -9 until all had moved again: {time.perf_counter() - killed:.1f} s")
