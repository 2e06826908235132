"""The queries of the action log. Only `submit` writes to it."""

from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from typing import Any

from django.conf import settings
from django.db import IntegrityError, connection, transaction
from django.db.models import QuerySet
from django.utils.module_loading import import_string

from games.core.db.queries import fetch_all, fetch_one, placeholders, write_rows
from games.core.realtime.hub import hub
from games.play.access import games_by_id
from games.play.models import Game
from games.play.modes import mode_named
from games.play.state import MOVE, PLAYING, UNDO, Entry, GameState
from games.play.terms import from_ms

Row = tuple[str | int, ...]

PROGRESS_COLUMNS = ("moves", "cards_home", "face_down", "rows_left")
_COLUMNS = ("game_id", *Entry._fields, *PROGRESS_COLUMNS)
# Plain SQL: the ORM would cost more than all the rest of a move.
_INSERT = f"INSERT INTO play_action ({', '.join(_COLUMNS)}) VALUES {{rows}}"
_SELECT = f"SELECT {', '.join(Entry._fields)} FROM play_action WHERE game_id = %s"
_RESULT = ("status", "finished_at", "cards_home", "moves", "elapsed_ms", "score_moves", "score_ms")
_STORE_RESULTS = f"""
    UPDATE play_game SET used_undo = used_undo OR result.column2,
        {", ".join(f"{field} = result.column{at}" for at, field in enumerate(_RESULT, 3))}
    FROM (VALUES {{rows}}) AS result WHERE id = result.column1
"""


def game_topic(game_id: str) -> str:
    """Its notices carry the newest `seq`, or None if the game's terms changed."""
    return f"game:{game_id}"


def entries(game_id: str, after: int = 0) -> list[Entry]:
    with connection.cursor() as cursor:
        cursor.execute(f"{_SELECT} AND seq > %s ORDER BY seq", [game_id, after])
        return [Entry(*row) for row in cursor.fetchall()]


def packed(value: str, game_id: str) -> str:
    """SQL for a value from each action of a game, in order, as one text with spaces between.

    Rows cost more than what is in them: SQLite lets other threads run after each.
    """
    join = "group_concat" if connection.vendor == "sqlite" else "string_agg"
    actions = f"SELECT {value} AS item FROM play_action WHERE game_id = {game_id} ORDER BY seq"
    return f"(SELECT {join}(CAST(item AS text), ' ') FROM ({actions}) AS items)"


def times_of(game_ids: Collection[str]) -> dict[str, list[int]]:
    """When each action arrived."""
    times = packed("at_ms", "game.id")
    query = f"SELECT id, {times} FROM play_game game WHERE id IN {placeholders(game_ids)}"
    return {pk: list(map(int, (text or "").split())) for pk, text in fetch_all(query, *game_ids)}


def rows_of(game_id: str) -> list[Row]:
    """As `row_of` made them."""
    with connection.cursor() as cursor:
        query = f"SELECT {', '.join(_COLUMNS)} FROM play_action WHERE game_id = %s ORDER BY seq"
        cursor.execute(query, [game_id])
        return list(cursor.fetchall())


def entry_at(game_id: str, seq: int) -> Entry | None:
    row = fetch_one(f"{_SELECT} AND seq = %s", game_id, seq)
    return None if row is None else Entry(*row)


def moves_over_time(game_id: str) -> Iterator[list[str]]:
    """The moves that stood at the start and after each action: one list, changed in place."""
    moves: list[str] = []
    yield moves
    for entry in entries(game_id):
        if entry.kind == MOVE:
            moves.append(entry.move)
        elif entry.kind == UNDO:
            moves.pop()
        yield moves


def standing_moves(game_id: str) -> list[str]:
    """From the game's start to where it stands, with undone moves left out."""
    *_, moves = moves_over_time(game_id)
    return moves


def row_of(game_id: str, state: GameState) -> Row:
    position = state.position
    progress = (state.moves, position.cards_home, position.face_down, position.rows_left)
    return (game_id, *state.last, *progress)


def insert(rows: Sequence[Row]) -> None:
    """Raises IntegrityError if any `seq` is taken. Up to ROWS_AT_ONCE are one statement."""
    write_rows(_INSERT, rows)


def result_of(state: GameState) -> dict[str, Any]:
    """The fields of a Game that a finished log fixes."""
    return {
        "status": state.status,
        "finished_at": from_ms(state.last.at_ms),
        "cards_home": state.position.cards_home,
        "moves": state.moves,
        "elapsed_ms": state.last.elapsed_ms,
        "score_moves": state.score.moves,
        "score_ms": state.score.elapsed_ms,
    }


def mark_as_programs(games: QuerySet[Game]) -> None:
    """Those that are still in play. A result never changes tables."""
    games.filter(finished_at=None).update(by_program=True)


def lock_contests(game_ids: Collection[str]) -> None:
    """Call it before games of one contest end, as their contest comes first in the lock order."""
    # On SQLite a transaction already has the whole database to itself.
    if connection.features.has_select_for_update and (games := games_by_id(list(game_ids))):
        mode_named(games[0].mode).lock_for(games)


def append(states: Mapping[str, Sequence[GameState]], by_program: bool = False) -> None:
    """For each game, commit the actions that led to its states, and with the last any result."""
    ended = {pk: led[-1] for pk, led in states.items() if led[-1].status != PLAYING}
    rows = [row_of(pk, state) for pk, led in states.items() for state in led]
    with transaction.atomic():
        # A game's row is locked before its next `seq` is taken, as when many are closed at once.
        if by_program:
            mark_as_programs(Game.objects.filter(pk__in=states))
        write_rows(_STORE_RESULTS, [_result_row(*each) for each in ended.items()])
        insert(rows)
        if ended:
            _count(ended)


def _result_row(game_id: str, state: GameState) -> tuple[Any, ...]:
    result = result_of(state)
    result["finished_at"] = connection.ops.adapt_datetimefield_value(result["finished_at"])
    return game_id, state.used_undo, *(result[field] for field in _RESULT)


def _count(game_ids: Collection[str]) -> None:
    games = games_by_id(list(game_ids))
    if len(games) < len(game_ids):
        raise IntegrityError("The game was deleted.")
    import_string(settings.SCREEN_RESULTS)(games)
    for mode in sorted({game.mode for game in games}):
        mode_named(mode).all_finished([game for game in games if game.mode == mode])


def terms_changed(game_ids: Iterable[str]) -> None:
    """Call after setting games' deal or times, or deleting them, so that their sockets follow."""
    for game_id in game_ids:
        hub.publish_on_commit(game_topic(game_id))
