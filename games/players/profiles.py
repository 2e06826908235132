"""What anyone may know of a player."""

from collections.abc import Iterable
from datetime import date, datetime

from ninja import Field, Schema

from games.accounts.models import User
from games.core.errors import NotFound
from games.daily.records import best_results_of, streak_of
from games.daily.schemas import Result, Streak
from games.play.models import Game
from games.play.summaries import GameSummary, summarise
from games.players.statistics import Statistics, best_games, listed_games, statistics_of
from games.races.careers import RaceResult, RatingPoint, rating_history, recent_races
from games.races.leaderboard import RatedPlayer, rating_of

_BEST = 5
_CHARTED = 100


class PastGame(GameSummary):
    replay_url: str | None = Field(description="Null until its deal is sealed.")
    imported: bool


class Point(Schema):
    at: datetime
    cards_home: int


class Profile(Schema):
    name: str
    joined: date
    statistics: Statistics
    streak: Streak
    best_games: list[PastGame] = Field(description="Unaided ones.")
    best_dailies: list[Result]
    progress: list[Point] = Field(description=f"The last {_CHARTED} games, oldest first.")
    rating: RatedPlayer | None
    rating_history: list[RatingPoint]
    races: list[RaceResult]


def find_player(name: str) -> User:
    player = User.objects.named(name).filter(is_active=True).first()
    if player is None:
        raise NotFound("No player has that name.")
    if player.is_deleted:
        raise NotFound("This player has deleted their account.")
    return player


def profile_of(player: User, viewer: User | None) -> Profile:
    latest = listed_games(player, viewer).values_list("finished_at", "cards_home")[:_CHARTED]
    return Profile(
        name=player.username,
        joined=player.date_joined.date(),
        statistics=statistics_of(player),
        streak=streak_of(player),
        best_games=past_games(best_games(player, viewer)[:_BEST]),
        best_dailies=best_results_of(player, _BEST),
        progress=[Point(at=at, cards_home=home) for at, home in list(latest)[::-1] if at],
        rating=rating_of(player),
        rating_history=rating_history(player),
        races=recent_races(player, _BEST, private=viewer == player),
    )


def past_games(games: Iterable[Game]) -> list[PastGame]:
    games = list(games)
    return [
        PastGame(
            **summary.model_dump(),
            replay_url=f"/games/{game.pk}/replay" if game.is_sealed else None,
            imported=game.imported,
        )
        for game, summary in zip(games, summarise(games), strict=True)
    ]
