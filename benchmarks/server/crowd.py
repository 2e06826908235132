"""Many connected players: latency at a steady rate, memory a socket, and a mass reconnection.

Players sign in by cookie, 60 moves into a game, with rate limits, fair play and the workers on.
One in five has a running clock. Random players move at random times, each move timed from when it
was due. Then the server is killed, and all come back at once and move. The same crowd does all of
that to a bare Channels echo on plain daphne, and each figure is given as a ratio to the echo's.
"""

import asyncio
import gc
import random
import time
from statistics import median
from typing import NamedTuple

from websockets.exceptions import WebSocketException

from benchmarks.server.players import Script, seat_players
from benchmarks.server.stacks import (
    EVERYTHING_ON,
    cpu_seconds,
    percentile,
    resident_bytes,
    running_site,
)
from benchmarks.server.throughput import Echoer, running_echo
from games.play.models import Clock, Game

MOVES_A_SECOND = 300
SECONDS = 70  # long enough to include the once-a-minute check of every socket
WARM_UP_PLAYERS = 20
ON_THE_CLOCK = slice(None, None, 5)


class Figures(NamedTuple):
    p50_ms: float
    p99_ms: float
    p999_ms: float
    worst_ms: float
    percent_of_a_core: float
    kb_a_socket: float
    seconds_from_kill_until_all_have_moved: float
    cpu_ms_a_reconnection: float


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
    """Gives the time at which the player had moved. Like a browser, it tries again if dropped."""
    for _ in range(10):
        try:
            await player.connect()
        except (OSError, WebSocketException):
            await asyncio.sleep(0.5)
        else:
            await player.move()
            return time.perf_counter()
    raise AssertionError("A player could not get back in.")


async def measure(server, players, seconds):
    """Gives the figures, and how long after the restart each player had moved."""
    warm_up, players = players[-WARM_UP_PLAYERS:], players[:-WARM_UP_PLAYERS]
    await asyncio.gather(*map(rejoin, warm_up))
    empty = resident_bytes(server.process)
    for start in range(0, len(players), 100):
        await asyncio.gather(*(player.connect() for player in players[start : start + 100]))
    gc.collect()
    gc.disable()  # the client's own pauses are not the server's
    cpu = cpu_seconds(server.process)
    latencies = await steady_play(players, seconds)
    busy = 100 * (cpu_seconds(server.process) - cpu) / seconds
    each = (resident_bytes(server.process) - empty) / len(players) / 1000

    killed = time.perf_counter()
    await asyncio.to_thread(server.restart)
    cpu, started = cpu_seconds(server.process), time.perf_counter()
    moved = await asyncio.gather(*map(rejoin, players))
    cost = 1000 * (cpu_seconds(server.process) - cpu) / len(players)
    gc.enable()
    for player in players + warm_up:
        player.socket.transport.abort()
    spread = [percentile(latencies, share) for share in (0.5, 0.99, 0.999, 1)]
    return Figures(*spread, busy, each, max(moved) - killed, cost), [at - started for at in moved]


async def run(stack, options):
    script, count = Script(opening=60), options.players + WARM_UP_PLAYERS
    with running_site(stack, **EVERYTHING_ON) as site:
        players = seat_players(site, count, script, len(script.opening))
        with site.database():
            timed = [player.game_id for player in players[ON_THE_CLOCK]]
            Game.objects.filter(pk__in=timed).update(clock=Clock.REAL)
        ours, waits = await measure(site, players, options.crowd_seconds)
        with running_echo() as echo:
            echoers = [Echoer(echo.port, None, None, "") for _ in range(count)]
            bare, _ = await measure(echo, echoers, options.crowd_seconds)
    print(f"  {options.players:,} players, {MOVES_A_SECOND} moves a second")
    print(f"  {'':40}{'site':>8}{'echo':>8}{'ratio':>8}")
    for name, figure, yardstick in zip(Figures._fields, ours, bare, strict=True):
        ratio = f"{figure / yardstick:.2f}x" if yardstick > 0 else ""
        print(f"  {name.replace('_', ' '):40}{figure:8.2f}{yardstick:8.2f}{ratio:>8}")
    print(f"  back in after the restart: half by {median(waits):.1f} s, all by {max(waits):.1f} s")
