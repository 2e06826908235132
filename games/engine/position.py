"""An immutable position: a move gives a new position, or a reason why not."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cache, reduce
from typing import TypeVar

from games.engine import legality
from games.engine.cards import DECK_SIZE, FRESH_DECK, KING, Cards, Column, Deck
from games.engine.deals import numbered_deck
from games.engine.moves import Move, MoveKind
from games.engine.rules import COLUMNS, STANDARD, Rules, rules_named

_FACE_DOWN_ROWS = (7, 6, 5, 4, 3, 2, 1)
_FACE_UP_ROW = 9
_SORTED_CODES = sorted(card.code for card in FRESH_DECK)

Item = TypeVar("Item")


def lay_out(deck: Sequence[Item]) -> tuple[list[list[Item]], tuple[Item, ...]]:
    """Deal the opening columns, each from its foot, and give what is left as the stock."""
    draw = reversed(deck)
    piles: list[list[Item]] = [[] for _ in range(COLUMNS)]
    for width in (*_FACE_DOWN_ROWS, _FACE_UP_ROW):
        for pile in reversed(piles[:width]):
            pile.append(next(draw))
    return piles, tuple(draw)


@dataclass(frozen=True, slots=True)
class Step:
    """What a move did: enough to take it back."""

    move: Move
    count: int
    turned: bool

    @property
    def reveals(self) -> bool:
        return self.turned or self.move.kind is MoveKind.DEAL


# There are only a few thousand different steps, so all games share them.
shared_step = cache(Step)


@dataclass(frozen=True, slots=True)
class Position:
    columns: tuple[Column, ...]
    stock: Cards = ()
    """The next card to be dealt comes first."""
    foundations: tuple[Cards, ...] = ((), (), (), ())
    sequences: tuple[Cards, ...] = ()
    rules: Rules = STANDARD

    @staticmethod
    def deal(number: int | str, rules: str | Rules = STANDARD.name) -> "Position":
        """The opening position of a numbered deal."""
        return Position.from_deck(numbered_deck(number), rules)

    @staticmethod
    def from_deck(deck: Deck, rules: str | Rules = STANDARD.name) -> "Position":
        if sorted(card.code for card in deck) != _SORTED_CODES:
            raise ValueError("A deck holds each of the 52 cards exactly twice.")
        piles, stock = lay_out(deck)
        columns = tuple(Column(tuple(pile[:-1]), tuple(pile[-1:])) for pile in piles)
        return Position(columns, stock, rules=rules_named(rules))

    @property
    def cards_home(self) -> int:
        return sum(map(len, self.foundations)) + KING * len(self.sequences)

    @property
    def is_won(self) -> bool:
        return self.cards_home == DECK_SIZE

    @property
    def face_down(self) -> int:
        """Cards face down in the columns; the stock is not counted."""
        return sum(len(column.down) for column in self.columns)

    @property
    def rows_left(self) -> int:
        return -(-len(self.stock) // COLUMNS)

    def legal_moves(self) -> list[Move]:
        return legality.legal_moves(self)

    def step(self, move: Move) -> Step:
        """What `move` would do here. Raises IllegalMove if it is not legal."""
        count = legality.cards_moved(self, move)
        source = self.columns[move.source]
        turned = move.kind is not MoveKind.DEAL and count == len(source.up) and bool(source.down)
        return shared_step(move, count, turned)

    def play(self, move: Move) -> "Position":
        """The position after `move`. Raises IllegalMove if it is not legal."""
        return self._after(move, legality.cards_moved(self, move))

    def play_all(self, moves: Iterable[Move]) -> "Position":
        return reduce(Position.play, moves, self)

    def advance(self, move: Move) -> tuple["Position", Step]:
        """`play` and `step` together, for the price of one check."""
        step = self.step(move)
        return self._after(move, step.count), step

    def _after(self, move: Move, count: int) -> "Position":
        columns, stock = list(self.columns), self.stock
        foundations, sequences = list(self.foundations), self.sequences
        if move.kind is MoveKind.DEAL:
            for index, card in enumerate(stock[:count]):
                columns[index] = columns[index].plus((card,))
            stock = stock[count:]
        else:
            cards = columns[move.source].up[-count:]
            columns[move.source] = columns[move.source].minus(count)
            if move.kind is MoveKind.COLUMN:
                columns[move.target] = columns[move.target].plus(cards)
            elif move.kind is MoveKind.FOUNDATION:
                foundations[move.target] += cards
            else:
                sequences += (cards,)
        return Position(tuple(columns), stock, tuple(foundations), sequences, self.rules)
