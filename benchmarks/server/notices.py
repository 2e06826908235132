"""Whether a web process pays for the other processes' traffic, with 2 of them and with 8.

One process has 100 moves a second throughout. Its CPU a move is measured while the others' players
sit still, and while they make 100 moves a second on each. The two alternate, with rate limits on.
Redis also counts the bytes that it sent to all the processes.
"""

import asyncio
import contextlib
from statistics import median

import redis

from benchmarks.server.players import Script, seat_players
from benchmarks.server.stacks import cpu_seconds, moving, running_site

PLAYERS = 20
ROUNDS = 3
SECONDS = 3


async def measure(site, ours, theirs):
    """The first process's CPU ms for each of its moves, and Redis's bytes for each of anyone's."""
    with redis.Redis.from_url(site.settings["REDIS_URL"]) as server:
        async with moving(ours) as own, moving(theirs) as others:
            cpu, sent = cpu_seconds(site.process), server.info("stats")["total_net_output_bytes"]
            await asyncio.sleep(SECONDS)
        sent = server.info("stats")["total_net_output_bytes"] - sent
    return 1000 * (cpu_seconds(site.process) - cpu) / len(own), sent / (len(own) + len(others))


async def run(stack, options):
    if stack != "postgresql":
        print("  skipped: SQLite has one process")
        return
    script = Script(opening=60)
    with running_site(stack, ROUGE_NOIR_RATE_LIMITS="on") as site, contextlib.ExitStack() as twins:
        sites = [site]
        for count in (2, options.processes):
            new = [site.twin() for _ in range(count - len(sites))]
            for twin in new:
                twins.callback(twin.close)
            sites += await asyncio.gather(*(asyncio.to_thread(twin.start) for twin in new))
            ours, *others = (
                seat_players(each, PLAYERS, script, len(script.opening)) for each in sites
            )
            theirs = [player for players in others for player in players]
            await measure(site, ours, theirs)
            rounds = [
                (await measure(site, ours, []), await measure(site, ours, theirs))
                for _ in range(ROUNDS)
            ]
            alone, busy = (median(each[which][0] for each in rounds) for which in (0, 1))
            sent = median(each[1][1] for each in rounds)
            print(
                f"  {count} processes: {alone:.2f} ms of CPU a move with the others still, "
                f"{busy:.2f} with them busy ({busy / alone:.2f}x); "
                f"Redis sent {sent:.0f} bytes a move",
                flush=True,
            )
