"""Games in brief, with no card in them."""

from collections.abc import Iterable
from datetime import datetime
from typing import Literal

from django.db.models import OuterRef, Subquery
from django.utils import timezone
from ninja import Schema

from games.engine import STANDARD
from games.play.models import Action, Aid, Game


class GameSummary(Schema):
    id: str
    url: str
    mode: Literal["practice", "daily", "race"]
    rules: str
    deal: str | None
    title: str
    status: Literal["waiting", "playing", "won", "resigned", "closed"]
    cards_home: int
    moves: int
    seconds: float
    aids: list[Aid]
    created_at: datetime
    finished_at: datetime | None


def latest_actions(game_ids: Iterable[str]) -> dict[str, Action]:
    """Where each game stands, without a replay. A game with no action yet is left out."""
    newest = Action.objects.filter(game=OuterRef("pk")).order_by("-seq").values("pk")[:1]
    ids = Game.objects.filter(pk__in=game_ids).annotate(newest=Subquery(newest)).values("newest")
    return {action.game_id: action for action in Action.objects.filter(pk__in=ids)}


def summarise(games: Iterable[Game]) -> list[GameSummary]:
    """Pass games with their deals selected."""
    games = list(games)
    latest = latest_actions([game.pk for game in games if not game.is_finished])
    return [_summary(game, latest.get(game.pk, game)) for game in games]


def _summary(game: Game, progress: Game | Action) -> GameSummary:
    is_open = game.is_finished or (game.opens_at is not None and game.opens_at <= timezone.now())
    return GameSummary.model_validate(
        {
            "id": game.pk,
            "url": game.get_absolute_url(),
            "mode": game.mode,
            "rules": game.deal.rules if game.deal else STANDARD.name,
            "deal": (game.deal and game.deal.number) or None,
            "title": str(game),
            "status": game.status if is_open else "waiting",
            "cards_home": progress.cards_home,
            "moves": progress.moves,
            "seconds": progress.elapsed_ms / 1000,
            "aids": game.aids,
            "created_at": game.created_at,
            "finished_at": game.finished_at,
        }
    )
