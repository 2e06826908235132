import random
from functools import reduce
from itertools import islice

import pytest

from games.engine import CLASSIC, STANDARD, Move, MoveKind, Position
from games.solver.puzzles import Goal, mine, missed_in, task_in
from games.solver.puzzles.proving import shortest_lines
from games.solver.puzzles.tableau import pack, successors
from tests.engine.boards import board
from tests.solver.positions import random_game, with_unseen_shuffled
from tests.support.puzzles import a_shipped, fewest_moves

# Column 1's 5♥ needs the 6♠, which lies under a 9♦, which needs the 10♣, under a Queen.
BURIED = ("2C | 5H", "6S 9D", "TC QH", "KS", "3D 3S", "7C 8C", "JS JC", "4S 4C")


def moves(text):
    return tuple(map(Move.parse, text.split()))


@pytest.mark.parametrize("rules", [STANDARD, CLASSIC])
def test_the_search_has_the_engines_moves(rules):
    def unordered(state):
        return tuple(sorted(state[:10])), tuple(sorted(state[10][:4])), state[10][4]

    games = (position for deal in range(1, 6) for position in random_game(deal, rules))
    ends = (a_shipped("run", skip=skip) for skip in range(5))
    with_runs = (
        reduce(Position.play, moves(end.solution)[:-1], end.starting_position()) for end in ends
    )
    for position in (*games, *with_runs):
        state = pack(position)
        legal = [move for move in position.legal_moves() if move.kind is not MoveKind.DEAL]
        found = list(successors(state, position.rules))
        for move, after, turned in found:
            assert (after, turned) == (pack(position.play(move)), position.step(move).turned)
        assert {unordered(after) for _, after, _ in found} | {unordered(state)} == {
            unordered(pack(position.play(move))) for move in legal
        } | {unordered(state)}


def test_a_buried_card_makes_a_puzzle():
    task = task_in(board(*BURIED), Goal.TURN)

    assert task.solution == moves("t3-t4 t2-t3 t1-t2")


@pytest.mark.parametrize(
    "columns",
    [
        ("2C | 5H", "6S 9D", "TC", *BURIED[3:]),
        ("9C | 4H 3S 2H AC", *BURIED[4:], "9S", "9H"),
        ("9C | 5H", "6S 3S", "2H", "AC", "7C 8C", "JS JC", "QS QH", "9S TH", "7S 7D"),
        ("2C | 5H 9D QH", "6S", "TC", *BURIED[3:]),
    ],
    ids=["two moves", "sends one column up", "mostly sends cards up", "takes one column apart"],
)
def test_what_is_short_or_only_long_is_no_puzzle(columns):
    position = board(*columns)

    assert list(shortest_lines(position, Goal.TURN, 8))
    assert task_in(position, Goal.TURN) is None


def test_a_puzzle_is_left_out_if_turning_a_card_would_do_as_well():
    puzzle = ("5H", "9C | 6S 9D", "2S | TC QH", "2D | KS", "3C | 3D 3S", "3H | 7C 8C")

    assert task_in(board(*puzzle), Goal.EMPTY).solution == moves("t3-t4 t2-t3 t1-t2")
    assert task_in(board(*puzzle, "6C | AH"), Goal.EMPTY) is None


def test_mined_puzzles_are_shortest_and_need_no_hidden_card():
    found = list(islice(mine(range(1, 100)), 6))

    assert {puzzle.task.goal for puzzle in found} == set(Goal)
    for puzzle in found:
        task = puzzle.task
        start = reduce(Position.play, puzzle.prefix, Position.deal(puzzle.deal))
        shuffled = with_unseen_shuffled(start, random.Random(1))
        assert task.goal.is_met(shuffled, reduce(Position.play, task.solution, shuffled))
        assert fewest_moves(start, task.goal, min(len(task.solution) - 1, 4)) is None


def test_a_chance_is_missed_by_dealing_stopping_or_spoiling_it():
    start = board(*BURIED, "7D", "QD", stock="2H 2D")

    for line in ("deal", "", "t10-t4 deal"):
        assert [(played, task.goal) for played, task in missed_in(start, moves(line))][:1] == [
            (0, Goal.TURN)
        ]
    taken = missed_in(start, moves("t3-t4 t2-t3 t1-t2"))
    assert [played for played, _ in taken if played < 3] == []
