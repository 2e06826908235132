import random
from collections import Counter

import pytest

from games.engine import PROFILES, BadNotation, Move, Position, view_of
from games.solver import winning_chance
from games.solver.chances import chance_of, play_out
from games.solver.unseen import sample
from tests.solver.positions import (
    last_ace_trap,
    positions_along,
    random_game,
    with_unseen_shuffled,
    won_game,
)


def hidden(position):
    return [*position.stock, *(card for column in position.columns for card in column.down)]


@pytest.mark.parametrize("rules", PROFILES.values(), ids=PROFILES)
def test_rearranging_unseen_cards_never_changes_the_chance(rules):
    shuffler = random.Random(1)
    for position in positions_along(*won_game(rules))[::9]:
        chance = winning_chance(view_of(position), rules)
        assert 0 <= chance <= 1
        assert chance == chance_of(position) == chance_of(with_unseen_shuffled(position, shuffler))


def test_a_win_in_sight_is_certain_and_a_lost_ace_is_hopeless():
    position, trap = last_ace_trap()
    assert winning_chance(view_of(position)) == 1
    assert winning_chance(view_of(position.play(trap))) == 0
    assert winning_chance(view_of(positions_along(*won_game())[-1])) == 1


def test_dealing_every_row_at_once_throws_the_game_away():
    positions = positions_along(Position.deal(2001), [Move.parse("deal")] * 7)
    assert winning_chance(view_of(positions[0])) > 0.3
    assert winning_chance(view_of(positions[-1])) < 0.05


def test_an_impossible_view_is_refused():
    with pytest.raises(BadNotation, match="view"):
        winning_chance({**view_of(Position.deal(1)), "stock": 66})


def test_a_sample_looks_like_the_view_and_holds_the_unseen_cards():
    for seed, position in enumerate(random_game(2002, PROFILES["standard-1"])[::5]):
        world = sample(view_of(position), seed)
        assert view_of(world) == view_of(position)
        assert Counter(hidden(world)) == Counter(hidden(position))


def test_samples_favour_no_card():
    start = Position.deal(2001)
    dealt = Counter(sample(view_of(start), seed).stock[0].colour for seed in range(400))
    for colour, count in Counter(card.colour for card in hidden(start)).items():
        assert dealt[colour] / 400 == pytest.approx(count / 95, abs=0.07)


def test_a_seed_gives_two_views_of_a_game_nearly_the_same_cards():
    start = Position.deal(1)
    turned = start.play(Move.parse("t5-t6"))
    for seed in range(5):
        stocks = (sample(view_of(position), seed).stock for position in (start, turned))
        assert sum(one == other for one, other in zip(*stocks, strict=True)) >= 55


def test_play_outs_repeat_and_stop_at_their_horizon():
    starts = [sample(view_of(Position.deal(2001)), seed) for seed in range(12)]
    results = list(map(play_out, starts))
    assert set(results) == {0, 1}
    assert list(map(play_out, starts[9:])) == results[9:]
    dealt = starts[3].play(Move.parse("deal"))
    assert play_out(dealt, until_rows_left=6) == winning_chance(view_of(dealt))
