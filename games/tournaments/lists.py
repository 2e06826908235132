"""Tournaments for other pages to list."""

from django.db.models import Case, CharField, Exists, F, OuterRef, Q, QuerySet, Value, When
from django.db.models.functions import Cast, Concat

from games.accounts.models import User
from games.tournaments import access
from games.tournaments.club_events import Club
from games.tournaments.models import SECRET, TOURNAMENT, Tournament

Tournaments = QuerySet[Tournament]
_IN_PLAY_FIRST = Case(When(current__isnull=False, current__finished_at=None, then=0), default=1)
_SOONEST = (_IN_PLAY_FIRST, F("next_round_at").asc(nulls_last=True), "created_at")


def of_club(club: Club, viewer: User | None) -> tuple[Tournaments, Tournaments]:
    """Those that are unfinished, soonest first; and the others, latest first."""
    held = access.tournaments().filter(club=club)
    return _coming_and_past(held if club.has_member(viewer) else held.exclude(SECRET))


def _coming_and_past(held: Tournaments) -> tuple[Tournaments, Tournaments]:
    past = held.filter(finished_at__isnull=False).order_by("-finished_at")
    return held.filter(finished_at=None).order_by(*_SOONEST), past


def of_player(player: User) -> tuple[Tournaments, Tournaments]:
    """The same, of those that a player has joined or organises and can still see.

    The unfinished ones of their clubs are among them before they join.
    """
    joined = player.entries.filter(removed=False).exclude(left=True, tournament__finished_at=None)
    mine = Q(pk__in=joined.values("tournament")) | Q(pk__in=player.organised.values("pk"))
    in_my_club = Q(club__in=player.memberships.values("club"))
    entered = Q(pk__in=player.entries.values("tournament"))
    mine |= in_my_club & Q(finished_at=None) & ~entered
    seen = Q(club=None) | ~SECRET | in_my_club
    return _coming_and_past(access.tournaments().filter(mine, seen))


def waiting_for(player: User) -> Tournaments:
    """Their unfinished ones, but not those in whose current round the player has finished."""
    round_key = Concat(OuterRef("pk"), Value("-"), Cast(OuterRef("current__number"), CharField()))
    played = player.games.filter(mode=TOURNAMENT, contest=round_key, finished_at__isnull=False)
    return of_player(player)[0].exclude(Exists(played), current__finished_at=None)
