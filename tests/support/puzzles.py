"""Shipped puzzles to test with, and a search too plain to be wrong."""

from itertools import islice

from games.engine import Move, MoveKind
from games.puzzles.shipped import shipped
from games.solver.puzzles import Goal


def a_shipped(goal, length=3, skip=0):
    alike = (
        each
        for each in shipped().values()
        if (each.goal, len(each.solution.split())) == (goal, length)
    )
    return next(islice(alike, skip, None))


def lines_of(puzzle, length):
    """Every line of moves that the puzzle allows, with whether it meets the goal."""
    goal, start = Goal(puzzle.goal), puzzle.starting_position()

    def onward(position, line):
        if len(line) == length:
            yield line, goal.is_met(start, position)
            return
        for move in position.legal_moves():
            if goal.allows(position, move):
                yield from onward(position.play(move), [*line, str(move)])

    return onward(start, [])


def wrong_line(puzzle):
    return next(line for line, met in lines_of(puzzle, len(puzzle.solution.split())) if not met)


def fewest_moves(start, goal, most):
    """By the engine alone, with any move but dealing. None if it takes more than `most`."""
    seen = level = {start}
    for count in range(1, most + 1):
        level = {
            position.play(move)
            for position in level
            for move in position.legal_moves()
            if move.kind is not MoveKind.DEAL
        } - seen
        if any(Goal(goal).is_met(start, position) for position in level):
            return count
        seen = seen | level
    return None


def parsed(text):
    return list(map(Move.parse, text.split()))
