import math
from dataclasses import replace
from functools import partial

import pytest

from games import solver
from games.engine import Column, IllegalMove, Move, Position
from games.engine.cards import parse_cards
from games.engine.moves import DEAL
from games.solver import autoplay, judgements
from games.solver.judging.reasons import explain
from tests.coach.known_games import (
    HASTY_DEAL,
    HASTY_MOVES,
    UNLUCKY_DEAL,
    UNLUCKY_MOVES,
    UNLUCKY_ROW,
    position_after,
)

judge = partial(solver.judge, seconds=math.inf)  # the same on a machine of any speed
FIRST_JUDGED = 63
BEFORE_THE_BLUNDER = position_after(HASTY_DEAL, HASTY_MOVES[:-1])


def line(text):
    return tuple(map(Move.parse, text.split()))


WITH_A_DETOUR = BEFORE_THE_BLUNDER.play_all(line("t2-t3 t2-t3 t2-t4"))
"""Another card can be turned here."""
THERE, BACK = line("t3-t10 t10-t3")


@pytest.fixture(scope="module")
def hasty():
    """From just before a row that was due to a deal that throws the game away."""
    start = position_after(HASTY_DEAL, HASTY_MOVES[:FIRST_JUDGED])
    return judge(start, line(" ".join(HASTY_MOVES[FIRST_JUDGED:])))


def test_a_hasty_deal_is_named_with_its_reason_and_a_better_line(hasty):
    mistake = hasty.mistakes[-1]
    assert (mistake.index, mistake.played) == (len(HASTY_MOVES) - 1 - FIRST_JUDGED, DEAL)
    assert 0.2 < mistake.cost == hasty.costs[mistake.index] <= 1
    assert mistake.kind == "early_deal"
    assert mistake.reason.code in ("dealt_before_turn", "deal_not_yet")
    assert mistake.better == mistake.line[0]
    assert BEFORE_THE_BLUNDER.play_all(mistake.line).face_down < BEFORE_THE_BLUNDER.face_down


def test_an_unlucky_row_is_luck():
    judged = judge(position_after(UNLUCKY_DEAL, UNLUCKY_MOVES[:UNLUCKY_ROW]), [DEAL])
    assert judged.chances[1] < judged.chances[0] - 0.1
    assert judged.costs[0] < 0.05
    assert judged.mistakes == ()


def test_only_a_move_that_shows_a_card_brings_luck(hasty):
    position = position_after(HASTY_DEAL, HASTY_MOVES[:FIRST_JUDGED])
    for index, move in enumerate(line(" ".join(HASTY_MOVES[FIRST_JUDGED:]))):
        position, step = position.advance(move)
        luck = hasty.chances[index + 1] - hasty.chances[index] + hasty.costs[index]
        assert step.reveals or luck == pytest.approx(0)


def test_following_the_hints_costs_nothing_even_with_detours():
    moves = autoplay(WITH_A_DETOUR).moves
    judged = judge(WITH_A_DETOUR, [*[THERE, BACK] * 50, *moves])
    assert (judged.mistakes, judged.play) == ((), 0)


def test_the_blame_falls_on_the_blunder_and_not_on_a_harmless_move_before_it():
    judged = judge(WITH_A_DETOUR, [THERE, BACK, THERE, DEAL])
    assert [mistake.index for mistake in judged.mistakes] == [3]


def test_cards_that_the_player_never_saw_change_nothing():
    start = BEFORE_THE_BLUNDER
    hidden = [card for column in start.columns for card in column.down]
    columns = [Column(tuple(hidden.pop() for _ in old.down), old.up) for old in start.columns]
    rearranged = replace(start, columns=tuple(columns))
    assert rearranged != start
    assert judge(rearranged, [DEAL]) == judge(start, [DEAL])


def test_the_chart_comes_first_and_one_that_runs_out_of_time_is_never_done():
    found = list(judgements(BEFORE_THE_BLUNDER, [DEAL], seconds=0))
    assert len(found[0].chances) == 2
    assert not any(each.done or each.progress == 1 for each in found)


def test_a_game_with_no_moves_and_one_with_an_illegal_move():
    start = Position.deal(1)
    empty = judge(start, [])
    assert (len(empty.chances), empty.luck, empty.play, empty.mistakes) == (1, 0, 0, ())
    with pytest.raises(IllegalMove):
        judge(start, line("t1-s"))


FAR_OFF = "#7C 6H 5C 4H 3C 2H AC"


@pytest.mark.parametrize(
    ("columns", "played", "better", "kind", "reason"),
    [
        ("#5H/6S/2C", "deal", "t1-t2", "early_deal", "a card could still be turned in 1 move."),
        ("5H/6S", "deal", "t1-t2 deal", "early_deal", "column could still be emptied in 1 move."),
        ("9C 2H AC", "deal", "t1-f1 t1-f1 deal", "early_deal", "to deal: Send the A♣ home"),
        ("9C 5H/6S", "deal", "t1-t2 deal", "early_deal", "to deal: Move the 5♥ onto the 6♠"),
        ("#5H/6S/9C 5D", "t3-t2 deal", "t1-t2", "missed_chance", "be turned in 1 move."),
        ("9C AC/9S 2H/#AS", "t1-f1 t2-f1", "t3-t2", "missed_chance", "be turned in 1 move."),
        ("9C AC/2H", "t1-f1 deal", "deal", "early_home", "You sent the A♣ home too soon"),
        ("9C AC/9S AC", "t1-f1", "t2-f1 deal", "early_home", "and the A♣ in column 2 had more"),
        ("9C KH/9S KC", "t1-t3 deal", "t2-t3 deal", "filled_column", "column with the K♥"),
        ("9C 5H/6S/9S 5D", "t3-t2", "t1-t2 deal", "covered_card", "the 5♦ on the 6♠, and the 5♥"),
        ("9C 5H/6S", "t1-t2 deal", "deal", "weaker_line", "It was time to deal"),
        ("9C 5H/6S/9S 2C/3D", "t3-t4", "t1-t2 deal", "weaker_line", "move: Move the 5♥ onto"),
        (FAR_OFF, "deal", "t1-f1 " * 7, "early_deal", "on the way to turning a card in column 1"),
    ],
)
def test_a_reason_says_what_the_better_line_does(columns, played, better, kind, reason):
    """Columns are set apart by a slash, and # is a card face down."""
    piles = [*columns.split("/"), *[""] * 10][:10]
    drawn = (Column(parse_cards("QS") * p.count("#"), parse_cards(p.strip("#"))) for p in piles)
    position = Position(tuple(drawn), stock=parse_cards("JD") * 7)
    found_kind, found = explain(position, line(played), line(better))
    assert (found_kind, reason in found) == (kind, True), found
