"""Making a club, and what its organisers can do."""

from django.db import transaction
from django.utils.translation import gettext_lazy as _

from games.accounts.models import AccountKind, User
from games.accounts.obscenity import checked_title
from games.clubs import members
from games.clubs.access import lock_for_organiser
from games.clubs.models import NAME_LENGTH, Club, Membership
from games.clubs.tournaments import club_changed, club_left, club_role_lost, club_unlisted
from games.core.errors import Conflict, Forbidden, NotFound
from games.core.http.throttle import throttle
from games.core.ids import new_id
from games.core.text.words import filled

NEW_CLUBS_A_DAY = 10
NAME_TOO_LONG = filled(_("A name has at most %(limit)s characters."), limit=NAME_LENGTH)


def checked_name(typed: str) -> str:
    blank = _("Give the club a name, with at least one letter or digit.")
    return checked_title(typed, NAME_LENGTH, too_long=NAME_TOO_LONG, blank=blank)


@transaction.atomic
def make_club(player: User, name: str, *, listed: bool = False) -> Club:
    if player.is_guest:
        raise Forbidden(_("Making a club needs an account. Add a password to keep yours."))
    name = checked_name(name)
    User.objects.lock_to_act(player)
    members.require_room_for_club(player)
    daily = filled(_("A player can make %(limit)s clubs a day."), limit=NEW_CLUBS_A_DAY)
    throttle(f"new-clubs:{player.pk}", limit=NEW_CLUBS_A_DAY, seconds=24 * 3600, message=daily)
    club = Club.objects.create(name=name, listed=listed)
    club.memberships.create(player=player, organiser=True, agrees_to_listing=listed)
    club.seasons.create(number=1, started_at=club.created_at)
    return club


@transaction.atomic
def change(club: Club, organiser: User, name: str | None, listed: bool | None) -> None:
    lock_for_organiser(club, organiser)
    if name is not None and name != club.name:
        club.name = checked_name(name)
    if listed is not None:
        if club.listed and not listed:
            club_unlisted(club)
        club.listed &= listed
        club.listing_asked = listed and not club.listed
    club.save(update_fields=["name", "listed", "listing_asked"])
    if listed:
        members.answer_listing(club, organiser, agrees=True)
    club_changed(club)


@transaction.atomic
def renew_invitation(club: Club, organiser: User) -> None:
    lock_for_organiser(club, organiser)
    club.invitation = new_id()
    club.save(update_fields=["invitation"])
    club_changed(club)


@transaction.atomic
def remove(club: Club, organiser: User, name: str) -> None:
    lock_for_organiser(club, organiser)
    if club.removals.filter(player__in=User.objects.named(name)).exists():
        return
    member = _member_named(club, name)
    if member.player == organiser:
        raise Conflict(_("You cannot remove yourself. Leave the club instead."))
    member.delete()
    club.removals.create(player=member.player)
    members.list_if_agreed(club)
    club_left(club, member.player)


@transaction.atomic
def readmit(club: Club, organiser: User, name: str) -> None:
    """Let them join again. It does not put them back, since that is their choice."""
    lock_for_organiser(club, organiser)
    club.removals.filter(player__in=User.objects.named(name)).delete()


@transaction.atomic
def set_role(club: Club, organiser: User, name: str, *, organises: bool) -> None:
    lock_for_organiser(club, organiser)
    member = _member_named(club, name)
    if organises and member.player.kind != AccountKind.PERSON:
        raise Conflict(_("A guest cannot organise a club until they keep their account."))
    if not organises and not club.organisers().exclude(pk=member.pk).exists():
        raise Conflict(_("A club needs an organiser. Share the role first."))
    if member.organiser and not organises:
        club_role_lost(club, member.player)
    member.organiser = organises
    member.save(update_fields=["organiser"])
    club_changed(club)


@transaction.atomic
def close(club: Club, organiser: User) -> None:
    lock_for_organiser(club, organiser)
    members.shut(club)


def _member_named(club: Club, name: str) -> Membership:
    named = club.members().filter(player__in=User.objects.named(name))
    if (member := named.select_related("player").first()) is None:
        raise NotFound(_("No member of the club has that name."))
    return member
