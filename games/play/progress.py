"""Where games stand, from the counts stored with each action, and so with no replay."""

from collections.abc import Iterable
from functools import cache
from typing import NamedTuple

from django.db.models import OuterRef, Q, QuerySet, Subquery

from games.engine import Position
from games.play.models import Action, Game


class Progress(NamedTuple):
    """Counts that anyone may know, even of a secret deal."""

    cards_home: int
    face_down: int
    rows_left: int
    score_moves: int = 0
    score_ms: int = 0


def latest_actions(game_ids: Iterable[str]) -> dict[str, Action]:
    """A game with no action yet is left out."""
    return {action.game_id: action for action in _latest(game_ids)}


def starting_progress(game: Game) -> Progress:
    position = game.starting_position() if game.prefix and game.is_open else _any_deal()
    return Progress(position.cards_home, position.face_down, position.rows_left)


def progress_of(games: Iterable[Game]) -> dict[str, Progress]:
    games = list(games)
    went_home = Q(move__contains="-f") | Q(move__endswith="-s")
    reached = Action.objects.filter(
        went_home, game=OuterRef("game"), cards_home=OuterRef("cards_home")
    ).order_by("-seq")
    rows = _latest([game.pk for game in games if game.is_open]).values_list(
        *("game", "cards_home", "face_down", "rows_left"),
        *(Subquery(reached.values(field)[:1]) for field in ("moves", "elapsed_ms")),
    )
    moved = {game_id: Progress(*(count or 0 for count in counts)) for game_id, *counts in rows}
    return {game.pk: moved.get(game.pk) or starting_progress(game) for game in games}


def _latest(game_ids: Iterable[str]) -> QuerySet[Action]:
    newest = Action.objects.filter(game=OuterRef("pk")).order_by("-seq").values("pk")[:1]
    ids = Game.objects.filter(pk__in=game_ids).values(newest=Subquery(newest))
    return Action.objects.filter(pk__in=ids)


@cache
def _any_deal() -> Position:
    """Every deal begins with the same counts."""
    return Position.deal(1)
