"""Tournaments for other pages to list."""

from django.db.models import Case, CharField, Exists, F, OuterRef, QuerySet, Value, When
from django.db.models.functions import Cast, Concat

from games.accounts.models import User
from games.tournaments.models import TOURNAMENT, Tournament

_IN_PLAY_FIRST = Case(When(current__isnull=False, current__finished_at=None, then=0), default=1)
_SOONEST = (_IN_PLAY_FIRST, F("next_round_at").asc(nulls_last=True), "created_at")


def waiting_for(player: User) -> QuerySet[Tournament]:
    """Their unfinished ones, but not those in whose current round the player has finished."""
    round_key = Concat(OuterRef("pk"), Value("-"), Cast(OuterRef("current__number"), CharField()))
    played = player.games.filter(mode=TOURNAMENT, contest=round_key, finished_at__isnull=False)
    mine = Tournament.objects.of_player(player).filter(finished_at=None).order_by(*_SOONEST)
    return mine.select_related("club", "current").exclude(Exists(played), current__finished_at=None)
