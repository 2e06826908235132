"""A player's streaks and feats. None is stored, so each follows a strike or a hold at once."""

from datetime import date
from typing import Any, Literal, NamedTuple

from django.db.models import (
    Case,
    CharField,
    Exists,
    F,
    OuterRef,
    Q,
    QuerySet,
    Subquery,
    Value,
    When,
)
from django.db.models.functions import Cast, Coalesce, Concat, Greatest

from games.accounts.models import AccountKind, User
from games.accounts.names import level_named
from games.computers.yardsticks import all_yardsticks
from games.contests.contest import all_contests
from games.contests.ranking import ahead_of_outer
from games.core.db.prepared import prepared
from games.core.db.subqueries import ListOf
from games.core.site_days import date_of
from games.daily.days import today, yesterday
from games.daily.models import DAILY, Attempt, Challenge, MakeUp, Standing
from games.daily.schemas import MissedDay, Streak
from games.daily.tables import ORDER, table_key
from games.play.kinds import Among, games_among, results_among
from games.play.models import COUNTS, UNAIDED, Game, Status

Outcome = Literal["played", "spent", "made up", "missed"]
"""A day is spent by an attempt that does not count, and then cannot be made up."""
Days = list[tuple[str, Outcome]]
"""Each challenge since a player's first, and what they did about it."""

# This is the day of `Game.played_at`, for a finished game.
_BEGAN = Greatest("created_at", Coalesce("opens_at", "created_at"))
_PLAYED_AT = Case(When(ranked=True, then=_BEGAN), default="finished_at")


class Achievements(NamedTuple):
    days: Days
    """Badges go by these, which are a person's whatever was asked for."""
    level_beaten: int
    """The highest level of computer that they have beaten in any contest, or 0."""
    first_win: date | None
    first_unaided_win: date | None
    played_today: bool
    last_sealed: date | None
    own_game: str | None
    """Their game on the last sealed day, if they made a move."""
    best_game: str | None
    """The best by a person on that day, if it sent a card home."""


def achievements_of(player: User, among: Among = Among.PEOPLE, *, own: bool = True) -> Achievements:
    """Until a day is sealed, only the player's `own` page may tell how they did against levels."""
    [row] = _read(player.pk, today(), among, own)
    days, yardstick, rivals, win, unaided_win, played_today, *last_sealed = row
    level = max([yardstick or 0, *(level_named(name) or 0 for [name] in rivals)])
    wins = (moment and date_of(moment) for moment in (win, unaided_win))
    return Achievements._make((days, level, *wins, played_today, *last_sealed))


@prepared
def _read(player_id: int, day: date, among: Among, own: bool) -> QuerySet[User, Any]:
    games = Game.objects.filter(player=player_id)
    results = games.filter(results_among(among), finished_at__isnull=False)
    wins = games.filter(games_among(Among.PEOPLE), status=Status.WON).order_by("finished_at")
    attempts = Attempt.objects.filter(player=player_id)
    sealed = Challenge.objects.filter(deal__sealed_at__isnull=False).order_by("-day")
    last = Subquery(sealed.values("day")[:1])
    table = Concat(Cast(last, CharField()), Value(table_key("", Among.PEOPLE)))
    best = Standing.objects.filter(period=table, score__gt=0).order_by(
        "-score", "moves", "ms", "id"
    )
    return User.objects.filter(pk=player_id).values_list(
        days_of(player_id, Among.PEOPLE),
        _yardstick_beaten(
            player_id, results if own else results.filter(deal__sealed_at__isnull=False)
        ),
        _rivals_beaten(results),
        *(Subquery(wins.filter(each).values(at=_PLAYED_AT)[:1]) for each in (COUNTS, UNAIDED)),
        Exists(attempts.filter(challenge=day)),
        last,
        Subquery(attempts.filter(challenge=last, game__moves__gt=0).values("game")),
        Subquery(best.values("game_id")[:1]),
    )


def _yardstick_beaten(player_id: int, results: QuerySet[Game]) -> Subquery:
    """Find the highest level beaten in a daily that every level has played."""
    dailies = results.filter(mode=DAILY)
    played = all_yardsticks().filter(deal__in=dailies.values("deal"))
    waiting = all_yardsticks().filter(deal=OuterRef("deal"), pending=True)
    # The game is found through its attempt, since by its deal everyone's would be read.
    attempt = {"daily_attempt__player": player_id, "daily_attempt__challenge": OuterRef("day")}
    ahead = dailies.filter(ahead_of_outer(ORDER), **attempt)
    beaten = played.alias(day=F("deal__challenge")).filter(Exists(ahead), ~Exists(waiting))
    return Subquery(beaten.order_by("-level").values("level")[:1])


def _rivals_beaten(results: QuerySet[Game]) -> ListOf:
    """List the names of the computers that sat in a contest with these games, and did worse."""
    seated = results.exclude(mode=DAILY)
    better = Q()
    for contest in all_contests():
        better |= Q(ahead_of_outer(contest.order), mode=contest.name)
    ahead = seated.filter(better, contest=OuterRef("contest"), mode=OuterRef("mode"))
    theirs = Game.objects.filter(
        Exists(ahead),
        contest__in=seated.values("contest"),
        player__kind=AccountKind.COMPUTER,
        struck=False,
        finished_at__isnull=False,
    )
    return ListOf(theirs.distinct(), "player__username")


def days_of(player_id: int, among: Among) -> ListOf:
    """Give `Days` as a column of whichever query a page makes anyway."""
    attempts = Attempt.objects.filter(player=player_id)
    counted = attempts.filter(games_among(among, "game__"))
    first = Subquery(counted.order_by("challenge").values("challenge")[:1])
    rows: dict[Outcome, QuerySet[Any]] = {
        "played": counted,
        "spent": attempts,
        "made up": MakeUp.objects.filter(player=player_id),
    }
    cases = (
        When(Exists(found.filter(challenge=OuterRef("day"))), then=Value(outcome))
        for outcome, found in rows.items()
    )
    outcome = Case(*cases, default=Value("missed"))
    return ListOf(Challenge.objects.filter(day__gte=first), "day", outcome)


def streaks_by_day(days: Days) -> dict[date, int]:
    """Give the streak after each challenge. A day without one breaks none, nor does today.

    A made-up day carries a streak on, but starts none.
    """
    current_day, run, streaks = today(), 0, {}
    for key, outcome in sorted(days):
        day, counts = date.fromisoformat(key), outcome == "played" or (outcome == "made up" and run)
        if day < current_day or (day == current_day and counts):
            streaks[day] = run = run + 1 if counts else 0
    return streaks


def made_up_days(days: Days) -> set[date]:
    made_up = {date.fromisoformat(key) for key, outcome in days if outcome == "made up"}
    return {day for day, run in streaks_by_day(days).items() if run and day in made_up}


def streak_in(days: Days) -> Streak:
    streaks, missed = streaks_by_day(days), yesterday()
    runs = [0, *streaks.values()]
    streak = Streak(current=runs[-1], best=max(runs), days_played=sum(map(bool, runs)))
    if dict(days).get(missed.isoformat()) == "missed" and (run := runs[[*streaks].index(missed)]):
        streak.make_up = MissedDay(day=missed, streak=run)
    return streak


def streak_of(player: User, among: Among = Among.PEOPLE) -> Streak:
    days = User.objects.values_list(days_of(player.pk, among), flat=True)
    return streak_in(days.get(pk=player.pk))
