"""The calendar of past dailies."""

from calendar import Calendar
from collections.abc import Collection
from datetime import date
from typing import Any, NamedTuple

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.dates import WEEKDAYS_ABBR
from django.utils.translation import gettext_lazy as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from games.accounts.auth import viewer
from games.accounts.models import User
from games.core.errors import NotFound
from games.daily.achievements import achievements_of, made_up_days, streak_in
from games.daily.badges import Awards
from games.daily.challenges import first_day, neighbours
from games.daily.days import Period, today
from games.daily.models import Attempt, Challenge
from games.daily.player_days import find_player_day


class Square(NamedTuple):
    day: date
    challenge: Challenge | None
    attempt: Attempt | None
    made_up: bool
    missed: bool
    """The site had held its first challenge, but held none that day."""

    @property
    def can_practise(self) -> bool:
        is_left = self.attempt is None and not self.made_up
        return is_left and self.challenge is not None and self.challenge.is_sealed


@require_safe
@never_cache
def calendar_page(request: HttpRequest) -> HttpResponse:
    user, month = viewer(request), Period.parse(request.GET.get("month"), "month")
    if month.kind != "month":
        raise NotFound(_("A month is written as 2026-05."))
    find_player_day(today(), None)  # which opens today's, if need be
    earlier, later = neighbours(month)
    achieved = achievements_of(user) if user else None
    weeks = _weeks_of(month, user, made_up_days(achieved.days if achieved else []))
    context: dict[str, Any] = {
        "period": month,
        "earlier": earlier,
        "later": later,
        "weekdays": WEEKDAYS_ABBR.values(),
        "weeks": weeks,
        "can_practise": any(each and each.can_practise for week in weeks for each in week),
        "today": today(),
    }
    if user and achieved:
        progress = Awards(user, achieved).progress_in(month)
        context["own"] = {"streak": streak_in(achieved.days), "progress": progress}
    return render(request, "daily/calendar.html", context)


def _weeks_of(
    month: Period, viewer: User | None, made_up: Collection[date]
) -> list[list[Square | None]]:
    """Each runs from Monday to Sunday, with None for a day of another month."""
    first, current = first_day(), today()
    held = Challenge.objects.filter(day__range=(month.first, min(month.last, current)))
    challenges = {challenge.day: challenge for challenge in held.select_related("deal")}
    mine = Attempt.objects.filter(player=viewer and viewer.pk, challenge__in=challenges)
    attempts = {attempt.challenge_id: attempt for attempt in mine.select_related("game")}

    def square(day: date) -> Square:
        missed = first < day < current and day not in challenges
        return Square(day, challenges.get(day), attempts.get(day), day in made_up, missed)

    return [
        [square(day) if day.month == month.first.month else None for day in week]
        for week in Calendar().monthdatescalendar(month.first.year, month.first.month)
    ]
