"""A player's run of dailies. A day with no challenge breaks no streak, nor does today."""

from datetime import date

from django.db.models import Exists, OuterRef, Subquery

from games.core.db.subqueries import ListOf
from games.daily.days import today
from games.daily.models import Attempt, Challenge
from games.daily.schemas import Streak
from games.play.kinds import Among, games_among

Days = list[tuple[str, bool]]
"""Each challenge since a player's first, and whether they played it."""


def days_of(player_id: int, among: Among) -> ListOf:
    """Give `Days` as a column of whichever query a page makes anyway."""
    attempts = Attempt.objects.filter(games_among(among, "game__"), player=player_id)
    first = Subquery(attempts.order_by("challenge").values("challenge")[:1])
    played = Exists(attempts.filter(challenge=OuterRef("day")))
    return ListOf(Challenge.objects.filter(day__gte=first), "day", played)


def streaks_by_day(days: Days) -> dict[date, int]:
    """Give the streak after each challenge, which is 0 for one that was missed."""
    current_day, run, streaks = today(), 0, {}
    for key, played in sorted(days):
        day = date.fromisoformat(key)
        if day < current_day or (day == current_day and played):
            streaks[day] = run = run + 1 if played else 0
    return streaks


def streak_in(days: Days) -> Streak:
    runs = [0, *streaks_by_day(days).values()]
    return Streak(current=runs[-1], best=max(runs), days_played=sum(map(bool, runs)))
