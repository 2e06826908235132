"""Counts of standings, so that a rank or a chart need not read every row."""

from collections import Counter
from collections.abc import Iterable, Mapping
from typing import NamedTuple

from django.db import connection


class Place(NamedTuple):
    """As much of a standing as the counts go by."""

    period: str
    score: int
    moves: int


class _Counts(NamedTuple):
    table: str
    width: int
    """How many fields of a Place it counts by."""
    least_moves: int

    @property
    def columns(self) -> str:
        return ", ".join(Place._fields[: self.width])


# A standing with no moves is on points or on no cards, where moves separate nobody.
_COUNTS = (_Counts("daily_tally", 2, 0), _Counts("daily_movestally", 3, 1))

_ADD = """
    INSERT INTO {table} ({columns}, players) VALUES ({values}%s)
    ON CONFLICT ({columns}) DO UPDATE SET players = {table}.players + excluded.players
"""
# One statement sees one moment, so a finish during an audit cannot look like a fault.
_DRIFT = """
    SELECT {columns}, SUM(players) FROM (
        SELECT {columns}, COUNT(*) AS players FROM daily_standing
        WHERE period = %(key)s AND moves >= %(least)s GROUP BY {columns}
        UNION ALL SELECT {columns}, -players FROM {table} WHERE period = %(key)s
    ) AS counts GROUP BY {columns} HAVING SUM(players) <> 0
"""

_Changes = Mapping[tuple[str | int, ...], int]


def move_standings(old: Iterable[Place], new: Iterable[Place]) -> None:
    changes = [*((place, -1) for place in old), *((place, 1) for place in new)]
    for counts in _COUNTS:
        sums: Counter[tuple[str | int, ...]] = Counter()
        for place, change in changes:
            if place.moves >= counts.least_moves:
                sums[place[: counts.width]] += change
        _add(counts, sums)


def counts_are_right(key: str) -> bool:
    return not any(_drift(counts, key) for counts in _COUNTS)


def mend_counts(key: str) -> None:
    """By adding the difference, so that finishes can go on meanwhile."""
    for counts in _COUNTS:
        _add(counts, _drift(counts, key))


def _add(counts: _Counts, changes: _Changes) -> None:
    """In one order for everyone, so that two finishes cannot deadlock."""
    statement = _ADD.format(
        table=counts.table, columns=counts.columns, values="%s, " * counts.width
    )
    if rows := [(*place, change) for place, change in sorted(changes.items()) if change]:
        with connection.cursor() as cursor:
            cursor.executemany(statement, rows)


def _drift(counts: _Counts, key: str) -> _Changes:
    statement = _DRIFT.format(table=counts.table, columns=counts.columns)
    with connection.cursor() as cursor:
        cursor.execute(statement, {"key": key, "least": counts.least_moves})
        return {tuple(place): int(missing) for *place, missing in cursor.fetchall()}
