"""Simulated games and the solver's counts for them, which are slow and so are kept on disk."""

import json
import random
from collections.abc import Iterator
from functools import reduce
from pathlib import Path
from typing import NamedTuple

from benchmarks.fair_play.paces import as_a_script
from benchmarks.fair_play.players import HINTS, PLAYERS, Line
from games.engine import Move, Position
from games.fair_play.turns import turns_of
from games.fair_play.weighing import Counts, count
from games.play.sprints import sprint_prefix

CACHE = Path(".fair_play_cache")
"""Delete it after changing a player, the hints or what is counted."""
FULL, SPRINT = "full games", "sprints"


class Played(NamedTuple):
    deal: int
    start: Position
    line: Line
    counts: Counts

    @property
    def won(self) -> bool:
        return reduce(Position.play, self.line, self.start).is_won


Games = dict[str, dict[str, list[Played]]]
"""By format, and then by player."""


def games_on(deals: range) -> Games:
    """Every player plays each deal, and the sprint that the site would cut from it."""
    games: Games = {each: {name: [] for name in PLAYERS} for each in (FULL, SPRINT)}
    for deal in deals:
        for format_name, name, played in _games_of(deal):
            if played.line:
                games[format_name][name].append(played)
    return games


def _games_of(deal: int) -> Iterator[tuple[str, str, Played]]:
    start = Position.deal(deal)
    full = {name: _play(deal, FULL, name, start) for name in PLAYERS}
    yield from ((FULL, name, played) for name, played in full.items())
    if full[HINTS].won and (prefix := sprint_prefix(full[HINTS].line)):
        start = reduce(Position.play, prefix, start)
        yield from ((SPRINT, name, _play(deal, SPRINT, name, start)) for name in PLAYERS)


def _play(deal: int, format_name: str, name: str, start: Position) -> Played:
    path = CACHE / f"{deal} {format_name} {name}.json"
    if not path.exists():
        line = PLAYERS[name](start, deal)
        counts = count(turns_of(start, 0, as_a_script(line, 1)), random.Random(path.name))
        CACHE.mkdir(exist_ok=True)
        path.write_text(json.dumps([list(map(str, line)), counts]))
    moves, numbers = json.loads(path.read_text())
    return Played(deal, start, list(map(Move.parse, moves)), Counts(*numbers))
