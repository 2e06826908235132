"""What a player's finished games add up to."""

from django.db.models import Avg, Count, Q, QuerySet
from ninja import Field, Schema

from games.accounts.models import User
from games.play.models import Game, Status

_WON = Q(status=Status.WON)
# Nobody saw how an imported game was played.
_UNAIDED = Q(used_hint=False, used_solver=False, used_undo=False, imported=False)


class Statistics(Schema):
    games: int = Field(description="Finished ones.")
    wins: int
    unaided_wins: int = Field(description="With no hint, solver or undo, and not imported.")
    win_rate: float | None = Field(description="From 0 to 1.")
    average_cards_home: float | None


def finished_games(player: User) -> QuerySet[Game]:
    games = Game.objects.filter(player=player, finished_at__isnull=False)
    return games.exclude(daily_attempt__struck=True).select_related("deal")


def listed_games(player: User, viewer: User | None) -> QuerySet[Game]:
    """Newest first. A game leads to its race, so one from a private race is for its player only."""
    games = finished_games(player).order_by("-finished_at", "pk")
    if viewer == player:
        return games
    return games.exclude(seat__race__listed=False, seat__race__rated=False)


def best_games(player: User, viewer: User | None) -> QuerySet[Game]:
    unaided = listed_games(player, viewer).filter(_UNAIDED, cards_home__gt=0)
    return unaided.order_by("-cards_home", "score_moves", "score_ms")


def statistics_of(player: User) -> Statistics:
    totals = finished_games(player).aggregate(
        games=Count("pk"),
        wins=Count("pk", filter=_WON),
        unaided_wins=Count("pk", filter=_WON & _UNAIDED),
        average_cards_home=Avg("cards_home"),
    )
    win_rate = totals["wins"] / totals["games"] if totals["games"] else None
    return Statistics(win_rate=win_rate, **totals)
