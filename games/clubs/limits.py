"""The limits on clubs. docs/clubs.md states them."""

from django.utils.translation import gettext_lazy as _

from games.accounts.models import User
from games.clubs.models import Club, Membership
from games.core.errors import Conflict
from games.core.http.throttle import throttle
from games.core.text.words import filled, number

MEMBERS = 1000
CLUBS_PER_PLAYER = 20
NEW_CLUBS_A_DAY = 10
SEASONS = 500


def room_for_clubs(player: User) -> int:
    """How many more the player can be in. Closed ones do not count."""
    return CLUBS_PER_PLAYER - Membership.objects.filter(player=player, club__closed_at=None).count()


def require_room_for_club(player: User) -> None:
    if room_for_clubs(player) <= 0:
        message = _("A player can be in %(limit)s clubs. Leave one first.")
        raise Conflict(filled(message, limit=CLUBS_PER_PLAYER))


def require_room_for_member(club: Club) -> None:
    if club.members().count() >= MEMBERS:
        message = _("This club is full: a club can have %(limit)s members.")
        raise Conflict(filled(message, limit=number(MEMBERS)))


def count_new_club(player: User) -> None:
    message = filled(_("A player can make %(limit)s clubs a day."), limit=NEW_CLUBS_A_DAY)
    throttle(f"new-clubs:{player.pk}", limit=NEW_CLUBS_A_DAY, seconds=24 * 3600, message=message)
