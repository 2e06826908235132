"""One 10-player race with 500 spectators: `python -m benchmarks.race`. See docs/performance.md."""

import argparse
import asyncio
import contextlib
import gc
import multiprocessing
import os
import random
import resource
import sys
import time

import orjson
from websockets.asyncio.client import connect

from benchmarks.server.stacks import STACKS, cpu_seconds, percentile, running_site
from tests.support.races import post, seated, stock_only

RACERS = 10
TARGET_MS = 50


def open_socket(port, path, headers=None):
    options = {"proxy": None, "compression": None, "ping_interval": None, "open_timeout": 120}
    return connect(f"ws://127.0.0.1:{port}{path}", additional_headers=headers, **options)


async def follow(socket):
    """Reads to the end of the race, and returns how many standings it was sent."""
    heard = 0
    async for text in socket:
        heard += '"standings"' in text
        if '"status":"finished"' in text:
            await socket.close()
            return heard
    raise ConnectionError("A spectator was cut off before the end.")


def spectate(port, race, count, pipe):
    """In a process of its own, so that its reading does not delay the racers' timing."""

    async def crowd():
        watching = []
        for _ in range(count):
            socket = await open_socket(port, f"/ws/v1/races/{race}")
            watching.append(asyncio.create_task(follow(socket)))
        pipe.send("all here")
        pipe.send(await asyncio.gather(*watching))

    asyncio.run(crowd())


async def run_racer(client, race, game, line, pace, seed):
    """Moves at random moments, each timed from when it was due, so that a stall cannot hide."""
    port, headers = client.site.port, {"Authorization": f"Bearer {client.token}"}
    rivals = asyncio.create_task(follow(await open_socket(port, f"/ws/v1/races/{race}", headers)))
    chance, latencies = random.Random(seed), []
    async with open_socket(port, f"/ws/v1/games/{game}", headers) as table:
        while orjson.loads(await table.recv())["view"] is None:
            pass
        due = time.perf_counter()
        for seq, move in enumerate(line, 1):
            due += chance.uniform(0.5, 1.5) / pace
            await asyncio.sleep(due - time.perf_counter())
            await table.send(orjson.dumps({"type": "move", "seq": seq, "move": move}), text=True)
            state = orjson.loads(await table.recv())
            latencies.append(1000 * (time.perf_counter() - due))
            assert (state["type"], state["seq"]) == ("state", seq), state
    assert state["status"] == "won"
    await rivals
    return latencies


async def run_racers(clients, race, games, line, pace):
    runs = [
        run_racer(client, race, game, line, pace, seed)
        for seed, (client, game) in enumerate(zip(clients, games, strict=True))
    ]
    return [latency for latencies in await asyncio.gather(*runs) for latency in latencies]


def measure(stack, options):
    with running_site(stack) as site, contextlib.ExitStack() as running:
        clients = [site.player() for _ in range(RACERS)]
        line = stock_only(site)
        race, games = seated(*clients)
        processes = multiprocessing.get_context("spawn")
        pipe, their_end = processes.Pipe()
        arguments = (site.port, race, options.spectators, their_end)
        crowd = processes.Process(target=spectate, args=arguments)
        crowd.start()
        running.callback(crowd.kill)
        their_end.close()
        pipe.recv()
        post(clients[0], f"/races/{race}/start")
        cpu, began = cpu_seconds(site.process), time.perf_counter()
        gc.freeze()  # the client's own pauses are not the server's
        latencies = asyncio.run(run_racers(clients, race, games, line, options.pace))
        busy = (cpu_seconds(site.process) - cpu) / (time.perf_counter() - began)
        heard = pipe.recv()
    spread = ", ".join(f"p{p} {percentile(latencies, p / 100):.1f}" for p in (50, 99))
    print(f"{STACKS[stack]}: {len(latencies):,} moves, {busy:.0%} of a core")
    print(f"  acknowledgement in ms: {spread}, worst {max(latencies):.1f}")
    print(f"  {len(heard)} spectators saw the end, after {min(heard)} to {max(heard)} messages")
    return percentile(latencies, 0.99)


def main():
    parser = argparse.ArgumentParser(prog="python -m benchmarks.race")
    parser.add_argument("--on", nargs="+", choices=STACKS, default=list(STACKS))
    parser.add_argument("--spectators", type=int, default=500)
    parser.add_argument("--pace", type=float, default=3, help="each racer's moves a second")
    options = parser.parse_args()
    _, most_files = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (min(most_files, 65536), most_files))
    print(f"{os.cpu_count()} cores, load {os.getloadavg()[0]:.1f}")
    if max([measure(stack, options) for stack in options.on]) >= TARGET_MS:
        sys.exit(f"The 99th percentile is not under {TARGET_MS} ms.")


if __name__ == "__main__":
    main()
