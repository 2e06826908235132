"""Whether a web process pays for the other processes' traffic, with 2 of them and with 8.

The first process's CPU is measured with 100 moves a second of its own, while the others' players
sit still and while they make 100 a second on each. On a crowded machine its moves then bunch up and
get cheaper, so it is also measured with no moves of its own. Rate limits are on.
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
    """The first process's CPU in ms, the bytes that Redis sent, and the moves on each side."""
    with redis.Redis.from_url(site.settings["REDIS_URL"]) as server:
        async with moving(ours) as own, moving(theirs) as others:
            cpu, sent = cpu_seconds(site.process), server.info("stats")["total_net_output_bytes"]
            await asyncio.sleep(SECONDS)
        sent = server.info("stats")["total_net_output_bytes"] - sent
    return 1000 * (cpu_seconds(site.process) - cpu), sent, len(own), len(others)


async def compare(site, ours, theirs):
    """Gives CPU ms a move alone and in company, CPU µs for another's move, and bytes for one."""
    alone, _, moves_alone, _ = await measure(site, ours, [])
    busy, _, moves_busy, _ = await measure(site, ours, theirs)
    still, *_ = await measure(site, [], [])
    hearing, sent, _, others = await measure(site, [], theirs)
    return alone / moves_alone, busy / moves_busy, 1000 * (hearing - still) / others, sent / others


async def run(stack, options):
    if stack != "postgresql":
        print("  skipped: SQLite has one process")
        return
    script = Script(opening=60)
    with running_site(stack, ROUGE_NOIR_RATE_LIMITS="on") as site, contextlib.ExitStack() as twins:
        sites = [site]
        for count in sorted({2, options.processes}):
            new = [site.twin() for _ in range(count - len(sites))]
            for twin in new:
                twins.callback(twin.close)
            sites += await asyncio.gather(*(asyncio.to_thread(twin.start) for twin in new))
            ours, *others = (
                seat_players(each, PLAYERS, script, len(script.opening)) for each in sites
            )
            theirs = [player for players in others for player in players]
            await measure(site, ours, theirs)
            rounds = [await compare(site, ours, theirs) for _ in range(ROUNDS)]
            alone, busy, heard, sent = map(median, zip(*rounds, strict=True))
            print(f"  {count} processes: a move costs {alone:.2f} ms alone, {busy:.2f} in company")
            print(f"    another's costs it {heard:.0f} µs, and Redis sends {sent:.0f} bytes for it")
