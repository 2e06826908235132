"""Server CPU for each page on the way to a table, in moves' worth."""

import asyncio
from statistics import median

from benchmarks.server.browsing import Browser
from benchmarks.server.evening import DAYS, Evening
from benchmarks.server.players import Script, seat_players
from benchmarks.server.stacks import cpu_seconds, running_site
from benchmarks.server.throughput import SOCKETS, saturate
from games.accounts.models import User
from games.clubs.members import MEMBERS
from games.races import rooms

ROUNDS = 3
REQUESTS = 20
TARGET_MOVES = 10


async def cost_of(site, requests):
    """CPU ms each, one after another."""
    cpu = cpu_seconds(site.process)
    for request in requests:
        await request()
    return 1000 * (cpu_seconds(site.process) - cpu) / len(requests)


async def run(stack, options):
    script = Script(opening=60)
    with running_site(stack) as site:
        evening, port = Evening(site), site.port
        evening.accounts(300, posted=True)
        in_clubs = {
            size: Browser(port, evening.accounts(size, posted=True, club_size=size)[0])
            for size in (6, MEMBERS)
        }
        newcomers = iter(evening.accounts((1 + ROUNDS) * REQUESTS))
        visitor = Browser(port)
        posted = Browser(port, *evening.accounts(1, days=DAYS, posted=True))
        regular, playing = (Browser(port, key) for key in evening.accounts(2, days=DAYS))
        day = evening.today.get_absolute_url()
        await playing.post(f"{day}/start")
        movers = seat_players(site, SOCKETS, script, len(script.opening))
        practising = Browser(port, movers[0].session_key)
        with site.database():
            race = rooms.open_room(User.objects.last(), listed=True)

        async def start():
            browser = Browser(port, next(newcomers))
            await browser.post(f"{day}/start")
            browser.close()

        def page(browser, path, expect=200):
            return lambda: browser.get(path, expect)

        pages = {
            "/, a visitor": page(visitor, "/"),
            "/, before the daily": page(regular, "/"),
            "/, during it": page(playing, "/"),
            "/, after it": page(posted, "/"),
            "/daily, a visitor": page(visitor, "/daily"),
            "/daily, before": page(regular, "/daily"),
            "/daily, during": page(playing, "/daily"),
            "/daily, after": page(posted, "/daily"),
            **{f"/daily, club of {size}": page(each, "/daily") for size, each in in_clubs.items()},
            "starting the daily": start,
            "the daily's table": page(playing, f"{day}/play"),
            "/play, a visitor": page(visitor, "/play"),
            "/play, resuming": page(practising, "/play", 302),
            "/deal": page(regular, "/deal"),
            "a practice table": page(practising, f"/games/{movers[0].game_id}"),
            "/races": page(regular, "/races"),
            "a race's room": page(regular, race.get_absolute_url()),
            "a tournament": page(regular, evening.tournament.get_absolute_url()),
            "/daily, all time": page(posted, "/daily?period=all"),
        }
        await asyncio.gather(*(mover.connect() for mover in movers))
        moves, alone, costs = [], [], {name: [] for name in pages}
        for _ in range(1 + ROUNDS):
            moves.append((await saturate(site.process, movers, 40))[1])
            alone.append(await cost_of(site, [movers[1].move] * 200))
            for name, request in pages.items():
                costs[name].append(await cost_of(site, [request] * REQUESTS))
    move, batched = median(alone[1:]), median(moves[1:])
    print(f"  a move: {move:.2f} ms of CPU alone, as the pages are; {batched:.2f} ms in a batch")
    print(f"  {'':<22}     CPU  moves  batched moves (the target is {TARGET_MOVES})")
    for name, each in costs.items():
        cost = median(each[1:])
        print(f"  {name:<22}{cost:5.1f} ms {cost / move:6.1f} {cost / batched:8.1f}")
