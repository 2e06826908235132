"""A position with the way back to its start."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import NamedTuple

from games.engine.cards import KING, Column
from games.engine.errors import IllegalMove
from games.engine.moves import Move, MoveKind
from games.engine.position import Position, Step, shared_step
from games.engine.reasons import Phrase

_NOTHING_TO_UNDO = Phrase("nothing_to_undo", "There is no move to undo.")


class _Trail(NamedTuple):
    step: Step
    earlier: "_Trail | None"


@dataclass(frozen=True, slots=True, eq=False, repr=False)
class History:
    """Keeps steps, not positions, so that a long game costs little memory and no more time."""

    position: Position
    _trail: _Trail | None = None

    @staticmethod
    def of_legal(start: Position, moves: Iterable[Move]) -> "History":
        """What playing them would give, several times sooner, as it checks nothing.

        Only for moves that have been checked already, such as those of a stored game.
        """
        downs = [list(column.down) for column in start.columns]
        ups = [list(column.up) for column in start.columns]
        foundations, sequences = list(start.foundations), start.sequences
        stock, trail = start.stock, None
        deal, to_column, to_foundation = MoveKind.DEAL, MoveKind.COLUMN, MoveKind.FOUNDATION
        for move in moves:
            kind, source, turned = move.kind, ups[move.source], False
            if kind is deal:
                count = min(len(ups), len(stock))
                for up, card in zip(ups, stock, strict=False):
                    up.append(card)
                stock = stock[count:]
            else:
                if kind is to_column:
                    target = ups[move.target]
                    count = (target[-1].rank if target else KING + 1) - source[-1].rank
                    target += source[-count:]
                elif kind is to_foundation:
                    count = 1
                    foundations[move.target] += (source[-1],)
                else:
                    count = KING
                    sequences += (tuple(source[-count:]),)
                del source[-count:]
                if not source and downs[move.source]:
                    source.append(downs[move.source].pop())
                    turned = True
            trail = _Trail(shared_step(move, count, turned), trail)
        columns = tuple(Column(tuple(down), tuple(up)) for down, up in zip(downs, ups, strict=True))
        return History(Position(columns, stock, tuple(foundations), sequences, start.rules), trail)

    @property
    def last_step(self) -> Step | None:
        return None if self._trail is None else self._trail.step

    def play(self, move: Move) -> "History":
        position, step = self.position.advance(move)
        return History(position, _Trail(step, self._trail))

    def undo(self) -> "History":
        if self._trail is None:
            raise IllegalMove(_NOTHING_TO_UNDO())
        return History(_before(self.position, self._trail.step), self._trail.earlier)


def _before(position: Position, step: Step) -> Position:
    move, count = step.move, step.count
    columns, stock = list(position.columns), position.stock
    foundations, sequences = list(position.foundations), position.sequences
    if move.kind is MoveKind.DEAL:
        stock = tuple(column.up[-1] for column in columns[:count]) + stock
        columns[:count] = [column.minus(1) for column in columns[:count]]
    else:
        if move.kind is MoveKind.COLUMN:
            cards = columns[move.target].up[-count:]
            columns[move.target] = columns[move.target].minus(count)
        elif move.kind is MoveKind.FOUNDATION:
            cards = foundations[move.target][-1:]
            foundations[move.target] = foundations[move.target][:-1]
        else:
            cards, sequences = sequences[-1], sequences[:-1]
        source = columns[move.source]
        columns[move.source] = (
            Column(source.down + source.up, cards) if step.turned else source.plus(cards)
        )
    return Position(tuple(columns), stock, tuple(foundations), sequences, position.rules)
