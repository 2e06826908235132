"""A standing's place in its table, from the tallies, so that no query reads a table whole."""

from collections.abc import Sequence

from django.db import connection

from games.contests.ranking import place_from_counts
from games.daily.models import Standing
from games.play.modes import Criterion, Place

ORDER: Sequence[Criterion] = ("cards", "moves", "time")

_SCORES = "SELECT SUM(players) FROM daily_tally WHERE period = mine.period"
_MOVES = (
    "SELECT SUM(players) FROM daily_movestally WHERE period = mine.period AND score = mine.score"
)
# With no moves, a standing is on points or on no cards, where only the score parts players.
_TIMES = """SELECT COUNT(*) FROM daily_standing WHERE mine.moves > 0
    AND period = mine.period AND score = mine.score AND moves = mine.moves"""
# Plain SQL: the ORM takes longer to write seven subqueries than the database takes to run them.
_COUNTS = f"""
    SELECT id, ({_SCORES}),
        ({_SCORES} AND score > mine.score), ({_MOVES} AND moves < mine.moves),
        ({_TIMES} AND ms < mine.ms),
        ({_SCORES} AND score = mine.score), ({_MOVES} AND moves = mine.moves),
        ({_TIMES} AND ms = mine.ms)
    FROM daily_standing mine WHERE id IN
"""


def places_by_id(standing_ids: Sequence[int]) -> dict[int, Place]:
    """None is `final`: only its day knows whether it is sealed."""
    if not standing_ids:
        return {}
    with connection.cursor() as cursor:
        cursor.execute(f"{_COUNTS} ({', '.join(['%s'] * len(standing_ids))})", standing_ids)
        rows = [[int(count or 0) for count in row] for row in cursor.fetchall()]
    return {
        pk: place_from_counts(ORDER, counts[:3], [each or counts[3] for each in counts[3:]], of)
        for pk, of, *counts in rows
    }


def place_of(standing: Standing) -> Place | None:
    """None if it has just been recounted."""
    return places_by_id([standing.pk]).get(standing.pk)
