"""Which moves a position allows, and why it refuses the rest. Face-down cards play no part."""

from typing import TYPE_CHECKING

from games.engine.cards import ACE, KING, Card, Cards
from games.engine.column import Column
from games.engine.errors import IllegalMove
from games.engine.moves import DEAL, TO_COLUMN, TO_FOUNDATION, TO_SEQUENCE, Move, MoveKind
from games.engine.rules import COLUMNS, FOUNDATIONS, Need

if TYPE_CHECKING:
    from games.engine.position import Position


def legal_moves(position: "Position") -> list[Move]:
    moves = [DEAL] if position.stock else []
    columns = position.columns
    needs = [position.rules.need(index, pile) for index, pile in enumerate(position.foundations)]
    for source, column in enumerate(columns):
        if not column.up:
            continue
        run = column.run
        for target, other in enumerate(columns):
            if target != source and other.takes_from(run):
                moves.append(TO_COLUMN[source][target])
        for target, need in enumerate(needs):
            if need is not None and need.is_met_by(run[-1]):
                moves.append(TO_FOUNDATION[source][target])
        if len(run) == KING and len(position.sequences) < FOUNDATIONS:
            moves.append(TO_SEQUENCE[source])
    return moves


def cards_moved(position: "Position", move: Move) -> int:
    """How many cards `move` carries. Raises IllegalMove, with the reason, if it is not legal."""
    if move.kind is MoveKind.DEAL:
        if not position.stock:
            raise IllegalMove("The stock is empty, and there is no redeal.")
        return min(COLUMNS, len(position.stock))
    run = position.columns[move.source].run
    if not run:
        raise IllegalMove(f"Column {move.source + 1} is empty.")
    if move.kind is MoveKind.FOUNDATION:
        _check_foundation(position, run[-1], move.target)
        return 1
    if move.kind is MoveKind.SEQUENCE:
        _check_sequence(position, run)
        return KING
    if move.source == move.target:
        raise IllegalMove(f"The {run[-1].label} is already in column {move.source + 1}.")
    target = position.columns[move.target]
    count = target.takes_from(run)
    if not count:
        raise IllegalMove(_why_not_onto(target, run))
    return count


def _check_foundation(position: "Position", card: Card, index: int) -> None:
    need = position.rules.need(index, position.foundations[index])
    if need is None:
        raise IllegalMove("That foundation is complete.")
    if not need.is_met_by(card):
        raise IllegalMove(f"That foundation needs {need}, not the {card.label}.")


def _check_sequence(position: "Position", run: Cards) -> None:
    if len(position.sequences) == FOUNDATIONS:
        raise IllegalMove("All four sequence foundations are full.")
    if len(run) < KING:
        raise IllegalMove(
            "A sequence foundation takes only a whole run from King to Ace. "
            f"This run has {len(run)} of the 13 cards."
        )


def _why_not_onto(target: Column, run: Cards) -> str:
    if not target.up:
        return "Only a King can fill an empty column."
    top, head = target.up[-1], run[0]
    if top.rank == ACE:
        return "Nothing can be built on an Ace."
    if len(run) > 1:
        wanted = Need(top.rank - 1, top.colour.opposite)
        return (
            f"The {top.label} takes {wanted}, and the run from {head.label} "
            f"to {run[-1].label} has none."
        )
    if head.rank == KING:
        return "A King can move only to an empty column."
    return f"The {head.label} needs {Need(head.rank + 1, head.colour.opposite)}."
