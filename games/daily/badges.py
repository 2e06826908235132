"""What a player has earned, and what they can go on to while today's deal is still secret."""

from collections.abc import Iterator
from datetime import date
from itertools import groupby
from typing import Literal, NamedTuple

from django.utils.translation import gettext_lazy as _
from pydantic import BaseModel, Field

from games.accounts.models import User
from games.daily.achievements import Achievements, achievements_of, streaks_by_day
from games.daily.days import Period, today, yesterday
from games.solver import LEVELS

Metal = Literal["bronze", "silver", "gold"]
MilestoneName = Literal["first_win", "first_unaided_win", "week_streak"]

DAYS_FOR: dict[Metal, int] = {"bronze": 5, "silver": 15, "gold": 25}
WEEK = 7
NAMES = {
    "bronze": _("Bronze badge"),
    "silver": _("Silver badge"),
    "gold": _("Gold badge"),
    "first_win": _("First win"),
    "first_unaided_win": _("First unaided win"),
    "week_streak": _("A week’s streak"),
}


class MonthBadge(BaseModel):
    month: date = Field(description="Its first day.")
    days: int = Field(description="Dailies played in it.")
    metal: Metal
    earned_on: date


class Milestone(BaseModel):
    name: MilestoneName
    earned_on: date | None = Field(description="Null until it is earned.")


class Badges(BaseModel):
    """Earned only by a person's results that count."""

    months: list[MonthBadge] = Field(description="Newest first.")
    milestones: list[Milestone]

    @property
    def has_milestone(self) -> bool:
        return any(each.earned_on for each in self.milestones)


class MonthProgress(NamedTuple):
    days: int
    metal: Metal | None
    next_metal: Metal | None
    """Only while the month has enough days left for it."""
    days_to_go: int


class Awards:
    """A player's badges, and their progress towards the next."""

    def __init__(self, player: User, achieved: Achievements | None = None) -> None:
        achieved = achieved or achievements_of(player)
        streaks = streaks_by_day(achieved.days)
        self._played = [day for day, length in streaks.items() if length]
        earned: dict[MilestoneName, date | None] = {
            "first_win": achieved.first_win,
            "first_unaided_win": achieved.first_unaided_win,
            "week_streak": next((day for day in self._played if streaks[day] == WEEK), None),
        }
        self.badges = Badges(
            months=list(self._months())[::-1],
            milestones=[Milestone(name=name, earned_on=day) for name, day in earned.items()],
        )

    def _months(self) -> Iterator[MonthBadge]:
        for month, group in groupby(self._played, lambda day: day.replace(day=1)):
            days = list(group)
            if metal := _metal_for(len(days)):
                earned_on = days[DAYS_FOR[metal] - 1]
                yield MonthBadge(month=month, days=len(days), metal=metal, earned_on=earned_on)

    def progress_in(self, month: Period) -> MonthProgress:
        days = sum(month.first <= day <= month.last for day in self._played)
        left = (month.last - today()).days + (today() not in self._played)
        within_reach = (metal for metal, needed in DAYS_FOR.items() if days < needed <= days + left)
        goal = next(within_reach, None)
        return MonthProgress(days, _metal_for(days), goal, DAYS_FOR[goal] - days if goal else 0)

    def names_earned_on(self, day: date) -> list[str]:
        codes = [
            *(each.name for each in self.badges.milestones if each.earned_on == day),
            *(each.metal for each in self.badges.months if each.earned_on == day),
        ]
        return [str(NAMES[code]) for code in codes]


def _metal_for(days: int) -> Metal | None:
    return next((metal for metal in reversed(DAYS_FOR) if days >= DAYS_FOR[metal]), None)


class PastDay(BaseModel):
    day: date
    is_yesterday: bool
    game: str | None = Field(description="To review: the caller's, or else the best by a person.")
    is_own: bool


class Suggestions(BaseModel):
    today_played: bool
    sprint_level: int = Field(description="The computer above the highest that the caller beat.")
    last_sealed: PastDay | None = Field(description="Null on a site's first day.")
    earned_today: list[str] = Field(description="The names of badges and milestones.")


def suggestions_for(player: User) -> Suggestions:
    achieved, past = achievements_of(player), None
    if day := achieved.last_sealed:
        past = PastDay(
            day=day,
            is_yesterday=day == yesterday(),
            game=achieved.own_game or achieved.best_game,
            is_own=achieved.own_game is not None,
        )
    return Suggestions(
        today_played=achieved.played_today,
        sprint_level=min(achieved.level_beaten + 1, max(LEVELS)),
        last_sealed=past,
        earned_today=Awards(player, achieved).names_earned_on(today()),
    )
