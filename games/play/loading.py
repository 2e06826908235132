"""The queries with which a process catches up with a game."""

from collections.abc import Collection, Sequence
from datetime import datetime
from typing import Any, NamedTuple

from django.db.models import OuterRef, Subquery
from django.utils import timezone

from games.core.database import fetch_all, fetch_one, placeholders
from games.play import log
from games.play.models import Action, Clock, Game, Status, position_after
from games.play.state import Entry, GameState
from games.play.terms import Terms, now_ms, to_ms
from games.play.writer import writer


class _Stored(NamedTuple):
    id: str
    rules: str
    deck: str | None
    player_id: int
    prefix: str
    clock: str
    status: str
    undo_policy: str
    opens_at: datetime | None
    started_at: datetime | None
    closes_at: datetime | None
    topic: str
    by_program: bool


# Plain SQL takes a tenth of the ORM's time, which counts when everyone reconnects at once.
_ACTION = "COALESCE(NULLIF(move, ''), kind) || ' ' || elapsed_ms"
_GAME = (
    f"game.id, deal.rules, deal.deck, {', '.join(f'game.{field}' for field in _Stored._fields[3:])}"
)
_TABLES = "play_game game LEFT JOIN play_deal deal ON deal.id = game.deal_id"
_LAST = ", ".join(f"newest.{field}" for field in Entry._fields)
_WITH_LAST = """LEFT JOIN play_action newest ON newest.game_id = game.id
    AND newest.seq = (SELECT MAX(seq) FROM play_action WHERE game_id = game.id)"""


class Loaded(NamedTuple):
    terms: Terms
    states: list[GameState]
    """One for each action that was missed, or just the newest on a first load."""


def load(
    game_id: str, known: GameState | None = None, viewer_id: int | None = None
) -> Loaded | None:
    """None if there is no such game. With no viewer, it is the server that asks.

    Its player's first look starts the clock, and a stranger's loads no card.
    """
    if known is None:
        return load_all([(game_id, viewer_id)])[0]
    row = fetch_one(f"SELECT {_GAME} FROM {_TABLES} WHERE game.id = %s", game_id)
    if row is None:
        return None
    game = _Stored(*row)
    if not _may_see(game, viewer_id):
        return Loaded(Terms.of(game), [])
    if _is_first_look(game, viewer_id):
        _start_clocks([game_id])
        return load(game_id, known, viewer_id)
    missed = [known]
    for entry in log.entries(game_id, after=known.seq):
        missed.append(missed[-1].after(entry))
    return Loaded(Terms.of(game), missed[1:])


def load_all(asked: Sequence[tuple[str, int | None]]) -> list[Loaded | None]:
    """A first `load` of each game for its viewer, in one query."""
    ids = {game_id for game_id, _ in asked}
    columns = f"{_GAME}, {_LAST}, {log.packed(_ACTION, 'game.id')}"
    query = f"SELECT {columns} FROM {_TABLES} {_WITH_LAST} WHERE game.id IN {placeholders(ids)}"
    width, rows = len(_Stored._fields), fetch_all(query, *ids)
    games = {row[0]: _Stored(*row[:width]) for row in rows}
    if new := [pk for pk, viewer in asked if pk in games and _is_first_look(games[pk], viewer)]:
        _start_clocks(new)
        return load_all(asked)
    logs = {row[0]: row[width:] for row in rows}
    return [_loaded(games[pk], logs[pk], viewer) if pk in games else None for pk, viewer in asked]


def _loaded(game: _Stored, logged: Sequence[Any], viewer_id: int | None) -> Loaded:
    if not _may_see(game, viewer_id):
        return Loaded(Terms.of(game), [])
    *last, actions = logged
    start = position_after(game.rules, game.deck, game.prefix)
    if not actions:
        return Loaded(Terms.of(game), [GameState.opening(start)])
    words = actions.split()
    pairs = zip(words[::2], words[1::2], strict=True)
    return Loaded(Terms.of(game), [GameState.of_log(start, pairs, Entry(*last))])


def _may_see(game: _Stored, viewer_id: int | None) -> bool:
    return game.deck is not None and viewer_id in (None, game.player_id)


def _is_first_look(game: _Stored, viewer_id: int | None) -> bool:
    if game.started_at is not None or game.status != Status.PLAYING or viewer_id is None:
        return False
    return _may_see(game, viewer_id) and Terms.of(game).is_open(now_ms())


def _start_clocks(game_ids: Collection[str]) -> None:
    unstarted = Game.objects.filter(pk__in=game_ids, started_at=None, status=Status.PLAYING)
    with writer.in_turn():
        unstarted.update(started_at=timezone.now())


def on_the_clock(game_ids: Collection[str]) -> set[str]:
    """Those in which a clock is running, or about to, that does not stop for an absent player."""
    timed = Game.objects.filter(pk__in=game_ids, clock=Clock.REAL, finished_at=None)
    return set(timed.exclude(opens_at=None).values_list("pk", flat=True))


def latest_marks(game_ids: Collection[str]) -> dict[str, tuple[int, int | None]]:
    """The newest `seq` and the opening time of each game that still exists."""
    newest = Action.objects.filter(game=OuterRef("pk")).order_by("-seq").values("seq")[:1]
    games = Game.objects.filter(pk__in=game_ids).annotate(seq=Subquery(newest))
    rows = games.values_list("pk", "seq", "opens_at")
    return {game_id: (seq or 0, to_ms(opens_at)) for game_id, seq, opens_at in rows}
