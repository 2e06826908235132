"""Each period has three tables: the people's, the programs' and everyone's.

Places in them come from the tallies, so that no query reads a table whole.
"""

from collections.abc import Collection, Sequence
from typing import Any, NamedTuple

from games.contests.ranking import place_from_counts
from games.core.db.queries import fetch_all, placeholders
from games.daily.days import Period
from games.daily.models import Attempt
from games.play.kinds import Among, own_table
from games.play.models import Game
from games.play.modes import Criterion, Place


class Table(NamedTuple):
    period: Period
    among: Among

    @property
    def key(self) -> str:
        return table_key(self.period.key, self.among)

    @property
    def places_guests(self) -> bool:
        """Whether a guest is told where their result would stand in it."""
        return self.period.kind == "day" and self.among != Among.PROGRAMS


def table_key(period_key: str, among: Among) -> str:
    """Rows are stored under a key such as `2026-05:people`. Everyone's is the period's own."""
    return period_key if among == Among.ALL else f"{period_key}:{among}"


def table_of(game: Game) -> str:
    """Give the key of the table that gives an attempt its place."""
    return table_key(game.contest, own_table(game.by_program))


def tables_of(period: Period) -> list[Table]:
    return [Table(period, among) for among in Among]


ORDER: Sequence[Criterion] = ("cards", "moves", "time")


class Entry(NamedTuple):
    """A standing as a table shows it. A tuple costs a fraction of what a model does."""

    id: int
    player_id: int
    score: int
    days: int
    wins: int
    moves: int
    ms: int
    game_id: str
    by_program: bool
    held: bool
    name: str
    kind: str
    place: Place | None = None
    """It is never `final` here: only its day knows whether it is sealed."""

    @property
    def rank_key(self) -> tuple[int, int, int]:
        return -self.score, self.moves, self.ms


STORED = Entry._fields[:-3]


class Page(NamedTuple):
    """Some rows of a table, counted from the first whose score is `below` a limit."""

    key: str
    offset: int
    limit: int
    below: int = 2**31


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
    COALESCE(({_SCORES}), 0),
        ({_SCORES} AND score > mine.score), ({_MOVES} AND moves < mine.moves),
        {_TIMES.format("ms < mine.ms")},
        ({_SCORES} AND score = mine.score), ({_MOVES} AND moves = mine.moves),
        {_TIMES.format("ms = mine.ms")}
"""
_ENTRIES = f"""
    SELECT {", ".join(f"mine.{column}" for column in STORED)}, username, kind, {{}}
    FROM daily_standing mine JOIN accounts_user account ON account.id = mine.player_id
"""
_PAGE = f"""{_ENTRIES.format(", ".join(["NULL"] * 7))} WHERE mine.id IN (
    SELECT id FROM daily_standing WHERE period = %s AND score < %s
    ORDER BY score DESC, moves, ms, id LIMIT %s OFFSET %s
)"""
_PLACED = _ENTRIES.format(_COUNTS)
_IMAGINED = f"""SELECT {_COUNTS} FROM (
    SELECT CAST(%s AS text) AS period, CAST(%s AS bigint) AS score,
        CAST(%s AS bigint) AS moves, CAST(%s AS bigint) AS ms
) mine"""


def read_entries(
    keys: Collection[str], player_ids: Collection[int], page: Page | None = None
) -> list[Entry]:
    """In one query, read those players' entries with their places, and a page's without."""
    parts, values = [], list[Any]()
    if player_ids and keys:
        whose = f"player_id IN {placeholders(player_ids)} AND period IN {placeholders(keys)}"
        parts.append(f"{_PLACED} WHERE {whose}")
        values += [*player_ids, *keys]
    if page and page.limit:
        parts.append(_PAGE)
        values += [page.key, page.below, page.limit, page.offset]
    rows = fetch_all(" UNION ALL ".join(parts), *values) if parts else []
    return [Entry._make((*row[:-7], _place(*row[-7:]))) for row in rows]


def _place(of: int | None, *found: int | None) -> Place | None:
    if of is None:
        return None
    counts = [int(count or 0) for count in found]
    return place_from_counts(ORDER, counts[:3], [each or counts[3] for each in counts[3:]], int(of))


def would_place(attempt: Attempt) -> Place | None:
    """Where a guest's result would stand in its day's table. None for any other attempt."""
    game = attempt.game
    if not attempt.as_guest or not game.is_finished or not game.counts or game.second_look:
        return None
    [row] = fetch_all(_IMAGINED, table_of(game), game.cards_home, game.score_moves, game.score_ms)
    of, *counts = (int(count or 0) for count in row)
    level = counts[3:] if game.score_moves else [counts[3]] * 3
    return place_from_counts(
        ORDER, counts[:3], [count + 1 for count in level], of + 1, game.is_sealed
    )
