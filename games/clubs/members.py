"""Joining and leaving, agreeing to be listed, and who takes over from the last organiser."""

from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from games.accounts.guests import require_guests_allowed
from games.accounts.models import User
from games.clubs.access import lock, require_open
from games.clubs.models import Club, Membership
from games.clubs.tournaments import (
    club_changed,
    club_closed,
    club_left,
    club_orphaned,
    club_unlisted,
)
from games.core.errors import Conflict, Forbidden
from games.core.text.words import filled, number
from games.tournaments.models import Entrant

MEMBERS = 1000
CLUBS_PER_PLAYER = 20
REMOVED = _("An organiser removed you from this club, and only an organiser can let you back.")


@transaction.atomic
def join(club: Club, player: User) -> None:
    """The player holds the invitation, or can see the club."""
    User.objects.lock_to_act(player)
    lock(club)
    if club.has_member(player):
        return
    require_open(club)
    if player.is_guest:
        require_guests_allowed()
    if club.removals.filter(player=player).exists():
        raise Forbidden(REMOVED)
    require_room_for_club(player)
    if club.members().count() >= MEMBERS:
        full = _("This club is full: a club can have %(limit)s members.")
        raise Conflict(filled(full, limit=number(MEMBERS)))
    ensure_organiser(club)
    club.memberships.create(player=player, agrees_to_listing=club.listed)


@transaction.atomic
def leave(club: Club, player: User) -> None:
    lock(club)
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
    is_orphaned, was_orphaned = heir is None, club.orphaned_at is not None
    if is_orphaned != was_orphaned:
        club.orphaned_at = timezone.now() if is_orphaned else None
        club.save(update_fields=["orphaned_at"])
        club_orphaned(club)


def shut(club: Club) -> None:
    """Close a locked club. One with no tournament is deleted; any other stays, to be read."""
    if not club.tournaments.exists():
        Club.objects.filter(pk=club.pk).delete()
        return
    club.closed_at, club.listed = club.closed_at or timezone.now(), False
    club.listing_asked = False
    club.save(update_fields=["closed_at", "listed", "listing_asked"])
    club.removals.all().delete()
    club_unlisted(club)
    club_closed(club)


def awaited(club: Club) -> QuerySet[Membership]:
    return club.members().filter(agrees_to_listing=False)


@transaction.atomic
def answer_listing(club: Club, player: User, *, agrees: bool) -> None:
    """Listing a club shows its members to everyone, so one refusal ends the request.

    An answer that comes too late changes nothing.
    """
    lock(club)
    if club.listing_asked and club.members().filter(player=player).update(agrees_to_listing=agrees):
        club.listing_asked = agrees
        club.save(update_fields=["listing_asked"])
        list_if_agreed(club)


def list_if_agreed(club: Club) -> None:
    """Call it with the club locked, whenever the last who had to agree may have done so or gone."""
    if club.listing_asked and not awaited(club).exists():
        club.listed, club.listing_asked = True, False
        club.save(update_fields=["listed", "listing_asked"])
        # Those who have left cannot be asked.
        entrants = Entrant.objects.filter(tournament__club=club)
        gone = entrants.exclude(player__in=club.memberships.values("player"))
        club.tournaments.filter(pk__in=gone.values("tournament")).update(members_only=True)


def room_for_clubs(player: User) -> int:
    """Count how many more the player can be in. Closed ones do not count."""
    return CLUBS_PER_PLAYER - Membership.objects.filter(player=player, club__closed_at=None).count()


def require_room_for_club(player: User) -> None:
    if room_for_clubs(player) <= 0:
        message = _("A player can be in %(limit)s clubs. Leave one first.")
        raise Conflict(filled(message, limit=CLUBS_PER_PLAYER))
