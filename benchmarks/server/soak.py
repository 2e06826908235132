"""Memory over time, while players start games, play a little, and leave in every way."""

import asyncio
import random
import time
from collections import Counter
from statistics import linear_regression

import httpx

from benchmarks.server.players import DEAL, Script, seat_players
from benchmarks.server.stacks import resident_bytes, running_site

AT_ONCE = 150
ACCOUNTS = 3000
SAMPLES = 40
CSRF = "x" * 32


async def visit(http, player, chance, totals):
    headers = {
        "Cookie": f"rouge_noir_session={player.session_key}; rouge_noir_csrf={CSRF}",
        "X-CSRFToken": CSRF,
    }
    created = await http.post("/api/v1/games", json={"deal": DEAL}, headers=headers)
    player.game_id = created.raise_for_status().json()["id"]
    await player.connect()
    for _ in range(chance.randint(5, 40)):
        await asyncio.sleep(chance.uniform(0, 2))
        await player.move()
        totals["moves"] += 1
    if chance.random() < 1 / 3:
        await player.exchange(type="resign")
    if chance.random() < 1 / 3:
        player.socket.transport.abort()
    await player.socket.close()
    totals["visits"] += 1


async def run(stack, options):
    seconds, chance, totals, samples = 60 * options.soak_minutes, random.Random(1), Counter(), []
    with running_site(stack, ROUGE_NOIR_RATE_LIMITS="on") as site:
        players = seat_players(site, ACCOUNTS, Script(opening=60), 0)
        end = time.monotonic() + seconds

        async def come_and_go(accounts):
            await asyncio.sleep(chance.uniform(0, 10))
            while time.monotonic() < end:
                await visit(http, chance.choice(accounts), chance, totals)

        limits = httpx.Limits(max_keepalive_connections=0)
        async with (
            httpx.AsyncClient(
                base_url=site.url, timeout=60, trust_env=False, limits=limits
            ) as http,
            asyncio.TaskGroup() as seats,
        ):
            for seat in range(AT_ONCE):
                seats.create_task(come_and_go(players[seat::AT_ONCE]))
            for _ in range(SAMPLES):
                await asyncio.sleep(seconds / SAMPLES)
                samples.append(resident_bytes(site.process) / 1e6)
    minutes = [options.soak_minutes * (index + 1) / SAMPLES for index in range(SAMPLES)]
    slope, _ = linear_regression(minutes[SAMPLES // 2 :], samples[SAMPLES // 2 :])
    print(f"  {totals['visits']:,} visits and {totals['moves']:,} moves, {AT_ONCE} players at once")
    print("  MB at each tenth of the run:", " ".join(f"{mb:.1f}" for mb in samples[3::4]))
    print(f"  trend over the second half: {slope:+.2f} MB a minute")
