"""How far along a game is, from counts that anyone may know. It is shown, and never ranked by.

Cards home alone says little until late. benchmarks/race_progress.py fits and checks the weights.
"""

from typing import NamedTuple

from games.engine import Position
from games.engine.cards import DECK_SIZE
from games.play.progress import Progress

Counts = Progress | Position


class Weights(NamedTuple):
    """What turning a card and dealing a row are worth, in cards sent home."""

    turn: float
    row: float


FITTED = Weights(turn=6, row=1)
"""The best fit gives a row nothing. It gets a little, so that dealing one shows."""
HOME_ONLY = Weights(turn=0, row=0)


def share_done(now: Counts, start: Counts, weights: Weights = FITTED) -> float:
    """Return 0 at the game's own start, and 1 for a win."""
    whole = _left_to_do(start, weights)
    return round(1 - _left_to_do(now, weights) / whole, 3) if whole else 1.0


def _left_to_do(counts: Counts, weights: Weights) -> float:
    cards = DECK_SIZE - counts.cards_home
    return cards + weights.turn * counts.face_down + weights.row * counts.rows_left
