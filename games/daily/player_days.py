"""A day as it stands for one player. One query reads it, so nothing is kept that could go stale."""

import contextlib
from datetime import date
from typing import Any, NamedTuple

from django.db.models import FilteredRelation, OuterRef, Q, QuerySet, Subquery
from django.utils import timezone

from games.accounts.models import User
from games.computers.yardsticks import all_yardsticks
from games.core.db.prepared import prepared
from games.core.db.subqueries import ListOf
from games.core.errors import NotFound
from games.daily.challenges import challenge_on
from games.daily.computers import computer_results
from games.daily.days import ONE_DAY, closing_of, require_begun, today
from games.daily.models import Attempt, Challenge
from games.daily.schemas import ComputerResult, Streak
from games.daily.streaks import days_of, streak_in
from games.play.kinds import Among
from games.play.pool import NoDealReady
from games.solver import LEVELS


class _Score(NamedTuple):
    cards_home: int
    score_moves: int
    score_ms: int


class PlayerDay(NamedTuple):
    challenge: Challenge
    attempt: Attempt | None
    streak: Streak | None
    """A visitor has none."""
    computers: list[ComputerResult] | None
    """They are secret until the player has posted or the day is sealed."""
    unfinished: str | None
    """The address of the day before's attempt, while that can be finished."""
    first_day: date
    """The site's first challenge was on this day."""


def player_day(day: date, player: User | None, among: Among = Among.PEOPLE) -> PlayerDay:
    """Today's challenge is opened if need be. A day without one is refused."""
    while (found := _read(day, player, among)) is None:
        challenge_on(day)
    return found


def find_player_day(
    day: date, player: User | None, among: Among = Among.PEOPLE
) -> PlayerDay | None:
    """Return None if the day had no challenge, or no deal is ready yet."""
    with contextlib.suppress(NotFound, NoDealReady):
        return player_day(day, player, among)
    return None


def _read(day: date, player: User | None, among: Among) -> PlayerDay | None:
    before = require_begun(day) - ONE_DAY
    if not (found := _challenge(day, before, player.pk if player else 0, among)):
        return None
    [challenge] = found
    attempt: Attempt | None = getattr(challenge, "mine", None)
    if attempt and player:
        attempt.game.player, attempt.game.deal = player, challenge.deal
    posted = attempt.game if attempt and attempt.game.is_finished else None
    plans = {level: _Score(*score) for level, *score in challenge.yardsticks}
    computers = computer_results(plans, posted) if len(plans) == len(LEVELS) else []
    in_grace = day == today() and timezone.now() < closing_of(before)
    return PlayerDay(
        challenge=challenge,
        attempt=attempt,
        streak=streak_in(challenge.days) if player else None,
        computers=computers if posted or challenge.is_sealed else None,
        unfinished=challenge.unfinished if in_grace else None,
        first_day=challenge.first_day,
    )


@prepared
def _challenge(day: date, before: date, player_id: int, among: Among) -> QuerySet[Any]:
    played = all_yardsticks().filter(deal=OuterRef("deal"), pending=False)
    unfinished = Attempt.objects.filter(challenge=before, player=player_id, game__finished_at=None)
    return (
        Challenge.objects.filter(day=day)
        .annotate(
            mine=FilteredRelation("attempts", condition=Q(attempts__player=player_id)),
            days=days_of(player_id, among),
            yardsticks=ListOf(played, "level", *_Score._fields),
            unfinished=Subquery(unfinished.values("game__page")),
            first_day=Subquery(Challenge.objects.order_by("day").values("day")[:1]),
        )
        .select_related("deal", "mine__game")  # type: ignore[misc]
    )
