"""Making a club, and what its organisers can do to one that `organised_club` has locked."""

from django.db import transaction
from django.utils.translation import gettext_lazy as _

from games.accounts.models import AccountKind, User
from games.accounts.obscenity import checked_title
from games.clubs import members
from games.clubs.models import NAME_LENGTH, Club, Membership
from games.core.errors import Conflict, Forbidden, NotFound
from games.core.http.throttle import throttle
from games.core.text.words import filled

NEW_CLUBS_A_DAY = 10
NAME_TOO_LONG = filled(_("A name has at most %(limit)s characters."), limit=NAME_LENGTH)


def checked_name(typed: str) -> str:
    blank = _("Give the club a name, with at least one letter or digit.")
    return checked_title(typed, NAME_LENGTH, too_long=NAME_TOO_LONG, blank=blank)


@transaction.atomic
def make_club(player: User, name: str, *, listed: bool = False) -> Club:
    if player.is_guest:
        raise Forbidden(_("Making a club needs an account. Keep yours first."))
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
def club_of_friends(player: User) -> Club:
    """A second press, or a second tab, finds the club that the first one made."""
    User.objects.lock_to_act(player)
    organised = Club.objects.filter(memberships__player=player, memberships__organiser=True)
    known = organised.filter(listed=False, closed_at=None).order_by("created_at").first()
    return known or make_club(player, _("%(name)s and friends") % {"name": player.username})


def change(club: Club, organiser: User, name: str | None, listed: bool | None) -> None:
    if name is not None and name != club.name:
        club.name = checked_name(name)
    if listed is not None:
        if club.listed and not listed:
            members.hide_games(club)
        club.listed &= listed
        club.listing_asked = listed and not club.listed
    club.save(update_fields=["name", "listed", "listing_asked"])
    if listed:
        members.answer_listing(club, organiser, agrees=True)
    club.announce()


def remove(club: Club, organiser: User, name: str) -> None:
    if club.removals.filter(player__in=User.objects.named(name)).exists():
        return
    member = _member_named(club, name)
    if member.player == organiser:
        raise Conflict(_("You cannot remove yourself. Leave the club instead."))
    member.delete()
    club.removals.create(player=member.player)
    members.after_leaving(club, member.player)


def set_role(club: Club, name: str, *, organises: bool) -> None:
    member = _member_named(club, name)
    if organises and member.player.kind != AccountKind.PERSON:
        raise Conflict(_("A guest cannot organise a club until they keep their account."))
    if not organises and not club.organisers().exclude(pk=member.pk).exists():
        raise Conflict(_("A club needs an organiser. Share the role first."))
    if member.organiser and not organises:
        members.drop_roles(club, member.player)
    member.organiser = organises
    member.save(update_fields=["organiser"])
    club.announce()


def _member_named(club: Club, name: str) -> Membership:
    named = club.members().filter(player__in=User.objects.named(name))
    if (member := named.select_related("player").first()) is None:
        raise NotFound(_("No member of the club has that name."))
    return member
