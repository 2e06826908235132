import math

from games.engine import Position
from games.solver import Difficulty, autoplay, grade, solve, solving
from tests.solver.positions import last_ace_trap, positions_along


def test_each_grade_follows_its_rule_and_comes_with_a_win():
    examples = {}
    for start in map(Position.deal, range(2001, 2060)):
        if result := grade(start):
            assert positions_along(start, result.moves)[-1].is_won
            examples.setdefault(result.difficulty, (start, result.moves))
        if len(examples) == len(Difficulty):
            break

    start, moves = examples[Difficulty.EASY]
    assert autoplay(start).moves == moves
    for difficulty in (Difficulty.MEDIUM, Difficulty.HARD):
        start, _ = examples[difficulty]
        assert not autoplay(start).won
        quick = solve(start, math.inf, nodes=solving.MEDIUM_NODES).moves
        assert bool(quick) == (difficulty is Difficulty.MEDIUM)


def test_a_lost_position_has_no_grade():
    position, trap = last_ace_trap()
    assert grade(position.play(trap)) is None
