"""What a player can do while today's deal is still secret. All of it is about other deals."""

from datetime import date

from pydantic import BaseModel, Field

from games.accounts.models import User
from games.daily.achievements import achievements_of
from games.daily.badges import Awards
from games.daily.days import ONE_DAY, today
from games.solver import LEVELS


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
            is_yesterday=day == today() - ONE_DAY,
            game=achieved.own_game or achieved.best_game,
            is_own=achieved.own_game is not None,
        )
    return Suggestions(
        today_played=achieved.played_today,
        sprint_level=min(achieved.level_beaten + 1, max(LEVELS)),
        last_sealed=past,
        earned_today=Awards(player, achieved).names_earned_on(today()),
    )
