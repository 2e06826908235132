"""Deleting an account with many won games and a year of dailies, while other players move."""

import asyncio
import time

from django.contrib.auth.hashers import PBKDF2PasswordHasher
from django.db import transaction

from benchmarks.server.players import Script, seat_players
from benchmarks.server.stacks import moving, running_site
from games.computers.models import Plan
from games.play.models import Game
from tests.support import histories
from tests.support.dailies import hold_challenge

PASSWORD = "a long and unusual phrase"
DAILIES = 365


def veteran(site, games):
    client = site.player()
    with site.database(), transaction.atomic():
        client.user.password = PBKDF2PasswordHasher().encode(PASSWORD, "a-salt-of-22-characters")
        client.user.save()
        histories.add_won_games(client.user, games)
        for days_ago in range(2, 2 + DAILIES):
            challenge = hold_challenge(days_ago, sealed=True)
            histories.add_attempts(challenge, [client.user], 0, resigned=True)
        histories.count_results([client.user])
        Plan.objects.all().delete()
    return client.with_cookie()


async def run(stack, options):
    script = Script(opening=60)
    with running_site(stack, ROUGE_NOIR_AUTO_HOLD="on") as site:
        leaver = veteran(site, options.games)
        leaver.get("/account/delete").raise_for_status()
        players = seat_players(site, 20, script, len(script.opening))
        async with moving(players) as before:
            await asyncio.sleep(3)
        began, form = time.perf_counter(), {"name": leaver.name, "password": PASSWORD}
        async with moving(players) as during:
            await asyncio.to_thread(leaver.post, "/account/delete", data=form)
        seconds = time.perf_counter() - began
        with site.database():
            assert Game.objects.filter(player=leaver.user).count() == DAILIES
    print(f"  an account with {options.games:,} games was deleted in {seconds:.1f} s")
    print(f"  others' slowest move: {max(during):.0f} ms, and {max(before):.0f} ms just before")
