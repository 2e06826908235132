"""`rouge-noir audit --all`, beside the engine alone playing as many moves.

Five games in six are won practice games, and the others are attempts at one daily.
"""

import resource
import time

from django.db import transaction

from benchmarks.server.stacks import running_site
from games.engine import Move, Position
from tests.support import histories
from tests.support.dailies import hold_challenge
from tests.support.deals import NUMBERED_WINS


def engine_seconds_a_move():
    start, line = Position.deal(1), [Move.parse(move) for move in NUMBERED_WINS["1"]]
    began = time.process_time()
    for _ in range(200):
        position = start
        for move in line:
            position = position.play(move)
    return (time.process_time() - began) / 200 / len(line)


def timed_audit(site):
    """Seconds by the clock, and of CPU."""
    began, used = time.perf_counter(), sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])
    ended = site.run("audit", "--all")
    assert ended.returncode == 0, ended.stdout[:1000] + ended.stderr
    return time.perf_counter() - began, sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2]) - used


async def run(stack, options):
    with running_site(stack) as site:
        _, start_up = timed_audit(site)
        with site.database(), transaction.atomic():
            players = histories.new_players(options.games // 5)
            actions = histories.add_won_games(players[0], options.games)
            actions += histories.add_attempts(hold_challenge(2), players, None, resigned=True)
            histories.count_results(players)
        seconds, cpu = timed_audit(site)
    each = (cpu - start_up) / actions
    print(f"  {actions:,} actions in {seconds:.1f} s, at {1e6 * each:.1f} µs of CPU each")
    print(f"  that is {each / engine_seconds_a_move():.1f}x the engine's own move")
