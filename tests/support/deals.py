"""Deals with known winning lines, so that tests need not wait for the solver."""

import json
from pathlib import Path

from games.engine import Move

_LINES = json.loads(Path(__file__).with_name("winning_lines.json").read_text())
SECRET_WINS = {seed: line.split() for seed, line in _LINES["secret"].items()}
NUMBERED_WINS = {number: line.split() for number, line in _LINES["numbered"].items()}


def stock_deal(index=0, grade="easy"):
    """Puts one of four proved deals in the pool. Its `solution.split()` wins it."""
    from games.play.pool import add_secret

    seed, line = list(SECRET_WINS.items())[index]
    return add_secret(seed, [Move.parse(move) for move in line], grade)


def stock_sprint():
    """Puts a sprint in the pool, cut from a game that the hints won."""
    from games.play.pool import add_secret
    from games.play.sprints import sprint_prefix

    [(seed, line)] = _LINES["hints"].items()
    moves = [Move.parse(move) for move in line.split()]
    return add_secret(seed, moves, "easy", sprint_prefix(moves))


def sprint_line(deal):
    """The moves that win a sprint from its start."""
    return deal.solution.removeprefix(deal.prefix).split()
