"""A day as it stands for one player. One query reads it, so nothing is kept that could go stale."""

import contextlib
from datetime import date
from functools import cached_property
from typing import Any, NamedTuple

from django.db.models import FilteredRelation, OuterRef, Q, QuerySet, Subquery
from django.utils import timezone

from games.accounts.models import User
from games.computers.yardsticks import all_yardsticks
from games.contests.ranking import against_computers
from games.core.db.prepared import prepared
from games.core.db.subqueries import ListOf
from games.core.errors import NotFound
from games.daily.achievements import days_of, streak_in
from games.daily.challenges import challenge_on
from games.daily.days import GRACE, require_begun, yesterday
from games.daily.models import Attempt, Challenge
from games.daily.schemas import ComputerResult, Streak
from games.daily.tables import ORDER
from games.engine.cards import DECK_SIZE
from games.play.kinds import Among
from games.play.pool import NoDealReady
from games.solver import LEVELS


class _Score(NamedTuple):
    cards_home: int
    score_moves: int
    score_ms: int


class PlayerDay:
    """Each page works out only what it shows."""

    def __init__(self, row: Any, player: User | None) -> None:
        self._row, self._player = row, player
        self.challenge: Challenge = row
        self.attempt: Attempt | None = getattr(row, "mine", None)
        self.first_day: date = row.first_day
        """The site's first challenge was on this day."""
        if self.attempt and player:
            self.attempt.game.player, self.attempt.game.deal = player, self.challenge.deal

    @cached_property
    def streak(self) -> Streak | None:
        return streak_in(self._row.days) if self._player else None

    @cached_property
    def computers(self) -> list[ComputerResult] | None:
        """They are secret until the player has posted or the day is sealed."""
        posted = self.attempt.game if self.attempt and self.attempt.game.is_finished else None
        if not (posted or self.challenge.is_sealed):
            return None
        plans = {level: _Score(*score) for level, *score in self._row.yardsticks}
        if len(plans) < len(LEVELS):
            return []
        met = against_computers(posted, plans, ORDER) if posted and not posted.struck else []
        outcomes = {each.level: each.outcome for each in met}
        return [
            ComputerResult(
                level=level,
                won=plan.cards_home == DECK_SIZE,
                cards_home=plan.cards_home,
                moves=plan.score_moves,
                seconds=plan.score_ms / 1000,
                outcome=outcomes.get(level),
            )
            for level, plan in sorted(plans.items())
        ]

    @property
    def unfinished(self) -> str | None:
        """Give the address of yesterday's attempt, while that can be finished."""
        in_grace = timezone.now() < self.challenge.opens_at + GRACE
        return self._row.unfinished if in_grace else None


def player_day(day: date, player: User | None, among: Among = Among.PEOPLE) -> PlayerDay:
    """Today's challenge is opened if need be. A day without one is refused."""
    require_begun(day)
    while not (found := _challenge(day, yesterday(), player.pk if player else 0, among)):
        day = challenge_on(day).day
    return PlayerDay(found[0], player)


def find_player_day(
    day: date, player: User | None, among: Among = Among.PEOPLE
) -> PlayerDay | None:
    """Return None if the day had no challenge, or no deal is ready yet."""
    with contextlib.suppress(NotFound, NoDealReady):
        return player_day(day, player, among)
    return None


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
