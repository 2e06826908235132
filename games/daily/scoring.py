"""Keeping the leaderboards equal to the results.

Nothing is ever added to a total. Whatever happens to a player (a finish, a strike, a hold, a
ban), their standings are worked out afresh from their attempts, so no event can be counted twice
or missed.
"""

from collections import Counter
from collections.abc import Collection, Iterable, Mapping
from datetime import date
from functools import lru_cache
from typing import Any, NamedTuple

from django.db import connection, transaction
from django.db.models import QuerySet

from games.accounts.models import User
from games.core.db.prepared import prepared
from games.core.db.queries import fetch_all, placeholders, write_rows
from games.core.realtime.hub import hub
from games.daily.days import periods_of
from games.daily.models import Attempt
from games.daily.tables import table_key, tables_of
from games.engine.cards import DECK_SIZE
from games.play.kinds import Among, own_table

WIN_BONUS = 50
_OF_A_GAME = ("cards_home", "score_moves", "score_ms", "by_program", "held")


class Figures(NamedTuple):
    """The columns of a Standing."""

    score: int = 0
    days: int = 0
    wins: int = 0
    moves: int = 0
    ms: int = 0
    game_id: str = ""
    by_program: bool = False
    held: bool = False


_NOTHING = Figures()
_Standings = dict[tuple[int, str], Figures]
"""By player and table."""
_SELECT = f"SELECT player_id, period, {', '.join(Figures._fields)} FROM daily_standing"
_DELETE = """
    DELETE FROM daily_standing WHERE (player_id, period) IN (SELECT * FROM (VALUES {rows}) AS old)
"""
_INSERT = f"""
    INSERT INTO daily_standing (player_id, period, {", ".join(Figures._fields)}) VALUES {{rows}}
"""


class TallyKey(NamedTuple):
    """Standings are counted by these, so that a rank or a chart need not read every row."""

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


def points_for(cards_home: int) -> int:
    return cards_home + WIN_BONUS * (cards_home == DECK_SIZE)


def period_topic(key: str) -> str:
    return f"leaderboard:{key}"


@prepared
def _results(player_ids: list[int]) -> QuerySet[Attempt, Any]:
    return Attempt.objects.filter(
        player__in=player_ids,
        player__is_active=True,
        as_guest=False,
        game__struck=False,
        game__second_look=False,
        game__finished_at__isnull=False,
    ).values_list("player", "challenge", "game", *(f"game__{field}" for field in _OF_A_GAME))


def earned(player_ids: Collection[int], only: Collection[str] | None = None) -> _Standings:
    """Work out what the players' standings should be, in all tables or `only` in some."""
    figures: _Standings = {}
    for player, day, game_id, cards_home, moves, ms, by_program, held in _results(list(player_ids)):
        won = int(cards_home == DECK_SIZE)
        result = Figures(cards_home, 1, won, moves, ms, game_id, by_program, held)
        for key, is_the_days in _tables_for(day, by_program, held):
            if only is None or key in only:
                total = figures.get((player, key), _NOTHING)
                figures[player, key] = result if is_the_days else _with_day(total, result)
    return figures


@lru_cache(maxsize=4096)
def _tables_for(day: date, by_program: bool, held: bool) -> list[tuple[str, bool]]:
    """Give the keys of those that a result counts in, and whether each is the day's own."""
    return [
        (table_key(period.key, among), period.kind == "day")
        for among in ([Among.ALL] if held else [Among.ALL, own_table(by_program)])
        for period in periods_of(day)
    ]


def _with_day(total: Figures, day: Figures) -> Figures:
    return Figures(
        total.score + points_for(day.score),
        total.days + 1,
        total.wins + day.wins,
        by_program=total.by_program or day.by_program,
        held=total.held or day.held,
    )


def stored(player_ids: Collection[int], only: Collection[str] | None = None) -> _Standings:
    query = f"{_SELECT} WHERE player_id IN {placeholders(player_ids)}"
    if only is not None:
        query += f" AND period IN {placeholders(only)}"
    rows = fetch_all(query, *player_ids, *(only or ()))
    return {(player, key): Figures(*figures) for player, key, *figures in rows}


def recount(player_id: int) -> None:
    recount_all([player_id])


@transaction.atomic(savepoint=False)
def recount_all(player_ids: Collection[int], days: Collection[date] | None = None) -> None:
    """With `days`, only in the tables that those days are part of."""
    User.objects.lock(*player_ids)
    only = None
    if days is not None:
        periods = {period for day in days for period in periods_of(day)}
        only = [table.key for period in periods for table in tables_of(period)]
    due, shown = earned(player_ids, only), stored(player_ids, only)
    old = {whose: figures for whose, figures in shown.items() if due.get(whose) != figures}
    new = {whose: figures for whose, figures in due.items() if shown.get(whose) != figures}
    write_rows(_DELETE, list(old))
    write_rows(_INSERT, [(*whose, *figures) for whose, figures in new.items()])
    move_standings(_tally_keys(old), _tally_keys(new))
    for key in {key for _, key in old | new}:
        hub.publish_on_commit(period_topic(key))


def _tally_keys(standings: _Standings) -> list[TallyKey]:
    return [TallyKey(key, each.score, each.moves) for (_, key), each in standings.items()]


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
