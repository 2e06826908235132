"""The queries with which a process catches up with a game."""

from collections.abc import Collection, Sequence
from datetime import datetime
from itertools import accumulate
from typing import Any, NamedTuple

from django.utils import timezone

from games.core.db.queries import fetch_all, placeholders
from games.play import log
from games.play.models import Game, Status, newest_action, position_after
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
    pauses: str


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


class Wanted(NamedTuple):
    game_id: str
    viewer_id: int | None = None
    """With none, it is the server that asks."""
    known: GameState | None = None


def load(
    game_id: str, known: GameState | None = None, viewer_id: int | None = None
) -> Loaded | None:
    return load_all([Wanted(game_id, viewer_id, known)])[0]


def load_all(wanted: Sequence[Wanted]) -> list[Loaded | None]:
    """In one query, with None for a game that does not exist.

    Its player's first look starts a game's clock, and a stranger's loads no card.
    """
    ids = {each.game_id for each in wanted}
    whole_log = "NULL" if all(each.known for each in wanted) else log.packed(_ACTION, "game.id")
    tables = f"{_TABLES} {_WITH_LAST}"
    query = f"SELECT {_GAME}, {_LAST}, {whole_log} FROM {tables} WHERE game.id IN "
    width, rows = len(_Stored._fields), fetch_all(query + placeholders(ids), *ids)
    games = {row[0]: _Stored(*row[:width]) for row in rows}
    if new := [pk for pk, viewer, _ in wanted if pk in games and _is_first_look(games[pk], viewer)]:
        unstarted = Game.objects.filter(pk__in=new, started_at=None, status=Status.PLAYING)
        with writer.in_turn():
            unstarted.update(started_at=timezone.now())
        return load_all(wanted)
    logs = {row[0]: row[width:] for row in rows}
    return [
        Loaded(Terms.of(games[pk]), _states(games[pk], logs[pk], viewer, known))
        if pk in games
        else None
        for pk, viewer, known in wanted
    ]


def _states(
    game: _Stored, logged: Sequence[Any], viewer_id: int | None, known: GameState | None
) -> list[GameState]:
    if not _may_see(game, viewer_id):
        return []
    last, actions = Entry(*logged[:-1]), logged[-1]
    if known is not None:
        if (last.seq or 0) <= known.seq:
            return []
        missed = [last] if last.seq == known.seq + 1 else log.entries(game.id, after=known.seq)
        return list(accumulate(missed, GameState.after, initial=known))[1:]
    start = position_after(game.rules, game.deck, game.prefix)
    if not actions:
        return [GameState.opening(start)]
    words = actions.split()
    return [GameState.of_log(start, zip(words[::2], words[1::2], strict=True), last)]


def _may_see(game: _Stored, viewer_id: int | None) -> bool:
    return game.deck is not None and viewer_id in (None, game.player_id)


def _is_first_look(game: _Stored, viewer_id: int | None) -> bool:
    if game.started_at is not None or game.status != Status.PLAYING or viewer_id is None:
        return False
    return _may_see(game, viewer_id) and Terms.of(game).is_open(now_ms())


def latest_marks(game_ids: Collection[str]) -> dict[str, tuple[int, int | None, int | None]]:
    """The newest `seq`, the opening and the deadline of each game that still exists."""
    games = Game.objects.filter(pk__in=game_ids).annotate(seq=newest_action("seq"))
    rows = games.values_list("pk", "seq", "opens_at", "closes_at")
    return {pk: (seq or 0, to_ms(opens), to_ms(closes)) for pk, seq, opens, closes in rows}
