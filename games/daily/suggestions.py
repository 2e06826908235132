"""What a player can do while today's deal is still secret. All of it is about other deals."""

from datetime import date

from pydantic import BaseModel, Field

from games.accounts.models import User
from games.contests.contest import all_contests
from games.core.db.prepared import first
from games.daily.attempts import attempt_on
from games.daily.badges import Awards
from games.daily.challenges import sealed_days
from games.daily.days import ONE_DAY, Period, today
from games.daily.leaderboards import leaderboard
from games.play.kinds import Among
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
    beaten = max(each.level_beaten(player, player, Among.PEOPLE) for each in all_contests())
    sealed = first(sealed_days(limit=1))
    return Suggestions(
        today_played=attempt_on(today(), player) is not None,
        sprint_level=min(beaten + 1, max(LEVELS)),
        last_sealed=_past_day(sealed, player) if sealed else None,
        earned_today=Awards(player).names_earned_on(today()),
    )


def _past_day(day: date, player: User) -> PastDay:
    own = attempt_on(day, player)
    game = own.game_id if own and own.game.moves else None
    return PastDay(
        day=day,
        is_yesterday=day == today() - ONE_DAY,
        game=game or _best_game(day),
        is_own=game is not None,
    )


def _best_game(day: date) -> str | None:
    top = leaderboard(Period.around(day), among=Among.PEOPLE, limit=1).entries
    return next((row.game for row in top if row.cards_home), None)
