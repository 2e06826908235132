"""Keeping the leaderboards equal to the results.

Nothing is ever added to a total. Whatever happens to a player (a finish, a strike, a hold, a
ban), their standings are worked out afresh from their attempts, so no event can be counted twice
or missed.
"""

from collections.abc import Collection
from datetime import date
from functools import lru_cache
from typing import Any, NamedTuple

from django.db import transaction
from django.db.models import QuerySet

from games.accounts.models import User
from games.core.db.prepared import prepared
from games.core.db.queries import fetch_all, placeholders, write_rows
from games.core.realtime.hub import hub
from games.daily.days import periods_of
from games.daily.models import Attempt
from games.daily.tables import table_key, tables_of
from games.daily.tallies import TallyKey, move_standings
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
_SELECT = f"SELECT id, player_id, period, {', '.join(Figures._fields)} FROM daily_standing"
_DELETE = "DELETE FROM daily_standing WHERE id IN (VALUES {rows})"
_INSERT = f"""
    INSERT INTO daily_standing (player_id, period, {", ".join(Figures._fields)}) VALUES {{rows}}
"""


def points_for(cards_home: int) -> int:
    return cards_home + WIN_BONUS * (cards_home == DECK_SIZE)


def period_topic(key: str) -> str:
    return f"leaderboard:{key}"


def earned(player_id: int, only: Collection[str] | None = None) -> dict[str, Figures]:
    """What the player's standings should be, by the key of their table."""
    return {key: figures for (_, key), figures in _earned([player_id], only).items()}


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


def _earned(player_ids: Collection[int], only: Collection[str] | None = None) -> _Standings:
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
    """The keys of those that a result counts in, and whether each is the day's own."""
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


def _stored(player_ids: Collection[int], only: Collection[str] | None) -> list[tuple[Any, ...]]:
    query = f"{_SELECT} WHERE player_id IN {placeholders(player_ids)}"
    if only is not None:
        query += f" AND period IN {placeholders(only)}"
    return fetch_all(query, *player_ids, *(only or ()))


def stored(player_id: int, only: Collection[str] | None = None) -> dict[str, Figures]:
    return {key: Figures(*figures) for _, _, key, *figures in _stored([player_id], only)}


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
    after, old, stale = _earned(player_ids, only), {}, []
    for pk, player, key, *figures in _stored(player_ids, only):
        if (before := Figures(*figures)) == after.get((player, key)):
            del after[player, key]
        else:
            old[player, key] = before
            stale.append([pk])
    write_rows(_DELETE, stale)
    write_rows(_INSERT, [(*whose, *figures) for whose, figures in after.items()])
    move_standings(_tally_keys(old), _tally_keys(after))
    for key in {key for _, key in (*old, *after)}:
        hub.publish_on_commit(period_topic(key))


def _tally_keys(standings: _Standings) -> list[TallyKey]:
    return [TallyKey(key, each.score, each.moves) for (_, key), each in standings.items()]
