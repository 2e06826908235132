"""What a player's finished games add up to."""

from typing import Any

from django.db.models import Avg, Count, Q, QuerySet
from ninja import Field, Schema

from games.accounts.models import User
from games.core.db.subqueries import ListOf
from games.daily.schemas import Streak
from games.daily.streaks import days_of, streak_in
from games.play.kinds import Among, games_among
from games.play.models import COUNTS, NO_AID_NOTED, UNAIDED, WHOLE, Game, Source, Status
from games.tournaments.models import MISSED

_WON = Q(status=Status.WON)
_TOTALS = {
    "games": Count("pk", filter=WHOLE),
    "wins": Count("pk", filter=WHOLE & _WON),
    "unaided_wins": Count("pk", filter=WHOLE & _WON & UNAIDED),
    "sprints": Count("pk", filter=~WHOLE),
    "sprint_wins": Count("pk", filter=~WHOLE & _WON),
    "average_cards_home": Avg("cards_home", filter=WHOLE),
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


def totals_of(player: User, among: Among = Among.PEOPLE) -> ListOf:
    """Give what `statistics_in` needs as a column of another query."""
    games = listed_games(player, player).filter(COUNTS, games_among(among)).order_by()
    return ListOf(games.values("player").annotate(**_TOTALS), *_TOTALS)


def statistics_in(totals: list[list[Any]]) -> Statistics:
    row: list[Any] = totals[0] if totals else [0, 0, 0, 0, 0, None]
    games, wins, *_ = row
    return Statistics(
        win_rate=wins / games if games else None, **dict(zip(_TOTALS, row, strict=True))
    )


def statistics_of(player: User, among: Among = Among.PEOPLE) -> Statistics:
    totals = User.objects.values_list(totals_of(player, among), flat=True)
    return statistics_in(totals.get(pk=player.pk))


def streak_of(player: User, among: Among = Among.PEOPLE) -> Streak:
    days = User.objects.values_list(days_of(player.pk, among), flat=True)
    return streak_in(days.get(pk=player.pk))
