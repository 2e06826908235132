"""Probes and pages while a crowd signs in, and while long careers are downloaded."""

import asyncio
import time
from statistics import median

from django.contrib.auth.hashers import PBKDF2PasswordHasher
from django.db import connection

from benchmarks.server.browsing import Browser
from benchmarks.server.evening import Evening
from benchmarks.server.players import Script, seat_players
from benchmarks.server.stacks import cpu_seconds, resident_bytes, running_site
from games.accounts.models import User
from games.play import log
from games.play.models import Game

SIGN_INS = 100
DOWNLOADS = 8
MOVES_A_GAME = 180
PASSWORD = "a long enough secret"
COPY_LOG = """
    INSERT INTO play_action (game_id, {columns}) SELECT game.id, {of_model}
    FROM play_game game, play_action model
    WHERE game.player_id = %s AND game.id <> %s AND model.game_id = %s
"""


def long_career(site, games):
    """The session key of a player with so many finished games."""
    [player] = seat_players(site, 1, Script(opening=60), MOVES_A_GAME)
    with site.database(), connection.cursor() as cursor:
        model = Game.objects.get(pk=player.game_id)
        fields = {"player": model.player, "deal": model.deal, "finished_at": model.created_at}
        Game.objects.bulk_create(
            Game(status="resigned", moves=MOVES_A_GAME, **fields) for _ in range(games - 1)
        )
        columns = [*log.Entry._fields, *log.PROGRESS_COLUMNS]
        of_model = ", ".join(f"model.{column}" for column in columns)
        statement = COPY_LOG.format(columns=", ".join(columns), of_model=of_model)
        cursor.execute(statement, [model.player_id, model.pk, model.pk])
    return player.session_key


async def meanwhile(site, name, work):
    """Prints how probes and pages fare during `work`, and returns its result."""
    task, times = asyncio.ensure_future(work), {"/healthz": [], "/daily": []}
    browser = Browser(site.port)
    while not task.done():
        for path, each in times.items():
            began = time.perf_counter()
            await browser.get(path)
            each.append(1000 * (time.perf_counter() - began))
        await asyncio.sleep(0.1)
    told = (f"{path} p50 {median(ms):.0f}, worst {max(ms):.0f} ms" for path, ms in times.items())
    print(f"  {name}: {'; '.join(told)}", flush=True)
    return task.result()


async def sign_in(port, name, refusals):
    """As the page does, it tries again when told to."""
    browser = Browser(port)
    while True:
        began = time.perf_counter()
        answer = await browser.post("/accounts/login/", None, login=name, password=PASSWORD)
        if answer.status != 503:
            assert answer.status == 302, answer.status
            return browser.close()
        refusals.append(1000 * (time.perf_counter() - began))
        await asyncio.sleep(int(answer.headers["retry-after"]))


async def download(site, key):
    browser = Browser(site.port, key, **{"Accept-Encoding": "gzip"})
    await browser.get("/account/data")
    return browser.received


async def peak_bytes(site, work):
    task, peak = asyncio.ensure_future(work), 0
    while not task.done():
        peak = max(peak, resident_bytes(site.process))
        await asyncio.sleep(0.05)
    return peak, task.result()


async def run(stack, options):
    names, refusals = [f"member{number}" for number in range(SIGN_INS)], []
    hashed = PBKDF2PasswordHasher().encode(PASSWORD, PBKDF2PasswordHasher().salt())
    with running_site(stack) as site:
        Evening(site).accounts(30, posted=True)
        long, short = (long_career(site, options.games // share) for share in (1, DOWNLOADS))
        with site.database():
            User.objects.bulk_create(User(username=name, password=hashed) for name in names)
        await Browser(site.port).get("/daily")
        await meanwhile(site, "at rest", asyncio.sleep(2))

        await download(site, short)
        cpu, before = cpu_seconds(site.process), resident_bytes(site.process)
        peak, size = await peak_bytes(site, download(site, long))
        print(
            f"  a download of {options.games:,} games, {size / 1e6:.1f} MB packed: "
            f"{cpu_seconds(site.process) - cpu:.1f} s of CPU, {(peak - before) / 1e6:+.0f} MB"
        )
        downloads = asyncio.gather(*(download(site, short) for _ in range(DOWNLOADS)))
        await meanwhile(site, f"during {DOWNLOADS} downloads", downloads)

        began = time.perf_counter()
        crowd = asyncio.gather(*(sign_in(site.port, name, refusals) for name in names))
        await meanwhile(site, f"during {SIGN_INS} sign-ins", crowd)
        print(
            f"  all were signed in after {time.perf_counter() - began:.0f} s; {len(refusals)} "
            f"tries were told 'busy', each within {max(refusals, default=0):.0f} ms"
        )
