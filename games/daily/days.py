"""The daily's days, and the periods that leaderboards cover."""

import calendar
import re
from datetime import UTC, date, datetime, timedelta
from functools import lru_cache
from typing import Literal, NamedTuple, get_args

from django.utils import timezone
from django.utils.text import capfirst
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from games.core.errors import NotFound
from games.core.site_days import ONE_DAY as ONE_DAY
from games.core.site_days import date_of
from games.core.site_days import start_of as start_of
from games.core.text import words

PeriodKind = Literal["day", "week", "month", "all"]
KINDS: tuple[PeriodKind, ...] = get_args(PeriodKind)

GRACE = timedelta(hours=2)
"""How long after midnight an attempt can still be finished."""

EARLIEST = date(2000, 1, 1)
_KEY_FORMS: list[tuple[PeriodKind, str, str]] = [
    ("day", r"\d{4}-\d\d-\d\d", ""),
    ("week", r"\d{4}-W\d\d", "-1"),
    ("month", r"\d{4}-\d\d", "-01"),
]


def today() -> date:
    return date_of(timezone.now())


def yesterday() -> date:
    """Give the day that ended as today began. A change of time zone can skip a date."""
    day = today()
    return min(day - ONE_DAY, date_of(start_of(day) - timedelta.resolution))


def closing_of(day: date) -> datetime:
    return start_of(day + ONE_DAY) + GRACE


def require_begun(day: date) -> date:
    if day > today():
        raise NotFound(_("That day has not begun yet."))
    if day < EARLIEST:
        raise NotFound(_("There were no daily challenges that long ago."))
    return day


def parse_day(text: str) -> date:
    """A day that has begun, from `2026-05-03` or `2026-5-3`."""
    try:
        day = datetime.strptime(text.strip(), "%Y-%m-%d").replace(tzinfo=UTC).date()
    except ValueError:
        raise NotFound(
            _("There is no such date. Write one as year-month-day: 2026-05-03.")
        ) from None
    return require_begun(day)


class Period(NamedTuple):
    """The days that one leaderboard adds up. A week runs from Monday."""

    kind: PeriodKind
    first: date
    last: date
    key: str

    @staticmethod
    def around(day: date, kind: PeriodKind = "day") -> "Period":
        return periods_of(day)[KINDS.index(kind)]

    @staticmethod
    def parse(key: str | None, default: PeriodKind = "day") -> "Period":
        """Read `2026-05-03`, `2026-W18`, `2026-05` or `all`. No key means the current one."""
        if not key or key == "all":
            return Period.around(today(), "all" if key else default)
        for kind, form, to_first_day in _KEY_FORMS:
            if re.fullmatch(form, key, re.ASCII):
                try:
                    first = date.fromisoformat(key + to_first_day)
                except ValueError:
                    break
                return Period.around(require_begun(first), kind)
        raise NotFound(_("A period is written as 2026-05-03, 2026-W18, 2026-05 or all."))

    @property
    def title(self) -> str:
        match self.kind:
            case "day":
                return words.day(self.first)
            case "week":
                return gettext("Week of %(day)s") % {"day": words.day(self.first)}
            case "month":
                return capfirst(words.day(self.first, "yMMMM"))
        return gettext("All time")


@lru_cache(maxsize=4096)
def periods_of(day: date) -> tuple[Period, ...]:
    """One of each kind."""
    year, week, weekday = day.isocalendar()
    monday = day - (weekday - 1) * ONE_DAY
    month_end = day.replace(day=calendar.monthrange(day.year, day.month)[1])
    return (
        Period("day", day, day, day.isoformat()),
        Period("week", monday, monday + 6 * ONE_DAY, f"{year}-W{week:02}"),
        Period("month", day.replace(day=1), month_end, f"{day:%Y-%m}"),
        Period("all", EARLIEST, date.max, "all"),
    )
