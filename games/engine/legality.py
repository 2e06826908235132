"""Which moves a position allows, and why it refuses the rest. Face-down cards play no part."""

from typing import TYPE_CHECKING

from games.engine.card_words import any_of, label_of, the
from games.engine.cards import ACE, KING, Cards, Column
from games.engine.errors import IllegalMove
from games.engine.moves import DEAL, TO_COLUMN, TO_FOUNDATION, TO_SEQUENCE, Move, MoveKind
from games.engine.reasons import Phrase, Reason
from games.engine.rules import COLUMNS, FOUNDATIONS

if TYPE_CHECKING:
    from games.engine.position import Position

_STOCK_EMPTY = Phrase("stock_empty", "The stock is empty, and there is no redeal.")
_COLUMN_EMPTY = Phrase("column_empty", "Column %(column)s is empty.")
_ALREADY_THERE = Phrase("already_there", "%(card)s is already in column %(column)s.")
_FOUNDATION_COMPLETE = Phrase("foundation_complete", "That foundation is complete.")
_FOUNDATION_NEEDS = Phrase("foundation_needs", "That foundation needs %(need)s, not %(card)s.")
_SEQUENCES_FULL = Phrase("sequences_full", "All four sequence foundations are full.")
_RUN_TOO_SHORT = Phrase(
    "run_too_short",
    "A sequence foundation takes only a whole run from King to Ace. This run has "
    "%(length)s of the 13 cards.",
)
_ONLY_KINGS = Phrase("only_kings", "Only a King can fill an empty column.")
_NOTHING_ON_ACES = Phrase("nothing_on_aces", "Nothing can be built on an Ace.")
_RUN_LACKS = Phrase(
    "run_lacks", "%(top)s takes %(need)s, and the run from %(head)s to %(tail)s has none."
)
_KING_NEEDS_SPACE = Phrase("king_needs_space", "A King can move only to an empty column.")
_CARD_NEEDS = Phrase("card_needs", "%(card)s needs %(need)s.")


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
            raise IllegalMove(_STOCK_EMPTY())
        return min(COLUMNS, len(position.stock))
    run = position.columns[move.source].run
    if not run:
        raise IllegalMove(_COLUMN_EMPTY(column=move.source + 1))
    if move.kind is MoveKind.FOUNDATION:
        need = position.rules.need(move.target, position.foundations[move.target])
        if need is None:
            raise IllegalMove(_FOUNDATION_COMPLETE())
        if not need.is_met_by(run[-1]):
            raise IllegalMove(_FOUNDATION_NEEDS(need=str(need), card=the(run[-1])))
        return 1
    if move.kind is MoveKind.SEQUENCE:
        if len(position.sequences) == FOUNDATIONS:
            raise IllegalMove(_SEQUENCES_FULL())
        if len(run) < KING:
            raise IllegalMove(_RUN_TOO_SHORT(length=len(run)))
        return KING
    if move.source == move.target:
        raise IllegalMove(_ALREADY_THERE(card=the(run[-1]), column=move.source + 1))
    target = position.columns[move.target]
    count = target.takes_from(run)
    if not count:
        raise IllegalMove(_why_not_onto(target, run))
    return count


def _why_not_onto(target: Column, run: Cards) -> Reason:
    if not target.up:
        return _ONLY_KINGS()
    top, head = target.up[-1], run[0]
    if top.rank == ACE:
        return _NOTHING_ON_ACES()
    if len(run) > 1:
        wanted = any_of(top.colour.opposite, top.rank - 1)
        return _RUN_LACKS(top=the(top), need=wanted, head=label_of(head), tail=label_of(run[-1]))
    if head.rank == KING:
        return _KING_NEEDS_SPACE()
    return _CARD_NEEDS(card=the(head), need=any_of(head.colour.opposite, head.rank + 1))
