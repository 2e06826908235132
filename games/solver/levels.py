"""Five levels of play. Each choice depends on the view and a seed alone."""

import json
import math
import random
from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from games.engine import STANDARD, Move, MoveKind, Position, Rules, View, view_of
from games.engine.moves import DEAL
from games.engine.rules import COLUMNS
from games.solver.hints import hint
from games.solver.ordering import first_subplan
from games.solver.unseen import imagine


class Habits(NamedTuple):
    """How a level falls short of the hints, besides doing without their network.

    All but the first are chances, at each look.
    """

    positions: int
    """How far it looks ahead."""
    overlooks: float
    """That it misses the moves from a column."""
    grabs: float
    """That it sends a card home, or turns one, without looking ahead."""
    hurries: float
    """That it deals without tidying up, when it sees no card to turn."""


HABITS = {
    1: Habits(25, overlooks=0.15, grabs=0.45, hurries=0.2),
    2: Habits(55, overlooks=0.07, grabs=0.2, hurries=0.08),
    3: Habits(100, overlooks=0.04, grabs=0.08, hurries=0.04),
    4: Habits(200, overlooks=0.02, grabs=0.03, hurries=0.01),
}
STRONGEST = 5
"""It follows the hints."""
LEVELS = (*HABITS, STRONGEST)
_FURTHER_AT_THE_END = 3
_LAST_LOOK = 5_000

_SLOWNESS = {1: 3.2, 2: 2.3, 3: 1.75, 4: 1.35, 5: 1.0}
# In seconds, at the strongest level.
_FIRST_LOOK = 3.0
_HAND = 0.7
_THOUGHT = 0.85
_SPREAD = 0.35
_WIDEST = 2.0


class Choice(NamedTuple):
    move: Move | None
    """None is to resign."""
    pause_ms: int
    """Before it."""


class Step(NamedTuple):
    move: Move | None
    at_ms: int


@dataclass(frozen=True, slots=True)
class Played:
    """A whole game, which ends with a win or a resignation."""

    steps: tuple[Step, ...]
    won: bool
    cards_home: int
    score_moves: int
    """Up to the last card home, like `score_ms`."""
    score_ms: int


def choose(
    view: View, level: int, seed: int = 0, rules: str | Rules = STANDARD.name
) -> tuple[Choice, ...]:
    """What a level does before it looks again. Only the last move can show a new card."""
    if level not in LEVELS:
        raise ValueError(f"A level is from 1 to {STRONGEST}, not {level!r}.")
    position = imagine(view, rules)
    if position.is_won:
        return ()
    chance = random.Random(json.dumps([seed, level, view["columns"], view["stock"]]))
    line: Sequence[Move | None] = (
        [hint(view, rules).move] if level == STRONGEST else _line(position, HABITS[level], chance)
    )
    choices = []
    for move in line or [None]:
        choices.append(Choice(move, pause_ms(position, move, level, chance)))
        if move is None or position.step(move).reveals:
            break
        position = position.play(move)
    return tuple(choices)


def play_as(level: int, position: Position, seed: int = 0) -> Played:
    """The level is shown each view in turn, and never the position."""
    steps: list[Step] = []
    clock, score = round(1000 * _FIRST_LOOK * _SLOWNESS[level]), (0, 0)
    while not (position.is_won or (steps and steps[-1].move is None)):
        for move, pause_ms in choose(view_of(position), level, seed, position.rules):
            clock += pause_ms
            steps.append(Step(move, clock))
            if move is not None:
                position = position.play(move)
                score = (len(steps), clock) if move.goes_home else score
    return Played(tuple(steps), position.is_won, position.cards_home, *score)


def play_untimed(level: int, position: Position, chance: random.Random) -> Position:
    """Give the end of a fallible level's game. With no views or pauses, it takes half as long."""
    while not position.is_won and (line := _line(position, HABITS[level], chance)):
        for move in line:
            position, step = position.advance(move)
            if step.reveals:
                break
    return position


def _line(position: Position, habits: Habits, chance: random.Random) -> Sequence[Move]:
    """It turns a card, sends one home or deals. None of those can be undone, so no game loops."""
    from games.solver.planning import glance

    overlooked = {column for column in range(COLUMNS) if chance.random() < habits.overlooks}
    if chance.random() < habits.grabs and (obvious := _obvious(position, overlooked)):
        return [chance.choice(obvious)]
    positions = habits.positions * (1 if position.stock else _FURTHER_AT_THE_END)
    plan = glance(position, positions, overlooked)
    if not (plan or position.stock):
        # Nobody gives up without a good look.
        plan = glance(position, _LAST_LOOK)
    subplan = first_subplan(position, plan)
    if position.play_all(subplan).face_down < position.face_down:
        return subplan
    if not position.stock:
        return plan
    return [DEAL] if chance.random() < habits.hurries else [*plan, DEAL]


def _obvious(position: Position, overlooked: set[int]) -> list[Move]:
    seen = [move for move in position.legal_moves() if move.source not in overlooked]
    home = [move for move in seen if move.goes_home]
    return home or [move for move in seen if position.step(move).turned]


def pause_ms(position: Position, move: Move | None, level: int, chance: random.Random) -> int:
    """How long a person would take. Thought grows with the logarithm of the number of choices."""
    choices = math.log2(2 + len(position.legal_moves()))
    mood = min(max(chance.lognormvariate(0, _SPREAD), 1 / _WIDEST), _WIDEST)
    seconds = _HAND + _THOUGHT * choices * _weight(position, move) * mood
    return round(1000 * seconds * _SLOWNESS[level])


def _weight(position: Position, move: Move | None) -> float:
    """How hard this kind of move is to decide on."""
    if move is None:
        return 6
    if move.kind is MoveKind.DEAL:
        return 2
    # With no card left to come, there is less to weigh.
    unknown = 1.4 if position.stock else 0.7
    if move.goes_home:
        return 0.3 * unknown
    return unknown * (0.6 if position.step(move).turned else 1)
