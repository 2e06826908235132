"""What a player's finished games add up to."""

from typing import Any

from django.db.models import Avg, Count, Q, QuerySet
from ninja import Field, Schema

from games.accounts.models import User
from games.core.prepared import first, prepared
from games.play.kinds import Among, results_among
from games.play.models import COUNTS, NO_AID_NOTED, UNAIDED, Game, Status
from games.tournaments.models import MISSED


class Statistics(Schema):
    games: int = Field(description="Finished ones, played here from the first move.")
    wins: int
    unaided_wins: int = Field(
        description="By a person, with no aid, and not on a deal with a published win."
    )
    win_rate: float | None = Field(description="From 0 to 1.")
    average_cards_home: float | None


def listed_games(player: User, viewer: User | None) -> QuerySet[Game]:
    """Finished ones, newest first. A game leads to its contest, so a private one is left out."""
    games = Game.objects.filter(player=player, finished_at__isnull=False, struck=False)
    games = games.exclude(MISSED)
    shown = games if viewer == player else games.filter(private=False)
    return shown.select_related("deal").order_by("-finished_at", "pk")


def whole_games(games: QuerySet[Game], among: Among) -> QuerySet[Game]:
    """Those that can be compared: they count, and began with the deal."""
    return games.filter(COUNTS, results_among(among), prefix="")


def best_games(player: User, viewer: User | None, among: Among) -> QuerySet[Game]:
    games = whole_games(listed_games(player, viewer), among)
    return games.filter(NO_AID_NOTED, cards_home__gt=0).order_by(
        "-cards_home", "score_moves", "score_ms"
    )


@prepared
def _totals(player: User, among: Among) -> QuerySet[Game, Any]:
    games = whole_games(listed_games(player, player), among).order_by()
    return games.values("player").annotate(
        games=Count("pk"),
        wins=Count("pk", filter=Q(status=Status.WON)),
        unaided_wins=Count("pk", filter=Q(UNAIDED, status=Status.WON)),
        average_cards_home=Avg("cards_home"),
    )


def statistics_of(player: User, among: Among = Among.PEOPLE) -> Statistics:
    totals = first(_totals(player, among))
    if totals is None:
        return Statistics(games=0, wins=0, unaided_wins=0, win_rate=None, average_cards_home=None)
    return Statistics(win_rate=totals["wins"] / totals["games"], **totals)
