"""Where games stand, from the counts stored with each action, and so with no replay."""

from collections.abc import Iterable
from functools import cache
from typing import Any, NamedTuple

from django.db.models import OuterRef, Q, QuerySet, Subquery

from games.core.db.prepared import prepared
from games.core.db.queries import placeholders
from games.engine import Position
from games.play.models import Action, Game, UndoPolicy, newest_action

_LATEST = """
    SELECT action.* FROM play_game game JOIN play_action action ON action.game_id = game.id
    WHERE action.seq = (SELECT MAX(seq) FROM play_action WHERE game_id = game.id) AND game.id IN
"""


class Progress(NamedTuple):
    """Counts that anyone may know, even of a secret deal."""

    cards_home: int
    face_down: int
    rows_left: int
    score_moves: int = 0
    score_ms: int = 0


def latest_actions(game_ids: Iterable[str]) -> dict[str, Action]:
    """A game with no action yet is left out."""
    ids = list(game_ids)
    actions = Action.objects.raw(_LATEST + placeholders(ids), ids) if ids else ()
    return {action.game_id: action for action in actions}


def starting_progress(game: Game) -> Progress:
    position = game.starting_position() if game.prefix and game.is_open else _any_deal()
    return Progress(position.cards_home, position.face_down, position.rows_left)


def progress_of(games: Iterable[Game]) -> dict[str, Progress]:
    games = list(games)
    return _progress_from(_latest_counts([game.pk for game in games if game.is_open]), games)


def locked_progress(games: Iterable[Game]) -> dict[str, Progress]:
    """Where games in play would stand if all were undone that can be."""
    games = list(games)
    limited = [
        game for game in games if game.is_open and game.undo_policy == UndoPolicy.SINCE_REVEAL
    ]
    # Turning or dealing a card lowers one of these counts for good, so the first action with a
    # game's present counts was its last such move, unless it began with them.
    turned = Action.objects.filter(
        game=OuterRef("game"), face_down=OuterRef("face_down"), rows_left=OuterRef("rows_left")
    ).order_by("seq")
    firsts = _latest([game.pk for game in limited]).values(first=Subquery(turned.values("pk")[:1]))
    locked = _progress_from(_counts_after(Action.objects.filter(pk__in=firsts)), games)
    for game in limited:
        start, found = starting_progress(game), locked[game.pk]
        if (found.face_down, found.rows_left) == (start.face_down, start.rows_left):
            locked[game.pk] = start
    return locked


@prepared
def _latest_counts(game_ids: list[str]) -> QuerySet[Action, Any]:
    return _counts_after(_latest(game_ids))


def _counts_after(actions: QuerySet[Action]) -> QuerySet[Action, Any]:
    went_home = Q(move__contains="-f") | Q(move__endswith="-s")
    reached = Action.objects.filter(
        went_home,
        game=OuterRef("game"),
        cards_home=OuterRef("cards_home"),
        seq__lte=OuterRef("seq"),
    ).order_by("-seq")
    return actions.values_list(
        *("game", "cards_home", "face_down", "rows_left"),
        *(Subquery(reached.values(field)[:1]) for field in ("moves", "elapsed_ms")),
    )


def _progress_from(rows: Iterable[Any], games: list[Game]) -> dict[str, Progress]:
    """After at most one action of each game. A game with none is at its start."""
    moved = {game_id: Progress(*(count or 0 for count in counts)) for game_id, *counts in rows}
    return {game.pk: moved.get(game.pk) or starting_progress(game) for game in games}


def _latest(game_ids: Iterable[str]) -> QuerySet[Action]:
    ids = Game.objects.filter(pk__in=game_ids).values(newest=newest_action("pk"))
    return Action.objects.filter(pk__in=ids)


@cache
def _any_deal() -> Position:
    """Every deal begins with the same counts."""
    return Position.deal(1)
