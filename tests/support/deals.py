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
