"""What anyone may know of a player, and what their finished games add up to."""

from datetime import date, datetime

from django.db.models import Avg, Count, Q, QuerySet
from django.utils.translation import gettext_lazy as _
from ninja import Field, Schema

from games.accounts.models import AccountKind, User
from games.coach.habits import Mistakes, mistakes_in
from games.contests.models import Format
from games.core.errors import NotFound
from games.core.site_days import date_of
from games.daily.achievements import achievements_of, streak_of
from games.daily.badges import Awards, Badges
from games.daily.results import best_results_of
from games.daily.schemas import Result, Streak
from games.play.kinds import Among, games_among
from games.play.models import COUNTS, NO_AID_NOTED, UNAIDED, WHOLE, Game, Source, Status
from games.play.summaries import GameSummary, summarise
from games.puzzles import ratings as puzzles
from games.races.history import RaceResult, RatingPoint, rating_history, recent_races
from games.races.leaderboard import RatedPlayer, rating_of
from games.tournaments.models import MISSED

_BEST = 5
_CHARTED = 100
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


class Point(Schema):
    at: datetime
    cards_home: int


class Overview(Schema):
    """The part of a profile that its page shows."""

    name: str
    kind: AccountKind
    joined: date
    statistics: Statistics
    streak: Streak
    badges: Badges
    level_beaten: int | None = Field(description="The highest level of computer, from 1 to 5.")
    progress: list[Point] = Field(description=f"The last {_CHARTED} games, oldest first.")
    mistakes: Mistakes
    rating: RatedPlayer | None
    sprint_rating: RatedPlayer | None
    puzzle_rating: puzzles.PuzzleRating | None


class Profile(Overview):
    best_games: list[GameSummary] = Field(description="Wins with no hint, solver or undo.")
    best_dailies: list[Result]
    races: list[RaceResult]
    rating_history: list[RatingPoint]
    sprint_rating_history: list[RatingPoint]
    puzzle_rating_history: list[puzzles.PuzzlePoint]


def find_player(name: str) -> User:
    player = User.objects.named(name).filter(is_active=True).first()
    if player is None or player.kind == AccountKind.COMPUTER:
        raise NotFound(_("No player has that name."))
    if player.is_deleted:
        raise NotFound(_("This player has deleted their account."))
    return player


def overview_of(player: User, viewer: User | None, among: Among) -> Overview:
    games = whole_games(listed_games(player, viewer), among)
    latest = list(games.select_related(None)[:_CHARTED])
    achieved = achievements_of(player, among, own=viewer == player)
    return Overview(
        name=player.username,
        kind=AccountKind(player.kind),
        joined=date_of(player.date_joined),
        statistics=statistics_of(player, among),
        streak=streak_of(player, among),
        badges=Awards(player, achieved).badges,
        level_beaten=achieved.level_beaten or None,
        progress=[Point(at=game.played_at, cards_home=game.cards_home) for game in latest[::-1]],
        mistakes=mistakes_in(games),
        rating=rating_of(player, Format.FULL, among),
        sprint_rating=rating_of(player, Format.SPRINT, among),
        puzzle_rating=puzzles.rating_of(player),
    )


def profile_of(player: User, viewer: User | None, among: Among = Among.ALL) -> Profile:
    return Profile(
        **dict(overview_of(player, viewer, among)),
        best_games=summarise(best_games(player, viewer, among)[:_BEST], viewer),
        best_dailies=best_results_of(player, _BEST, among, own=viewer == player),
        races=recent_races(player, _BEST, private=viewer == player),
        rating_history=rating_history(player, Format.FULL, among),
        sprint_rating_history=rating_history(player, Format.SPRINT, among),
        puzzle_rating_history=puzzles.rating_history(player),
    )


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


def statistics_of(player: User, among: Among = Among.PEOPLE) -> Statistics:
    totals = listed_games(player, player).filter(COUNTS, games_among(among)).aggregate(**_TOTALS)
    games, wins = totals["games"], totals["wins"]
    return Statistics(win_rate=wins / games if games else None, **totals)
