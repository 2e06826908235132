import itertools
import math
import pickle
import random
from collections import Counter
from dataclasses import replace

import pytest

from games.engine import CLASSIC, PROFILES, Position
from games.solver import Verdict, solutions, solve
from tests.solver.positions import (
    can_be_won,
    last_ace_trap,
    positions_along,
    small_ending,
    won_game,
)

every_profile = pytest.mark.parametrize("rules", PROFILES.values(), ids=PROFILES)


@every_profile
def test_most_deals_are_won_by_a_line_that_replays(rules):
    wins = 0
    for number in range(2001, 2021):
        start = Position.deal(number, rules)
        solution = solve(start, math.inf, nodes=60_000)
        won = positions_along(start, solution.moves)[-1].is_won
        assert won == (solution.verdict is Verdict.WINNABLE)
        wins += won
    assert wins >= 10


@every_profile
def test_no_position_on_a_winning_line_is_called_lost(rules):
    for position in positions_along(*won_game(rules))[::4]:
        assert solve(position, math.inf, nodes=5_000).verdict is not Verdict.LOST


@every_profile
def test_verdicts_agree_with_trying_every_line(rules):
    chance, verdicts = random.Random(2), Counter()
    for _ in range(40):
        position = small_ending(chance, rules)
        verdict = solve(position, 60).verdict
        assert verdict is (Verdict.WINNABLE if can_be_won(position) else Verdict.LOST)
        verdicts[verdict] += 1
    assert min(verdicts[Verdict.WINNABLE], verdicts[Verdict.LOST]) >= 5


def test_giving_away_the_last_ace_is_lost_without_a_search():
    position, trap = last_ace_trap()
    assert solve(position, 60).verdict is Verdict.WINNABLE
    solution = solve(position.play(trap), 0)
    assert solution.verdict is Verdict.LOST
    assert "the A♠" in solution.reason


def test_under_classic_rules_either_black_ace_will_do():
    position, trap = last_ace_trap()
    assert solve(replace(position.play(trap), rules=CLASSIC), 0).verdict is Verdict.UNKNOWN


def test_a_won_game_needs_no_moves():
    solution = solve(positions_along(*won_game())[-1], 0)
    assert (solution.verdict, solution.moves) == (Verdict.WINNABLE, ())


def test_the_search_stops_when_its_clock_runs_out():
    ticks = itertools.count()
    found = list(solutions(Position.deal(2001), 2, clock=lambda: next(ticks)))
    assert [(each.verdict, each.moves) for each in found] == [(Verdict.UNKNOWN, ())] * 2
    assert found[0].nodes == 0 < found[1].nodes


@pytest.mark.parametrize("seconds", [-1, math.nan])
def test_a_senseless_budget_is_refused(seconds):
    with pytest.raises(ValueError, match="zero seconds or more"):
        solve(Position.deal(1), seconds)


def test_a_solution_can_cross_between_processes():
    solution = solve(last_ace_trap()[0], 60)
    assert pickle.loads(pickle.dumps(solution)) == solution
