"""A day's open attempts are closed at its deadline, while other players move.

Each attempt has stopped after 0 to 120 moves, and its player has a result from the day before.
The time runs from the deadline until the day is sealed. PostgreSQL has two web processes, and the
CPU that each used shows how they shared the work.
"""

import asyncio
import contextlib
import time

from django.db import transaction
from django.utils import timezone

from benchmarks.server.players import Script, seat_players
from benchmarks.server.stacks import cpu_seconds, moving, percentile, running_site
from games.daily.models import Attempt, Standing
from games.daily.scoring import counts_are_right
from games.play.models import Deal, Game
from tests.support import histories
from tests.support.dailies import hold_challenge

MOST_MOVES = 120


def leave_a_day_open(site, count):
    """Its deadline is taken away, so that nothing is closed until all is ready."""
    with site.database(), transaction.atomic():
        players = histories.new_players(count)
        histories.add_attempts(hold_challenge(4, sealed=True), players, 0, resigned=True)
        histories.count_results(players)
        challenge = hold_challenge(3, index=1)
        histories.add_attempts(challenge, players, MOST_MOVES, resigned=False)
        Game.objects.filter(contest=challenge.key).update(closes_at=None)
    return challenge


async def run(stack, options):
    script = Script(opening=60)
    with running_site(stack, ROUGE_NOIR_AUTO_HOLD="on") as site, contextlib.ExitStack() as twins:
        challenge, sites = leave_a_day_open(site, options.attempts), [site]
        if stack == "postgresql":
            sites.append(site.twin())
            twins.callback(sites[1].close)
            sites[1].start()
        players = seat_players(site, 20, script, len(script.opening))
        with site.database():
            Game.objects.filter(contest=challenge.key).update(closes_at=timezone.now())
            began, cpu = time.perf_counter(), [cpu_seconds(each.process) for each in sites]
            async with moving(players) as latencies:
                while not Deal.objects.get(pk=challenge.deal_id).is_public:
                    await asyncio.sleep(0.25)
            seconds = time.perf_counter() - began
            cpu = [cpu_seconds(each.process) - was for each, was in zip(sites, cpu, strict=True)]
            assert not Attempt.objects.exclude(game__status="closed").filter(challenge=challenge)
            assert Standing.objects.filter(period=challenge.key).count() == options.attempts
            assert counts_are_right(challenge.key)
    shares = " and ".join(f"{each:.1f}" for each in cpu)
    print(f"  {options.attempts:,} attempts closed, and their day sealed, in {seconds:.1f} s")
    print(f"  CPU: {shares} s, which is {1000 * sum(cpu) / options.attempts:.2f} ms an attempt")
    print(f"  others' moves: p99 {percentile(latencies, 0.99):.0f} ms, worst {max(latencies):.0f}")
