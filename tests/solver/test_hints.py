import random
import re
from functools import cache

import pytest

from games.engine import PROFILES, BadNotation, Move, Position, view_of
from games.solver import Hint, autoplay, hint, hints, planning, wording
from games.solver.ordering import first_subplan, is_reversible
from games.solver.profiles import missing_ace
from tests.engine.boards import FULL_RUN, board
from tests.solver.positions import (
    last_ace_trap,
    positions_along,
    random_game,
    with_unseen_shuffled,
    won_game,
)

every_profile = pytest.mark.parametrize("rules", PROFILES)


@cache
def hinted_games(rules):
    starts = [Position.deal(number, rules) for number in range(2001, 2011)]
    return [(start, autoplay(start)) for start in starts]


def moves(text):
    return tuple(map(Move.parse, text.split()))


@every_profile
def test_following_the_hints_never_repeats_a_position_or_loses_an_ace(rules):
    for start, playout in hinted_games(rules):
        positions = positions_along(start, playout.moves)
        end = positions[-1]
        assert len(set(positions)) == len(positions)
        assert (playout.won, playout.cards_home) == (end.is_won, end.cards_home)
        assert not end.stock
        assert not missing_ace(end)


@every_profile
def test_the_hints_win_some_of_ten_deals(rules):
    assert sum(playout.won for _, playout in hinted_games(rules)) >= 2


@every_profile
def test_a_hint_depends_on_neither_unseen_cards_nor_earlier_hints(rules):
    start, playout = hinted_games(rules)[0]
    chance = random.Random(3)
    steps = list(zip(positions_along(start, playout.moves), playout.moves, strict=False))
    for position, move in chance.sample(steps, 25):
        hints._best_subplan.cache_clear()
        assert hint(view_of(with_unseen_shuffled(position, chance)), rules).move == move


@every_profile
def test_every_hint_is_legal_and_names_only_cards_in_sight(rules):
    for position in random_game(2002, PROFILES[rules])[::3]:
        advice = hint(view_of(position), rules)
        assert advice.move is None or advice.move in position.legal_moves()
        in_sight = {card.label for column in position.columns for card in column.up}
        assert set(re.findall(r"\w+[♣♠♥♦]", advice.reason)) <= in_sight
        assert re.fullmatch(r"[A-Z][^.]{10,110}\.", advice.reason)


def test_hints_end_even_if_the_planner_goes_round_in_circles(monkeypatch):
    def dithering(position, deep):
        return tuple(move for move in position.legal_moves() if is_reversible(position, move))[:1]

    monkeypatch.setattr(hints, "_best_subplan", dithering)
    position = Position.deal(2003)
    seen = set()
    while move := hint(view_of(position)).move:
        assert position not in seen
        seen.add(position)
        position = position.play(move)
    assert not position.stock


def test_a_plan_that_goes_round_in_circles_gives_way_to_a_deeper_one(monkeypatch):
    position = board("7S 6H 5S", "6D", "2C | 9H", "TS")
    to_and_fro = {position: moves("t1-t2"), position.play(Move.parse("t1-t2")): moves("t2-t1")}
    monkeypatch.setattr(
        hints, "_best_subplan", lambda at, deep: moves("t3-t4") if deep else to_and_fro[at]
    )
    monkeypatch.setattr(planning, "shortest_plan", None)
    assert hints._hinted_subplan(position) == moves("t3-t4")


def test_the_last_ace_is_not_given_away():
    position, trap = last_ace_trap()
    playout = autoplay(position)
    assert playout.won
    assert playout.moves[0] != trap


def test_a_game_with_nothing_left_says_so():
    position, trap = last_ace_trap()
    assert hint(view_of(position.play(trap))) == Hint(None, wording.NOTHING_LEFT)


def test_a_won_game_has_no_hint():
    assert hint(view_of(positions_along(*won_game())[-1])) == Hint(None, "The game is won.")


@pytest.mark.parametrize(
    "change", [{"stock": 66}, {"stock": -1}, {"columns": []}, {"sequences": [["AS"] * 3]}]
)
def test_an_impossible_view_is_refused(change):
    with pytest.raises(BadNotation, match="view"):
        hint({**view_of(Position.deal(1)), **change})


def test_a_view_with_an_overfull_foundation_is_refused():
    view = view_of(Position.deal(1))
    with pytest.raises(BadNotation, match="more cards at home"):
        hint({**view, "foundations": [["AC"] * 14, [], [], []]})


def test_the_part_of_a_plan_that_turns_a_card_comes_first():
    position = board("AC", "2C | 5S 9H", "TS", "6H")
    assert first_subplan(position, moves("t1-f1 t2-t3 t2-t4")) == moves("t2-t3 t2-t4")


@pytest.mark.parametrize(
    ("columns", "subplan", "sentence"),
    [
        (["2C | 5S", "6H"], "t1-t2", "Move the 5♠ onto the 6♥ to turn a card."),
        (["5S 4H", "6H"], "t1-t2", "Move the run from the 5♠ onto the 6♥, which empties column 1."),
        (["9D KS"], "t1-t2", "Move the K♠ to empty column 2 to uncover the 9♦."),
        (["AC"], "t1-f1", "Send the A♣ home to start a foundation."),
        ([FULL_RUN], "t1-s", "Send the whole run from the K♠ home: that is 13 cards at once."),
        (["AC 5S", "6H"], "t1-t2 t1-f1", "Move the 5♠ onto the 6♥, so that the A♣ can go home."),
        (["6D 5S", "7S 6H"], "t1-t2", "Move the 5♠ onto the 6♥ to make a longer run."),
    ],
)
def test_the_reason_says_what_the_move_is_for(columns, subplan, sentence):
    assert wording.why(board(*columns), moves(subplan)) == sentence
