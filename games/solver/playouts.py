"""Quick games to the end, over possible orders of the unseen cards."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

from games.engine import STANDARD, Card, Column, Move, Position, Rules, View, rules_named
from games.engine.cards import DECK_SIZE, FRESH_DECK
from games.engine.moves import DEAL
from games.solver.chances import chance_of
from games.solver.profiles import require_supported
from games.solver.unseen import imagine

PLAY_OUT_NODES = 100
_FURTHER_AT_THE_END = 3
_MOST_FACE_DOWN = 7


def play_outs(
    view: View,
    seeds: Iterable[int],
    rules: str | Rules = STANDARD.name,
    *,
    line: Sequence[Move] = (),
    until_rows_left: int = -1,
    nodes: int = PLAY_OUT_NODES,
) -> list[float]:
    """The result of a quick game for each seed. Use the same seeds to compare lines or views.

    Each begins with `line`, up to its first move that shows a card.
    """
    starts = (_follow(sample(view, seed, rules), line) for seed in seeds)
    return [play_out(start, until_rows_left, nodes) for start in starts]


def sample(view: View, seed: int, rules: str | Rules = STANDARD.name) -> Position:
    """A position that looks like the view, with each order of the unseen cards equally likely.

    A seed gives each hidden place its own order of preference among the cards. So two views of
    one game get nearly the same cards in the same places, even if one has seen more of them.
    """
    import numpy as np

    require_supported(rules)
    position = imagine(view, rules_named(rules))
    unseen = [*position.stock, *(card for column in position.columns for card in column.down)]
    left = {FRESH_DECK.index(card) for card in unseen}
    left |= {FRESH_DECK.index(card) + DECK_SIZE // 2 for card in unseen if unseen.count(card) > 1}
    places = DECK_SIZE + _MOST_FACE_DOWN * len(position.columns)
    preferences = np.random.default_rng(seed).random((places, DECK_SIZE))
    preferences[:, [index for index in range(DECK_SIZE) if index not in left]] = -1

    def draw(place: int) -> Card:
        index = int(preferences[place % places].argmax())
        preferences[:, index] = -1
        return FRESH_DECK[index]

    stock = tuple(map(draw, reversed(range(len(position.stock)))))
    columns = []
    for number, column in enumerate(position.columns):
        foot = DECK_SIZE + _MOST_FACE_DOWN * number
        columns.append(Column(tuple(map(draw, range(foot, foot + len(column.down)))), column.up))
    return replace(position, columns=tuple(columns), stock=stock)


def play_out(position: Position, until_rows_left: int = -1, nodes: int = PLAY_OUT_NODES) -> float:
    """1 for a win and 0 for a loss, or the winning chance once so few rows are left.

    It has the hints' judgement with a shorter look, and never sees a hidden card. It keeps to a
    plan until a card is shown, where the hints think again after every move.
    """
    from games.solver.planning import Effort, best_plan

    effort = Effort(nodes, nodes * _FURTHER_AT_THE_END)
    while not position.is_won:
        if position.rows_left <= until_rows_left:
            return chance_of(position)
        plan = best_plan(position, effort)
        if not (plan or position.stock):
            return 0.0
        position = _follow(position, [*plan, DEAL] if position.stock else plan)
    return 1.0


def _follow(position: Position, line: Sequence[Move]) -> Position:
    for move in line:
        position, step = position.advance(move)
        if step.reveals:
            break
    return position
