"""What anyone may know of a player."""

from datetime import date, datetime

from django.utils.translation import gettext_lazy as _
from ninja import Field, Schema

from games.accounts.models import AccountKind, User
from games.coach.habits import Mistakes, mistakes_in
from games.contests.models import Format
from games.core.errors import NotFound
from games.daily.achievements import achievements_of
from games.daily.badges import Awards, Badges
from games.daily.results import best_results_of
from games.daily.schemas import Result, Streak
from games.play.kinds import Among
from games.play.summaries import GameSummary, summarise
from games.players.statistics import (
    Statistics,
    best_games,
    listed_games,
    statistics_of,
    streak_of,
    whole_games,
)
from games.puzzles import ratings as puzzles
from games.races.history import RaceResult, RatingPoint, rating_history, recent_races
from games.races.leaderboard import RatedPlayer, rating_of

_BEST = 5
_CHARTED = 100


class Point(Schema):
    at: datetime
    cards_home: int


class Profile(Schema):
    name: str
    kind: AccountKind
    joined: date
    statistics: Statistics
    streak: Streak
    badges: Badges
    level_beaten: int | None = Field(description="The highest level of computer, from 1 to 5.")
    best_games: list[GameSummary] = Field(description="Wins with no hint, solver or undo.")
    best_dailies: list[Result]
    progress: list[Point] = Field(description=f"The last {_CHARTED} games, oldest first.")
    mistakes: Mistakes
    rating: RatedPlayer | None
    rating_history: list[RatingPoint]
    sprint_rating: RatedPlayer | None
    sprint_rating_history: list[RatingPoint]
    races: list[RaceResult]
    puzzle_rating: puzzles.PuzzleRating | None
    puzzle_rating_history: list[puzzles.PuzzlePoint]


def find_player(name: str) -> User:
    player = User.objects.named(name).filter(is_active=True).first()
    if player is None or player.kind == AccountKind.COMPUTER:
        raise NotFound(_("No player has that name."))
    if player.is_deleted:
        raise NotFound(_("This player has deleted their account."))
    return player


def profile_of(player: User, viewer: User | None, among: Among = Among.ALL) -> Profile:
    latest = list(whole_games(listed_games(player, viewer), among).select_related(None)[:_CHARTED])
    achieved = achievements_of(player, among, own=viewer == player)
    return Profile(
        name=player.username,
        kind=AccountKind(player.kind),
        joined=player.date_joined.date(),
        statistics=statistics_of(player, among),
        streak=streak_of(player, among),
        badges=Awards(player, achieved).badges,
        level_beaten=achieved.level_beaten or None,
        best_games=summarise(best_games(player, viewer, among)[:_BEST], viewer),
        best_dailies=best_results_of(player, _BEST, among, own=viewer == player),
        progress=[Point(at=game.played_at, cards_home=game.cards_home) for game in latest[::-1]],
        mistakes=mistakes_in(whole_games(listed_games(player, viewer), among)),
        rating=rating_of(player, Format.FULL, among),
        rating_history=rating_history(player, Format.FULL, among),
        sprint_rating=rating_of(player, Format.SPRINT, among),
        sprint_rating_history=rating_history(player, Format.SPRINT, among),
        puzzle_rating=puzzles.rating_of(player),
        puzzle_rating_history=puzzles.rating_history(player),
        races=recent_races(player, _BEST, private=viewer == player),
    )
