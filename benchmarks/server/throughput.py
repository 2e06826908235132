"""CPU per committed move at saturation, on each server, beside a bare Channels echo on daphne."""

import asyncio
import contextlib
import subprocess
import sys
import time
from statistics import median

from benchmarks.server.players import Player, Script, seat_players
from benchmarks.server.stacks import cpu_seconds, running_site
from tests.support.programs import ROOT, eventually, free_port, is_listening
from tests.support.site import SERVERS

SOCKETS = 50
MOVES_EACH = 200
ROUNDS = 5


class Echoer(Player):
    async def connect(self):
        await self.open("/")
        self.state = {"seq": 0, "last_id": "0" * 16}

    async def move(self):
        assert (await self.exchange(type="move", move="t5-t6"))["move"] == "t5-t6"


class Echo:
    def __init__(self):
        self.port, self.process = free_port(), None

    def restart(self):
        self.kill()
        endpoint = f"tcp:port={self.port}:interface=127.0.0.1:backlog=4096"
        options = ["-v0", "-e", endpoint, "--websocket_connect_timeout", "60"]
        command = [sys.executable, "-m", "daphne", *options, "benchmarks.echo:application"]
        self.process = subprocess.Popen(command, cwd=ROOT)
        eventually(lambda: is_listening(self.port), "the echo server")

    def kill(self):
        if self.process is not None:
            self.process.kill()
            self.process.wait()


@contextlib.contextmanager
def running_echo():
    echo = Echo()
    try:
        echo.restart()
        yield echo
    finally:
        echo.kill()


async def saturate(process, players, moves_each):
    """Every player moves as soon as it is answered. Gives moves a second, and CPU ms a move."""
    cpu, started = cpu_seconds(process), time.perf_counter()
    await asyncio.gather(*(player.play(moves_each) for player in players))
    moves = len(players) * moves_each
    return moves / (time.perf_counter() - started), 1000 * (cpu_seconds(process) - cpu) / moves


async def run(stack, options):
    script = Script(opening=60)
    with contextlib.ExitStack() as running:
        echo = running.enter_context(running_echo())
        tables = {"echo": (echo, [Echoer(echo.port, None, None, "") for _ in range(SOCKETS)])}
        for server in SERVERS:
            site = running.enter_context(running_site(stack, server=server))
            tables[server] = site, seat_players(site, SOCKETS, script, len(script.opening))
        for _, players in tables.values():
            await asyncio.gather(*(player.connect() for player in players))
        rounds = [
            {
                name: await saturate(server.process, players, MOVES_EACH)
                for name, (server, players) in tables.items()
            }
            for _ in range(1 + ROUNDS)
        ][1:]
    for name in tables:
        rates, costs = zip(*(each[name] for each in rounds), strict=True)
        ratios = [each[name][1] / each["echo"][1] for each in rounds]
        print(
            f"  {name}: {median(rates):,.0f} a second, {median(costs):.3f} ms of CPU each, "
            f"{median(ratios):.2f}x the echo ({min(ratios):.2f} to {max(ratios):.2f})"
        )
