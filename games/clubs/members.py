"""Joining and leaving, listing and closing, and what each does to a club's tournaments."""

from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from games.accounts.guests import require_guests_allowed
from games.accounts.models import User
from games.clubs.access import lock, require_open
from games.clubs.models import Club, Membership
from games.core.errors import Conflict, Forbidden
from games.core.realtime.hub import hub
from games.core.text.words import filled, number
from games.tournaments import members as entrants
from games.tournaments import running, timetable
from games.tournaments.models import Entrant, Round, club_topic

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
        after_leaving(club, player)
        # With no organiser, and nobody left who may become one, it could never be run again.
        if not club.memberships.filter(joined_at__lte=club.orphaned_at or timezone.now()).exists():
            shut(club)


def after_leaving(club: Club, player: User) -> None:
    """Call it with the club locked. The player leaves its tournaments too."""
    list_if_agreed(club)
    entries = player.entries.filter(tournament__club=club, tournament__finished_at=None)
    for tournament_id in entries.values_list("tournament", flat=True):
        entrants.leave(tournament_id, player)
    drop_roles(club, player)
    hub.publish_on_commit(club_topic(club.pk), player.pk)


def drop_roles(club: Club, player: User) -> None:
    for tournament in player.organised.filter(club=club):
        entrants.drop_organiser(tournament, player)


def ensure_organiser(club: Club) -> None:
    """Call it with the club locked, whenever the club may have lost its last organiser.

    If only guests are left, the role waits for one of them, and not for a stranger with the link.
    """
    heir = club.heirs().first()
    if heir and not heir.organiser:
        heir.organiser = True
        heir.save(update_fields=["organiser"])
        club.announce()
    is_orphaned, was_orphaned = heir is None, club.orphaned_at is not None
    if is_orphaned != was_orphaned:
        club.orphaned_at = timezone.now() if is_orphaned else None
        club.save(update_fields=["orphaned_at"])
        for tournament in club.tournaments.filter(finished_at=None):
            entrants.carry_on_if_orphaned(tournament)


def shut(club: Club) -> None:
    """Close a locked club. One with no tournament is deleted; any other stays, to be read."""
    if not club.tournaments.exists():
        Club.objects.filter(pk=club.pk).delete()
        return
    club.closed_at, club.listed = club.closed_at or timezone.now(), False
    club.listing_asked = False
    club.save(update_fields=["closed_at", "listed", "listing_asked"])
    club.removals.all().delete()
    hide_games(club)
    for tournament in club.tournaments.filter(weekly=True):
        timetable.stop_repeating(tournament)
    for tournament in club.tournaments.filter(finished_at=None):
        running.stop(tournament.pk, cancel=True)


def hide_games(club: Club) -> None:
    """Call it with the club locked, when it stops being listed."""
    for round in Round.objects.filter(tournament__club=club):
        round.games.filter(private=False).update(private=True)
    hub.publish_on_commit(club_topic(club.pk))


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
        entries = Entrant.objects.filter(tournament__club=club)
        gone = entries.exclude(player__in=club.memberships.values("player"))
        club.tournaments.filter(pk__in=gone.values("tournament")).update(members_only=True)


def room_for_clubs(player: User) -> int:
    """Count how many more the player can be in. Closed ones do not count."""
    return CLUBS_PER_PLAYER - Membership.objects.filter(player=player, club__closed_at=None).count()


def require_room_for_club(player: User) -> None:
    if room_for_clubs(player) <= 0:
        message = _("A player can be in %(limit)s clubs. Leave one first.")
        raise Conflict(filled(message, limit=CLUBS_PER_PLAYER))
