"""The site's days, which turn at midnight in the host's time zone.

A day that the daily has published keeps its hours, whatever the zone becomes. Those never change,
so each process holds them in memory, and no question here costs a query.
"""

from bisect import bisect_right
from collections.abc import Iterable
from datetime import UTC, date, datetime, time, timedelta
from operator import attrgetter
from typing import NamedTuple

from django.conf import settings

ONE_DAY = timedelta(days=1)
SHORTEST_DAY = timedelta(hours=22)
"""Daylight saving makes none shorter. A change of zone must not, or streaks would break on it."""


class SiteDay(NamedTuple):
    day: date
    opens_at: datetime
    ends_at: datetime
    next_day: date


_published: list[SiteDay] = []


def set_published(days: Iterable[SiteDay]) -> None:
    _published[:] = sorted(days)


def last_published() -> date:
    return _published[-1].day if _published else date.min


def date_of(moment: datetime) -> date:
    known = _known_up_to(moment, "opens_at")
    return known.day if known and moment < known.ends_at else _local_date(moment)


def start_of(day: date) -> datetime:
    known = _known_up_to(day, "day")
    if known and day - known.day <= ONE_DAY:
        return known.opens_at if known.day == day else known.ends_at
    return _midnight(day)


def _known_up_to(value: date | datetime, field: str) -> SiteDay | None:
    """Find the last day whose `field` is at most `value`: a published one, or the one to come."""
    key = attrgetter(field)
    if not (count := bisect_right(_published, value, key=key)):
        return None
    found = _published[count - 1]
    if count == len(_published) and key(coming := _after(found)) <= value:
        return coming
    return found


def _after(last: SiteDay) -> SiteDay:
    """Only its end depends on the zone, so processes that disagree still name the same day."""
    next_day = last.next_day + ONE_DAY
    while _midnight(next_day) - last.ends_at < SHORTEST_DAY:
        next_day += ONE_DAY
    return SiteDay(last.next_day, last.ends_at, _midnight(next_day), next_day)


def _local_date(moment: datetime) -> date:
    return moment.astimezone(settings.DAY_ZONE).date()


def _midnight(day: date) -> datetime:
    """Where midnight comes twice, this is the first. Where clocks skip it, it is when they do."""
    return datetime.combine(day, time(), settings.DAY_ZONE).astimezone(UTC)
