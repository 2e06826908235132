"""Whether the columns were arranged for a row that had not been dealt yet.

Where the player's arrangement differs from a plain plan's, both are dealt the true cards, and then
other shuffles of the hidden ones. To a player who cannot see them, weak or strong, the true cards
are just one more shuffle, and land in order on the player's columns no more than the rest do.
"""

import math
import random
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import islice

from games.engine import Column, Move, Position
from games.engine.moves import DEAL
from games.fair_play.turns import Turn

_PLAN_POSITIONS = 400
_SHUFFLES = 15
_SPREAD = math.sqrt(_SHUFFLES * (_SHUFFLES + 2) / 3)
"""The standard deviation of shuffles beaten less shuffles lost to. Ties only make it less."""


def luck_of_rows(turns: Sequence[Turn], chance: random.Random) -> list[float]:
    """A score for each row that can be compared. By chance, its mean is 0 and its spread 1."""
    scores = (_luck(known, played, chance) for known, played in _before_each_row(turns))
    return [score for score in scores if score is not None]


def _before_each_row(turns: Sequence[Turn]) -> Iterator[tuple[Position, Position]]:
    """The position when a card was last revealed, and the one that the row was dealt onto."""
    known, rows_seen = None, set()
    for turn in turns:
        known = known or turn.position
        if turn.move == DEAL and turn.position.rows_left not in rows_seen:
            rows_seen.add(turn.position.rows_left)
            yield known, turn.position
        if turn.step.reveals:
            known = None


def plain_plan(position: Position) -> list[Move]:
    """What a player who looks less far than the hints would do, up to the next row."""
    from games.solver.planning import glance

    return [*glance(position, _PLAN_POSITIONS), DEAL]


def _luck(known: Position, played: Position, chance: random.Random) -> float | None:
    plan = plain_plan(known)

    def advantage(world: Position) -> int:
        players = _with_hidden_cards_of(world, played).play(DEAL)
        return _landed_in_order(players) - _landed_in_order(world.play_all(plan))

    if _hidden(known) != _hidden(played) or known.play_all(plan) == played.play(DEAL):
        return None
    true = advantage(known)
    others = [advantage(_reshuffled(known, chance)) for _ in range(_SHUFFLES)]
    if all(other == true for other in others):
        return None
    return sum((true > other) - (true < other) for other in others) / _SPREAD


def _landed_in_order(position: Position) -> int:
    return sum(len(column.run) > 1 for column in position.columns)


def _hidden(position: Position) -> list[object]:
    return [position.stock, *(column.down for column in position.columns)]


def _reshuffled(position: Position, chance: random.Random) -> Position:
    cards = [*position.stock, *(card for column in position.columns for card in column.down)]
    chance.shuffle(cards)
    draw = iter(cards)
    columns = [Column(tuple(islice(draw, len(each.down))), each.up) for each in position.columns]
    return replace(position, columns=tuple(columns), stock=tuple(draw))


def _with_hidden_cards_of(world: Position, position: Position) -> Position:
    pairs = zip(world.columns, position.columns, strict=True)
    columns = tuple(Column(hidden.down, shown.up) for hidden, shown in pairs)
    return replace(position, columns=columns, stock=world.stock)
