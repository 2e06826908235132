"""The calendar of past days."""

from calendar import Calendar
from datetime import date
from typing import NamedTuple

from django.db.models import Min

from games.accounts.models import User
from games.daily.days import Period, today
from games.daily.leaderboards import table_sizes
from games.daily.models import Attempt, Challenge
from games.daily.tables import table_key
from games.play.kinds import Among


class Square(NamedTuple):
    day: date
    challenge: Challenge | None
    players: int
    attempt: Attempt | None
    missed: bool
    """The site had held its first challenge, but held none that day."""


def first_day() -> date:
    return Challenge.objects.aggregate(first=Min("day"))["first"] or today()


def weeks_of(month: Period, viewer: User | None) -> list[list[Square | None]]:
    """From Monday to Sunday, with None for a day of another month."""
    first, current = first_day(), today()
    held = Challenge.objects.filter(day__range=(month.first, min(month.last, current)))
    challenges = {challenge.day: challenge for challenge in held.select_related("deal")}
    players = table_sizes([_table_on(day) for day in challenges])
    mine = Attempt.objects.filter(player=viewer and viewer.pk, challenge__in=challenges)
    attempts = {attempt.challenge_id: attempt for attempt in mine.select_related("game")}

    def square(day: date) -> Square:
        missed = first < day < current and day not in challenges
        counted = players.get(_table_on(day), 0)
        return Square(day, challenges.get(day), counted, attempts.get(day), missed)

    return [
        [square(day) if day.month == month.first.month else None for day in week]
        for week in Calendar().monthdatescalendar(month.first.year, month.first.month)
    ]


def _table_on(day: date) -> str:
    return table_key(day.isoformat(), Among.PEOPLE)


def neighbours(period: Period, first: date | None = None) -> tuple[Period | None, Period | None]:
    """Give the periods before and after, as far back as the `first` challenge."""
    before, after = period.first.toordinal() - 1, period.last.toordinal() + 1
    held = range((first or first_day()).toordinal(), today().toordinal() + 1)
    earlier, later = (
        Period.around(date.fromordinal(day), period.kind) if day in held else None
        for day in (before, after)
    )
    return earlier, later
