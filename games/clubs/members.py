"""Joining and leaving, and who takes over from a club's last organiser."""

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from games.accounts.guests import require_guests_allowed
from games.accounts.models import User
from games.clubs import limits
from games.clubs.access import locked, require_open
from games.clubs.listing import list_if_agreed
from games.clubs.models import Club
from games.core.errors import Forbidden
from games.tournaments.club_events import (
    club_changed,
    club_closed,
    club_left,
    club_orphaned,
    club_unlisted,
)

REMOVED = _("An organiser removed you from this club, and only an organiser can let you back.")


@transaction.atomic
def join(club: Club, player: User) -> None:
    """For someone who holds the invitation, or can see the club."""
    User.objects.lock_to_act(player)
    club = locked(club)
    if club.has_member(player):
        return
    require_open(club)
    if player.is_guest:
        require_guests_allowed()
    if club.removals.filter(player=player).exists():
        raise Forbidden(REMOVED)
    limits.require_room_for_club(player)
    limits.require_room_for_member(club)
    ensure_organiser(club)
    club.memberships.create(player=player, agrees_to_listing=club.listed)


@transaction.atomic
def leave(club: Club, player: User) -> None:
    club = locked(club)
    if club.memberships.filter(player=player).delete()[0]:
        ensure_organiser(club)
        list_if_agreed(club)
        club_left(club, player)
        # With no organiser, and nobody left who may become one, it could never be run again.
        if not club.memberships.filter(joined_at__lte=club.orphaned_at or timezone.now()).exists():
            shut(club)


def ensure_organiser(club: Club) -> None:
    """Call it with the club locked, whenever the club may have lost its last organiser.

    If only guests are left, the role waits for one of them, and not for a stranger with the link.
    """
    heir = club.heirs().first()
    if heir and not heir.organiser:
        heir.organiser = True
        heir.save(update_fields=["organiser"])
        club_changed(club)
    if bool(heir) == bool(club.orphaned_at):
        club.orphaned_at = None if heir else timezone.now()
        club.save(update_fields=["orphaned_at"])
        club_orphaned(club)


def shut(club: Club) -> None:
    """With the club locked. One with no tournament is deleted; any other stays, to be read."""
    if not club.tournaments.exists():
        Club.objects.filter(pk=club.pk).delete()
        return
    club.closed_at, club.listed = club.closed_at or timezone.now(), False
    club.listing_asked = False
    club.save(update_fields=["closed_at", "listed", "listing_asked"])
    club.removals.all().delete()
    club_unlisted(club)
    club_closed(club)
