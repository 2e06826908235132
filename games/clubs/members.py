"""Joining and leaving, and who takes over from a club's last organiser."""

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from games.accounts.guests import require_guests_allowed
from games.accounts.models import AccountKind, User
from games.clubs import limits
from games.clubs.access import locked, require_open
from games.clubs.listing import list_if_agreed
from games.clubs.models import Club
from games.core.errors import Forbidden
from games.tournaments.members import club_changed, club_closed, club_left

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
    club.memberships.create(player=player, agrees_to_listing=club.listed)
    ensure_organiser(club)


def leave(club: Club, player: User) -> None:
    with transaction.atomic():
        club = locked(club)
        if not club.memberships.filter(player=player).delete()[0]:
            return
        ensure_organiser(club)
        list_if_agreed(club)
        has_closed = not club.memberships.exists() and shut(club)
    # Ending a game waits for the writer's thread, so it is done outside the transaction.
    club_left(club, player)
    if has_closed:
        club_closed(club)


def ensure_organiser(club: Club) -> None:
    """Call it with the club locked, whenever the club may have lost its last organiser."""
    able = club.members().filter(player__kind=AccountKind.PERSON)
    heir = able.order_by("-organiser", "joined_at", "pk").first()
    if heir and not heir.organiser:
        heir.organiser = True
        heir.save(update_fields=["organiser"])


def shut(club: Club) -> bool:
    """With the club locked. One with no tournament is deleted; any other stays, to be read.

    Returns whether it stays. If so, call `club_closed` once the lock is released.
    """
    if not club.tournaments.exists():
        Club.objects.filter(pk=club.pk).delete()
        return False
    club.closed_at, club.listed = club.closed_at or timezone.now(), False
    club.listing_asked = False
    club.save(update_fields=["closed_at", "listed", "listing_asked"])
    club.removals.all().delete()
    club_changed(club)
    return True
