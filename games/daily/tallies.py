"""Counts of standings, so that a rank or a chart need not read every row."""

from collections import Counter
from collections.abc import Iterable, Mapping
from typing import NamedTuple

from django.db import connection

from games.core.db.queries import write_rows


class TallyKey(NamedTuple):
    """As much of a standing as the counts go by."""

    period: str
    score: int
    moves: int


class _Counts(NamedTuple):
    table: str
    width: int
    """How many fields of a TallyKey it counts by."""
    least_moves: int

    @property
    def columns(self) -> str:
        return ", ".join(TallyKey._fields[: self.width])


# A standing with no moves is on points or on no cards, where moves separate nobody.
_COUNTS = (_Counts("daily_tally", 2, 0), _Counts("daily_movestally", 3, 1))

_ADD = """
    INSERT INTO {table} ({columns}, players) VALUES {{rows}}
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


def move_standings(old: Iterable[TallyKey], new: Iterable[TallyKey]) -> None:
    changes = [*((key, -1) for key in old), *((key, 1) for key in new)]
    for counts in _COUNTS:
        sums: Counter[tuple[str | int, ...]] = Counter()
        for key, change in changes:
            if key.moves >= counts.least_moves:
                sums[key[: counts.width]] += change
        _add(counts, sums)


def counts_are_right(period: str) -> bool:
    return not any(_drift(counts, period) for counts in _COUNTS)


def mend_counts(period: str) -> None:
    """By adding the difference, so that finishes can go on meanwhile."""
    for counts in _COUNTS:
        _add(counts, _drift(counts, period))


def _add(counts: _Counts, changes: _Changes) -> None:
    """In one order for everyone, so that two finishes cannot deadlock."""
    rows = [(*key, change) for key, change in sorted(changes.items()) if change]
    write_rows(_ADD.format(table=counts.table, columns=counts.columns), rows)


def _drift(counts: _Counts, period: str) -> _Changes:
    statement = _DRIFT.format(table=counts.table, columns=counts.columns)
    with connection.cursor() as cursor:
        cursor.execute(statement, {"key": period, "least": counts.least_moves})
        return {tuple(key): int(missing) for *key, missing in cursor.fetchall()}
