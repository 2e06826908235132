import hashlib
import io
import json
from collections import Counter

import pytest
from django.core.management import CommandError, call_command

from games.engine import Position
from games.puzzles.shipped import SOURCE, shipped
from games.solver.puzzles import LENGTHS, Goal
from tests.support.puzzles import a_shipped, fewest_moves, parsed
from tools.bundle_puzzles import BUNDLE, bundle_text

RELEASED = 1200, "1ec180902ea978b1"


def check(start, goal, solution):
    position = start
    for move in solution:
        assert not goal.is_met(start, position)
        assert goal.allows(position, move)
        position = position.play(move)
    assert goal.is_met(start, position)
    assert len(solution) in LENGTHS


def test_every_shipped_puzzle_is_solved_by_its_solution():
    for puzzle in shipped().values():
        check(puzzle.starting_position(), Goal(puzzle.goal), parsed(puzzle.solution))
    goals = Counter(puzzle.goal for puzzle in shipped().values())
    assert goals.total() >= 1000
    assert min(goals[goal] for goal in Goal) >= 200


@pytest.mark.parametrize("goal", Goal)
def test_the_engine_finds_nothing_shorter(goal):
    for puzzle in (a_shipped(goal, length, skip) for length in (3, 4) for skip in range(3)):
        length = len(puzzle.solution.split())
        assert fewest_moves(puzzle.starting_position(), goal, length) == length


def test_a_released_puzzle_never_changes():
    count, digest = RELEASED
    lines = SOURCE.read_bytes().splitlines()[:count]

    assert hashlib.sha256(b"".join(lines)).hexdigest()[:16] == digest, "Add new lines at the end."


def test_the_browsers_file_is_current_and_holds_no_move():
    text = BUNDLE.read_text(encoding="utf-8")

    assert text == bundle_text(), "Run `python -m tools.bundle_puzzles`."
    assert "-" not in text


def test_the_command_prints_puzzles_with_no_database():
    output = io.StringIO()
    call_command("puzzles", "--count", "2", "--from-deal", "#2,003", "--json", stdout=output)

    lines = [json.loads(line) for line in output.getvalue().splitlines()]
    assert len(lines) == 2
    for line in lines:
        start = Position.deal(line["deal"])
        for move in parsed(" ".join(line["prefix"])):
            start = start.play(move)
        check(start, Goal(line["goal"]), parsed(" ".join(line["solution"])))


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["--count", "0"], "from 1 to 100,000, not 0"),
        (["--from-deal", "twelve"], "not a deal number"),
        (["--from-deal", "9" * 20], "ran out"),
    ],
)
def test_bad_input_is_refused_with_its_cause(arguments, message):
    with pytest.raises(CommandError, match=message):
        call_command("puzzles", *arguments, stdout=io.StringIO())
