"""Write the file from which a browser plays the shipped puzzles. It holds no solution."""

import json
from collections.abc import Iterable
from pathlib import Path

from games.engine import Card
from games.puzzles.shipped import Shipped, shipped

BUNDLE = Path(__file__).parents[1] / "frontend/static/js/puzzles/puzzles.json"


def bundle_text() -> str:
    """js/puzzles/referees.js reads it."""
    rows = (json.dumps(_row(puzzle), separators=(",", ":")) for puzzle in shipped().values())
    return "[\n" + ",\n".join(rows) + "\n]\n"


def _row(puzzle: Shipped) -> list[object]:
    position = puzzle.starting_position()
    columns = position.columns
    return [
        puzzle.id,
        puzzle.goal,
        len(puzzle.solution.split()),
        round(puzzle.difficulty),
        len(position.stock),
        "".join(str(len(column.down)) for column in columns),
        _piles(column.up for column in columns),
        _piles(position.foundations),
        _piles(position.sequences),
        _piles(column.down[-1:] for column in columns) if puzzle.goal == "turn" else "",
    ]


def _piles(piles: Iterable[Iterable[Card]]) -> str:
    return " ".join("".join(card.code for card in pile) for pile in piles)


if __name__ == "__main__":
    BUNDLE.write_text(bundle_text(), encoding="utf-8")
    print(f"Wrote {len(shipped()):,} puzzles to {BUNDLE}.")
