"""A site's own daily backup while players move, beside SQLite's plain copy; and the status page."""

import asyncio
import contextlib
import sqlite3
import statistics
import time

from django.db import transaction

from benchmarks.server.players import Script, seat_players
from benchmarks.server.stacks import moving, percentile, running_site
from games.accounts.models import User
from tests.support import histories

PLAYERS = 20


def timed(work):
    began = time.perf_counter()
    work()
    return time.perf_counter() - began


async def run(stack, options):
    script = Script(opening=60)
    with running_site(stack) as site:
        host = site.person()
        with site.database(), transaction.atomic():
            User.objects.filter(pk=host.user.pk).update(is_staff=True)
            for player in histories.new_players(10):
                histories.add_won_games(player, options.games)
        pages = [timed(lambda: host.get("/status").raise_for_status()) for _ in range(5)]
        page_ms = 1000 * statistics.median(pages)
        print(f"  with {10 * options.games:,} games this month, /status takes {page_ms:.0f} ms")
        if stack != "sqlite":
            return

        players = seat_players(site, PLAYERS, script, len(script.opening))
        site.stop()
        with contextlib.closing(sqlite3.connect(site.directory / "rouge-noir.sqlite3")) as file:
            plain = timed(lambda: file.execute("VACUUM INTO ?", [str(site.directory / "plain")]))
        site.settings["ROUGE_NOIR_DAILY_BACKUPS"] = ""
        site.start()
        began = time.perf_counter()
        async with moving(players) as during:
            while not site.backups:
                await asyncio.sleep(0.05)
            seconds = time.perf_counter() - began
            await asyncio.sleep(0.5)
        async with moving(players) as after:
            await asyncio.sleep(seconds + 0.5)
        megabytes = site.backups[0].stat().st_size / 1e6
    print(f"  {megabytes:.0f} MB is backed up in {seconds:.1f} s; VACUUM INTO takes {plain:.1f} s")
    for name, moves in (("meanwhile", during), ("afterwards", after)):
        median, high = statistics.median(moves), percentile(moves, 0.99)
        print(f"  a move {name}: median {median:.1f} ms, p99 {high:.0f}, worst {max(moves):.0f}")
