"""People's moves with and without computers playing: `python -m benchmarks.computers`."""

import argparse
import asyncio
import gc
import itertools
import os
import time

from benchmarks.server.crowd import steady_play
from benchmarks.server.players import Script, seat_players
from benchmarks.server.stacks import STACKS, cpu_seconds, percentile, running_site
from games.computers import driver
from games.play.models import Action
from games.solver import LEVELS
from tests.support.computers import MODE, make_plans, seat_computer
from tests.support.dailies import hold_challenge
from tests.support.deals import stock_deal
from tests.support.programs import eventually


def start_computers(site, count):
    """Planned here as a worker would, so that the server plays them at their true pace."""
    with site.database():
        hold_challenge()
        deal = stock_deal(1)
        for key, level in zip(range(count), itertools.cycle(LEVELS)):
            seat_computer(deal, level, key=str(key), topic=f"{MODE}:{key}", seed=key)
        make_plans()
        eventually(lambda: not driver.unattended().exists(), "the server to take them up")


def computers_moves(site):
    with site.database():
        return Action.objects.filter(game__mode=MODE).count()


async def time_moves(site, label, seconds, players):
    await asyncio.gather(*(player.connect() for player in players))
    made = await asyncio.to_thread(computers_moves, site)
    gc.disable()  # the client's own pauses are not the server's
    cpu, began = cpu_seconds(site.process), time.perf_counter()
    latencies = await steady_play(players, seconds)
    busy = (cpu_seconds(site.process) - cpu) / (time.perf_counter() - began)
    gc.enable()
    made = await asyncio.to_thread(computers_moves, site) - made
    await asyncio.gather(*(player.socket.close() for player in players))
    spread = ", ".join(f"p{p} {percentile(latencies, p / 100):.1f}" for p in (50, 99))
    print(
        f"  {label}: {len(latencies):,} people's moves, {made:,} computers', {busy:.0%} of a core"
    )
    print(f"    acknowledgement in ms: {spread}, worst {max(latencies):.1f}", flush=True)


def main():
    parser = argparse.ArgumentParser(prog="python -m benchmarks.computers")
    parser.add_argument("--on", nargs="+", choices=STACKS, default=list(STACKS))
    parser.add_argument("--computers", type=int, default=200)
    parser.add_argument("--players", type=int, default=500)
    parser.add_argument("--seconds", type=int, default=30, help="for each measurement")
    options = parser.parse_args()
    print(f"{os.cpu_count()} cores, load {os.getloadavg()[0]:.1f}")
    script = Script(opening=60)
    for stack in options.on:
        print(STACKS[stack])
        with running_site(stack) as site:
            players = seat_players(site, options.players, script, len(script.opening))
            asyncio.run(time_moves(site, "Without computers", options.seconds, players))
            start_computers(site, options.computers)
            asyncio.run(time_moves(site, f"With {options.computers}", options.seconds, players))


if __name__ == "__main__":
    main()
