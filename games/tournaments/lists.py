"""Tournaments for other pages to list."""

from django.db.models import F, Q, QuerySet

from games.accounts.models import User
from games.tournaments import access
from games.tournaments.members import Club, game_of
from games.tournaments.models import Tournament

Tournaments = QuerySet[Tournament]
_SOONEST = (F("next_round_at").asc(nulls_first=True), "created_at")


def of_club(club: Club) -> tuple[Tournaments, Tournaments]:
    """Those that are unfinished, soonest first; and the others, latest first."""
    return _coming_and_past(access.tournaments().filter(club=club))


def _coming_and_past(held: Tournaments) -> tuple[Tournaments, Tournaments]:
    past = held.filter(finished_at__isnull=False).order_by("-finished_at")
    return held.filter(finished_at=None).order_by(*_SOONEST), past


def of_player(player: User) -> tuple[Tournaments, Tournaments]:
    """The same, of those that a player has joined or organises and can still see."""
    joined = player.entries.filter(removed=False).exclude(left=True, tournament__finished_at=None)
    mine = Q(pk__in=joined.values("tournament")) | Q(pk__in=player.organised.values("pk"))
    seen = Q(club=None) | Q(club__listed=True) | Q(club__in=player.memberships.values("club"))
    return _coming_and_past(access.tournaments().filter(mine, seen))


def waiting_for(player: User) -> list[Tournament]:
    """Their unfinished ones, but not those in whose current round the player has finished."""
    return [each for each in of_player(player)[0] if not _has_played(each, player)]


def _has_played(tournament: Tournament, player: User) -> bool:
    game = game_of(tournament, player) if tournament.in_play else None
    return game is not None and game.is_finished
