"""The kernel's packed rules agree with the engine. Proofs of a loss depend on it."""

import random

import pytest

from games.engine import PROFILES, MoveKind
from games.solver.kernel import features, tableau
from games.solver.kernel.digging import is_deadlocked
from games.solver.kernel.tableau import list_moves, play
from games.solver.packing import pack_state, pack_stock, unpack_move
from games.solver.profiles import missing_ace
from tests.engine.boards import board
from tests.solver.positions import (
    last_ace_trap,
    positions_along,
    random_game,
    small_ending,
    won_game,
)


def samples(rules):
    chance = random.Random(1)
    yield from positions_along(*won_game(rules))
    yield from (small_ending(chance, rules) for _ in range(20))
    yield last_ace_trap()[0]
    for number in range(2001, 2005):
        yield from random_game(number, rules)


def kernel_children(position):
    states = pack_state(position)
    states += [0] * (2 * tableau.STRIDE - len(states))
    moves = [0] * tableau.MOST_MOVES
    for move in moves[: list_moves(states, 0, 0, moves)]:
        play(states, 0, move, pack_stock(position.stock, position.rules), tableau.STRIDE)
        child = states[tableau.STRIDE :]
        yield unpack_move(move), child[: child[tableau.RUNS - 1]]


def outline(position):
    """Equal for positions that mirror each other."""
    heights = [len(pile) for pile in position.foundations]
    columns = position.columns if position.stock else sorted(map(repr, position.columns))
    return repr((columns, sorted(heights[:2]), sorted(heights[2:])))


@pytest.mark.parametrize("rules", PROFILES.values(), ids=PROFILES)
def test_every_move_that_matters_is_listed_and_played_as_the_engine_plays_it(rules):
    kinds = set()
    for position in samples(rules):
        reached = {outline(position)}
        for move, child in kernel_children(position):
            assert child == pack_state(position.play(move)), move
            reached.add(outline(position.play(move)))
            kinds.add(move.kind)
        for move in position.legal_moves():
            after = position.play(move)
            assert outline(after) in reached or missing_ace(after), move
    assert kinds == set(MoveKind)


@pytest.mark.parametrize("blind", [False, True])
@pytest.mark.parametrize("rules", PROFILES.values(), ids=PROFILES)
def test_features_stay_inside_the_weights(rules, blind):
    """Compiled code checks no bounds."""
    scratch = [0] * features.SCRATCH
    for position in samples(rules):
        end = features.list_features(pack_state(position, blind=blind), 0, scratch)
        assert all(0 <= found < features.FEATURES for found in scratch[features.FOUND : end])


@pytest.mark.parametrize("rules", PROFILES.values(), ids=PROFILES)
def test_no_position_on_a_winning_line_is_deadlocked(rules):
    for skip in range(10):
        for position in positions_along(*won_game(rules, skip)):
            assert position.stock or not is_deadlocked(
                pack_state(position), 0, [0] * features.SCRATCH
            )


def test_a_card_on_its_only_ways_out_is_deadlocked():
    def ending(column):
        piles = ["AC 2H 3C 4H 5C 6H 7C 8H 9C TH", *["KS " * 13] * 3]
        return pack_state(board(column, foundations=piles))

    assert is_deadlocked(ending("JC KC | QH"), 0, [0] * features.SCRATCH)
    assert not is_deadlocked(ending("JC QH | KC"), 0, [0] * features.SCRATCH)
