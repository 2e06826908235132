"""A standing's place in its table, from the tallies, so that no query reads a table whole."""

from collections.abc import Sequence

from django.db import connection

from games.contests.ranking import place_from_counts
from games.daily.models import Attempt
from games.daily.tables import table_of
from games.play.modes import Criterion, Place

ORDER: Sequence[Criterion] = ("cards", "moves", "time")

_SCORES = "SELECT SUM(players) FROM daily_tally WHERE period = mine.period"
_MOVES = (
    "SELECT SUM(players) FROM daily_movestally WHERE period = mine.period AND score = mine.score"
)
# With no moves, a standing is on points or on no cards, where only the score parts players.
# Inside the subquery, that condition would lead SQLite to read every row on the score.
_TIMES = """CASE WHEN mine.moves > 0 THEN (SELECT COUNT(*) FROM daily_standing
    WHERE period = mine.period AND score = mine.score AND moves = mine.moves AND {}) END"""
# Plain SQL: the ORM takes longer to write seven subqueries than the database takes to run them.
_COUNTS = f"""
    ({_SCORES}),
        ({_SCORES} AND score > mine.score), ({_MOVES} AND moves < mine.moves),
        {_TIMES.format("ms < mine.ms")},
        ({_SCORES} AND score = mine.score), ({_MOVES} AND moves = mine.moves),
        {_TIMES.format("ms = mine.ms")}
"""
_STORED = f"SELECT id, {_COUNTS} FROM daily_standing mine WHERE id IN"
_IMAGINED = f"""SELECT {_COUNTS} FROM (
    SELECT CAST(%s AS text) AS period, CAST(%s AS bigint) AS score,
        CAST(%s AS bigint) AS moves, CAST(%s AS bigint) AS ms
) mine"""


def places_by_id(standing_ids: Sequence[int]) -> dict[int, Place]:
    """None is `final`: only its day knows whether it is sealed."""
    if not standing_ids:
        return {}
    with connection.cursor() as cursor:
        cursor.execute(f"{_STORED} ({', '.join(['%s'] * len(standing_ids))})", standing_ids)
        rows = [[int(count or 0) for count in row] for row in cursor.fetchall()]
    return {
        pk: place_from_counts(ORDER, counts[:3], [each or counts[3] for each in counts[3:]], of)
        for pk, of, *counts in rows
    }


def would_place(attempt: Attempt) -> Place | None:
    """Where a guest's result would stand in its day's table. None for any other attempt."""
    game = attempt.game
    if not attempt.as_guest or not game.is_finished or not game.counts or game.second_look:
        return None
    with connection.cursor() as cursor:
        cursor.execute(
            _IMAGINED, [table_of(game), game.cards_home, game.score_moves, game.score_ms]
        )
        of, *counts = (int(count or 0) for count in cursor.fetchone())
    level = counts[3:] if game.score_moves else [counts[3]] * 3
    return place_from_counts(
        ORDER, counts[:3], [count + 1 for count in level], of + 1, game.is_sealed
    )
