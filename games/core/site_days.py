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
    """It opens as the last one ends, has a later date, and ends at a midnight of today's zone."""
    day = max(last.day + ONE_DAY, _local_date(last.ends_at))
    ends_at = _midnight(day + ONE_DAY)
    if ends_at - last.ends_at < SHORTEST_DAY:
        ends_at = _midnight(day + 2 * ONE_DAY)
    return SiteDay(day, last.ends_at, ends_at)


def _local_date(moment: datetime) -> date:
    return moment.astimezone(settings.DAY_ZONE).date()


def _midnight(day: date) -> datetime:
    """Where midnight comes twice, this is the first. Where clocks skip it, it is when they do."""
    return datetime.combine(day, time(), settings.DAY_ZONE).astimezone(UTC)
