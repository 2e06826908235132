"""The puzzles that come with the site: lines that the `puzzles` command printed.

A line is never changed or removed, since its id is in links that players have shared.
"""

from functools import cache
from pathlib import Path
from typing import NamedTuple

import orjson

from games.engine import Move, Position

SOURCE = Path(__file__).with_name("shipped.jsonl")


class Shipped(NamedTuple):
    id: str
    deal: str
    prefix: str
    goal: str
    solution: str
    difficulty: float

    def starting_position(self) -> Position:
        return Position.deal(self.deal).play_all(map(Move.parse, self.prefix.split()))


@cache
def shipped() -> dict[str, Shipped]:
    with SOURCE.open("rb") as lines:
        return {puzzle.id: puzzle for puzzle in map(_read, lines)}


def _read(line: bytes) -> Shipped:
    fields = orjson.loads(line)
    return Shipped(**fields | {name: " ".join(fields[name]) for name in ("prefix", "solution")})
