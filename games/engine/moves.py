"""Moves, and their notation: `deal`, `t3-t7`, `t10-f2`, `t4-s`."""

import re
import unicodedata
from dataclasses import dataclass
from enum import Enum

from games.engine.errors import BadNotation, quoted
from games.engine.reasons import Phrase
from games.engine.rules import COLUMNS, FOUNDATIONS

_DASH = re.compile(r"\s*[-\u2010-\u2015\u2212]+\s*")

_NOT_A_MOVE = Phrase(
    "not_a_move",
    "%(text)s is not a move. Write deal, or a column (t1 to t10), a dash and a target (t1 "
    "to t10, f1 to f4, or s), as in t3-t7.",
)


class MoveKind(Enum):
    DEAL = "deal"
    COLUMN = "column"
    FOUNDATION = "foundation"
    SEQUENCE = "sequence"

    # Enum's own is written in Python, and every move that is played is hashed.
    __hash__ = object.__hash__


_HOMEWARD = (MoveKind.FOUNDATION, MoveKind.SEQUENCE)


@dataclass(frozen=True, slots=True, repr=False)
class Move:
    """Piles count from 0 here, and from 1 in notation. The position fixes how many cards move."""

    kind: MoveKind
    source: int = 0
    target: int = 0

    def __post_init__(self) -> None:
        targets = {MoveKind.COLUMN: COLUMNS, MoveKind.FOUNDATION: FOUNDATIONS}.get(self.kind, 1)
        if not (0 <= self.source < COLUMNS and 0 <= self.target < targets):
            raise BadNotation(f"No {self.kind.value} move joins {self.source} and {self.target}.")

    @staticmethod
    def parse(text: str) -> "Move":
        """Read a move, whatever its letter case, spacing or kind of dash."""
        move = _BY_NOTATION.get(text) or _BY_NOTATION.get(
            _DASH.sub("-", unicodedata.normalize("NFKC", text).strip().lower())
        )
        if move is None:
            raise BadNotation(_NOT_A_MOVE(text=quoted(text)))
        return move

    @property
    def goes_home(self) -> bool:
        return self.kind in _HOMEWARD

    def __str__(self) -> str:
        if self.kind is MoveKind.COLUMN:
            return f"t{self.source + 1}-t{self.target + 1}"
        if self.kind is MoveKind.FOUNDATION:
            return f"t{self.source + 1}-f{self.target + 1}"
        return "deal" if self.kind is MoveKind.DEAL else f"t{self.source + 1}-s"

    def __repr__(self) -> str:
        return f"Move.parse({str(self)!r})"


Line = tuple[Move, ...]

DEAL = Move(MoveKind.DEAL)
TO_COLUMN = tuple(
    tuple(Move(MoveKind.COLUMN, source, target) for target in range(COLUMNS))
    for source in range(COLUMNS)
)
TO_FOUNDATION = tuple(
    tuple(Move(MoveKind.FOUNDATION, source, target) for target in range(FOUNDATIONS))
    for source in range(COLUMNS)
)
TO_SEQUENCE = tuple(Move(MoveKind.SEQUENCE, source) for source in range(COLUMNS))

_BY_NOTATION = {
    str(move): move for row in ((DEAL,), *TO_COLUMN, *TO_FOUNDATION, TO_SEQUENCE) for move in row
}
