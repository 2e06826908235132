"""Whether a move costs more late in a game, or in a full database."""

import asyncio
from statistics import median

from benchmarks.server.players import Script, seat_players
from benchmarks.server.stacks import running_site
from benchmarks.server.throughput import SOCKETS, saturate

ROUNDS = 7
GROUPS = 6
WINDOW = 10
MOVES_A_GAME = 100


async def cost_from(site, script, moves_made):
    """CPU ms a move over the next WINDOW moves of fresh games."""
    players = seat_players(site, SOCKETS * GROUPS, script, moves_made)
    await asyncio.gather(*(player.connect() for player in players))
    _, cost = await saturate(site.process, players, WINDOW)
    await asyncio.gather(*(player.socket.close() for player in players))
    return cost


def report(what, pairs):
    small, large = (median(costs) for costs in zip(*pairs, strict=True))
    change = median(second / first for first, second in pairs) - 1
    print(f"  {what}: {large:.3f} against {small:.3f} ms of CPU ({change:+.0%})", flush=True)


async def run(stack, options):
    script = Script(opening=0)
    with running_site(stack) as site:
        pairs = [
            (await cost_from(site, script, 9), await cost_from(site, script, 999))
            for _ in range(ROUNDS)
        ]
    report("move 1,000 against move 10", pairs)

    with running_site(stack) as small, running_site(stack) as large:
        # Both are filled first: meanwhile nobody would answer the server's pings.
        sites = [
            (site.process, seat_players(site, games, script, MOVES_A_GAME)[:SOCKETS])
            for site, games in ((small, 10_000 // MOVES_A_GAME), (large, 1_000_000 // MOVES_A_GAME))
        ]
        await asyncio.gather(*(player.connect() for _, players in sites for player in players))
        pairs = [[(await saturate(*site, 50))[1] for site in sites] for _ in range(ROUNDS)]
    report("1,000,000 stored moves against 10,000", pairs)
