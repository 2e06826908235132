"""The calendar of past days."""

from calendar import Calendar
from datetime import date
from typing import NamedTuple

from django.db.models import QuerySet, Sum

from games.accounts.models import User
from games.core.db.prepared import prepared
from games.daily.days import Period, today
from games.daily.models import Attempt, Challenge, Tally
from games.daily.tables import table_key
from games.play.kinds import Among


class Square(NamedTuple):
    day: date
    challenge: Challenge | None
    players: int
    attempt: Attempt | None
    missed: bool
    """The site had held its first challenge, but held none that day."""


@prepared
def _earliest() -> QuerySet[Challenge, date]:
    return Challenge.objects.order_by("day").values_list("day", flat=True)[:1]


def first_day() -> date:
    return min(_earliest(), default=today())


def weeks_of(month: Period, viewer: User | None) -> list[list[Square | None]]:
    """From Monday to Sunday, with None for a day of another month."""
    first, current = first_day(), today()
    held = Challenge.objects.filter(day__range=(month.first, min(month.last, current)))
    challenges = {challenge.day: challenge for challenge in held.select_related("deal")}
    tallies = Tally.objects.filter(period__in=[_table_on(day) for day in challenges])
    players = dict(tallies.values_list("period").annotate(Sum("players")))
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


def neighbours(period: Period) -> tuple[Period | None, Period | None]:
    """The periods before and after, as far as there have been challenges."""
    before, after = period.first.toordinal() - 1, period.last.toordinal() + 1
    held = range(first_day().toordinal(), today().toordinal() + 1)
    earlier, later = (
        Period.around(date.fromordinal(day), period.kind) if day in held else None
        for day in (before, after)
    )
    return earlier, later
