import itertools
import random

import pytest

from games.engine import STANDARD, IllegalMove, Move, Position
from games.solver import Verdict, last_winnable, review
from tests.solver.positions import (
    can_be_won,
    last_ace_trap,
    positions_along,
    small_ending,
    stray,
    won_game,
)


def ticking():
    """A clock that counts how often it is read, so that no test depends on the machine's speed."""
    ticks = itertools.count()
    return lambda: next(ticks)


def test_giving_away_the_last_ace_is_the_mistake():
    start, trap = last_ace_trap()
    moves = [Move.parse("t1-t5"), Move.parse("t5-t1"), trap, Move.parse("t2-t3")]
    result = last_winnable(start, moves, 600)
    assert result.verdicts == (Verdict.WINNABLE,) * 3 + (Verdict.LOST,) * 2
    assert (result.mistake.index, result.mistake.played, result.mistake.proved) == (2, trap, True)
    assert result.mistake.better == result.line[0] != trap
    assert positions_along(start, [*moves[:2], *result.line])[-1].is_won
    assert "A♠" in result.why_lost


def test_every_verdict_agrees_with_trying_every_line():
    chance, mistakes = random.Random(4), 0
    for _ in range(30):
        start = small_ending(chance, STANDARD)
        moves = stray(start, 8, chance)
        result = last_winnable(start, moves, 600)
        positions = positions_along(start, moves)
        won = result.verdicts.count(Verdict.WINNABLE)
        assert result.verdicts[won:] == (Verdict.LOST,) * (len(positions) - won)
        assert won == 0 or positions_along(positions[won - 1], result.line)[-1].is_won
        assert won == len(positions) or not can_be_won(positions[won])
        mistakes += result.mistake is not None
    assert mistakes


def test_results_stream_in_and_are_never_taken_back():
    start, line = won_game()
    moves = [*line[:40], *stray(positions_along(start, line)[40], 80, random.Random(5))]
    *updates, result = review(start, moves, 300, clock=ticking())
    assert len(updates) > 2
    assert not any(update.done or update.mistake for update in updates)
    assert (result.done, result.progress) == (True, 1)
    for earlier, later in itertools.pairwise([*updates, result]):
        assert earlier.progress <= later.progress
        for before, after in zip(earlier.verdicts, later.verdicts, strict=True):
            assert before in (after, Verdict.UNKNOWN)
    assert result.mistake.played == moves[result.last_winnable] != result.mistake.better
    assert positions_along(start, [*moves[: result.last_winnable], *result.line])[-1].is_won


def test_a_won_game_was_winnable_throughout():
    start, line = won_game()
    (result,) = review(start, line, 0)
    assert result.verdicts == (Verdict.WINNABLE,) * (len(line) + 1)
    assert result.mistake is None


def test_a_game_given_up_while_winnable_has_a_line_and_no_mistake():
    start, line = won_game()
    result = last_winnable(start, line[:-10], 600)
    assert (result.last_winnable, result.mistake) == (len(line) - 10, None)
    assert positions_along(start, [*line[:-10], *result.line])[-1].is_won


def test_with_no_time_nothing_is_claimed():
    result = last_winnable(Position.deal(1), [Move.parse("deal")], 0)
    assert result.verdicts == (Verdict.UNKNOWN,) * 2
    assert (result.last_winnable, result.mistake) == (None, None)


def test_moves_that_cannot_be_played_are_refused():
    with pytest.raises(IllegalMove):
        last_winnable(Position.deal(1), [Move.parse("t10-t1")], 1)
