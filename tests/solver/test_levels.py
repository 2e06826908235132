import random
import statistics
from dataclasses import replace
from functools import cache
from itertools import islice, pairwise

import pytest

from games.engine import Column, Move, Position, view_of
from games.solver import LEVELS, autoplay, choose, levels, play_as
from games.solver.levels import Habits


@cache
def played(level, number):
    return play_as(level, Position.deal(number), seed=number)


def looks(level, position, seed=0):
    """Each position at which the level looks afresh, and what it then does."""
    while choices := choose(view_of(position), level, seed, position.rules):
        yield position, choices
        if choices[-1].move is None:
            return
        for choice in choices:
            position = position.play(choice.move)


def rearranged(position, chance):
    unseen = [card for column in position.columns for card in column.down] + [*position.stock]
    chance.shuffle(unseen)
    cards = iter(unseen)
    columns = [Column(tuple(islice(cards, len(each.down))), each.up) for each in position.columns]
    return replace(position, columns=tuple(columns), stock=tuple(cards))


def up_to_a_new_card(position, steps):
    for count, step in enumerate(steps, 1):
        if step.move is None or position.step(step.move).reveals:
            return steps[:count]
        position = position.play(step.move)
    return steps


@pytest.mark.parametrize("level", LEVELS)
def test_rearranging_unseen_cards_changes_no_choice_and_no_pause(level):
    chance, parted = random.Random(level), 0
    stride = 40 if level == 5 else 6
    for position, _ in islice(looks(level, Position.deal(3)), 0, None, stride):
        real, other = (
            play_as(level, each).steps for each in (position, rearranged(position, chance))
        )
        known = up_to_a_new_card(position, real)
        assert other[: len(known)] == known
        parted += other != real
    assert parted, "once the cards are seen, they do matter"


@pytest.mark.parametrize("rules", ["standard-1", "classic-1"])
@pytest.mark.parametrize("level", LEVELS[:-1])
def test_every_game_is_legal_and_ends_in_a_win_or_a_resignation(level, rules):
    for number in range(1, 6):
        position = Position.deal(number, rules)
        game, score = play_as(level, position, number), (0, 0)
        for count, (move, at_ms) in enumerate(game.steps[: None if game.won else -1], 1):
            position = position.play(move)
            score = (count, at_ms) if move.goes_home else score
        assert (game.won, game.cards_home) == (position.is_won, position.cards_home)
        assert (game.score_moves, game.score_ms) == score
        assert all(earlier.at_ms < later.at_ms for earlier, later in pairwise(game.steps))
        if not game.won:
            assert game.steps[-1].move is None
            assert not position.stock
            assert autoplay(position).cards_home == position.cards_home, "it gave up too soon"


def test_the_strongest_level_is_the_hints():
    moves = [step.move for step in played(5, 1).steps if step.move]
    assert moves == list(autoplay(Position.deal(1)).moves)


def test_a_seed_fixes_the_game():
    again, other = (play_as(2, Position.deal(1), seed) for seed in (1, 2))
    assert again == played(2, 1)
    assert [step.move for step in other.steps] != [step.move for step in again.steps]


def test_higher_levels_send_more_home():
    means = [
        statistics.mean(played(level, n).cards_home for n in range(1, 21)) for level in (1, 2, 4)
    ]
    assert means == sorted(means)
    assert means[2] > 2 * means[0]


def choices_with(monkeypatch, **slips):
    """What it does in some positions of a game, and what it would do without the slip."""
    careful = Habits(200, overlooks=0, grabs=0, hurries=0)
    positions = [position for position, _ in looks(4, Position.deal(2)) if position.stock]
    monkeypatch.setattr(levels, "HABITS", {1: careful._replace(**slips), 2: careful})
    for position in positions:
        yield position, *([move for move, _ in choose(view_of(position), n)] for n in (1, 2))


def test_grabbing_sends_home_whatever_can_go(monkeypatch):
    wiser = 0
    for position, grabbed, careful in choices_with(monkeypatch, grabs=1):
        if any(move.goes_home for move in position.legal_moves()):
            assert grabbed[0].goes_home
            wiser += not careful[0].goes_home
    assert wiser


def test_hurrying_deals_where_care_would_tidy_up_first(monkeypatch):
    differing = [each[1:] for each in choices_with(monkeypatch, hurries=1) if each[1] != each[2]]
    assert differing
    for hurried, careful in differing:
        assert hurried == careful[-1:] == [Move.parse("deal")]


def test_overlooking_every_column_leaves_only_the_stock(monkeypatch):
    found = list(choices_with(monkeypatch, overlooks=1))
    assert all(blind == [Move.parse("deal")] for _, blind, _ in found)
    assert any(blind != careful for _, blind, careful in found)


def test_hard_choices_and_low_levels_take_longer():
    def pause(position, move, level=3):
        return levels.pause_ms(position, move, level, random.Random(0))

    seen = [position for position, _ in looks(4, Position.deal(2)) if position.stock]
    seen.sort(key=lambda position: len(position.legal_moves()))
    deal = Move.parse("deal")
    assert pause(seen[0], deal) < pause(seen[-1], deal)
    position, home = next((p, m) for p in seen for m in p.legal_moves() if m.goes_home)
    assert 2 * pause(position, home) < pause(position, deal)
    by_level = [pause(position, home, level) for level in LEVELS]
    assert by_level == sorted(set(by_level), reverse=True)
    assert by_level[-1] > 700


def test_a_whole_game_fits_a_race_and_takes_a_persons_time():
    wins = [game for n in range(1, 21) for game in (played(2, n), played(4, n)) if game.won]
    assert wins
    assert all(7 < game.score_ms / 60_000 < 22 for game in wins)


@pytest.mark.parametrize("level", [0, 6, "3"])
def test_there_are_only_five_levels(level):
    with pytest.raises(ValueError, match="from 1 to 5"):
        choose(view_of(Position.deal(1)), level)
