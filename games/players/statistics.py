"""What a player's finished games add up to."""

from typing import Any

from django.db.models import Avg, Count, Q, QuerySet
from ninja import Field, Schema

from games.accounts.models import User
from games.core.db.prepared import first, prepared
from games.play.kinds import Among, games_among
from games.play.models import COUNTS, NO_AID_NOTED, UNAIDED, WHOLE, Game, Source, Status
from games.tournaments.models import MISSED

_WON = Q(status=Status.WON)
_NO_TOTALS: dict[str, Any] = {
    **dict.fromkeys(("games", "wins", "unaided_wins", "sprints", "sprint_wins"), 0),
    "average_cards_home": None,
}


class Statistics(Schema):
    games: int = Field(description="Finished ones, played from the deal.")
    wins: int
    unaided_wins: int = Field(
        description="By a person, with no aid, and not on a deal with a published win."
    )
    win_rate: float | None = Field(description="From 0 to 1.")
    average_cards_home: float | None
    sprints: int = Field(description="Finished ones. They are in none of the figures above.")
    sprint_wins: int = Field(description="Those in which every card went home.")


def listed_games(player: User, viewer: User | None) -> QuerySet[Game]:
    """Finished ones, newest first. Others see only the results of contests that are public."""
    games = Game.objects.listed().filter(player=player, finished_at__isnull=False, struck=False)
    games = games.exclude(MISSED)
    if viewer != player:
        games = games.filter(ranked=True, private=False, second_look=False)
    return games.select_related("deal").order_by("-finished_at", "pk")


def whole_games(games: QuerySet[Game], among: Among) -> QuerySet[Game]:
    """Those that can be compared: they count, and began with the deal."""
    return games.filter(COUNTS, WHOLE, games_among(among))


def best_games(player: User, viewer: User | None, among: Among) -> QuerySet[Game]:
    """Wins, by fewest moves and then least time. A brought game's time is not taken on trust."""
    wins = whole_games(listed_games(player, viewer), among).filter(NO_AID_NOTED, _WON)
    return wins.alias(brought=Q(source=Source.BROUGHT)).order_by(
        "score_moves", "brought", "score_ms"
    )


@prepared
def _totals(player: User, among: Among) -> QuerySet[Game, Any]:
    games = listed_games(player, player).filter(COUNTS, games_among(among)).order_by()
    return games.values("player").annotate(
        games=Count("pk", filter=WHOLE),
        wins=Count("pk", filter=WHOLE & _WON),
        unaided_wins=Count("pk", filter=WHOLE & _WON & UNAIDED),
        average_cards_home=Avg("cards_home", filter=WHOLE),
        sprints=Count("pk", filter=~WHOLE),
        sprint_wins=Count("pk", filter=~WHOLE & _WON),
    )


def statistics_of(player: User, among: Among = Among.PEOPLE) -> Statistics:
    totals = first(_totals(player, among)) or _NO_TOTALS
    win_rate = totals["wins"] / totals["games"] if totals["games"] else None
    return Statistics(win_rate=win_rate, **totals)
