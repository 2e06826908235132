"""A player's part in clubs: downloaded, handed over, erased, or changed with their account."""

from collections.abc import Collection
from typing import Any

from django.db import transaction
from django.db.models import F
from django.utils.translation import gettext_lazy as _

from games.accounts.models import User
from games.clubs.limits import room_for_clubs
from games.clubs.members import ensure_organiser, leave
from games.clubs.models import Club, Removal
from games.core.words import Text, filled


def export(player: User) -> dict[str, Any]:
    """A removal does not name its club, of which the player is now an outsider."""
    memberships = player.memberships.order_by("joined_at")
    removals = Removal.objects.filter(player=player).order_by("removed_at")
    return {
        "memberships": list(
            memberships.values(
                "club", "organiser", "agrees_to_listing", "joined_at", name=F("club__name")
            )
        ),
        "removals": list(removals.values("removed_at")),
    }


def erase(player: User) -> None:
    for club in Club.objects.filter(memberships__player=player):
        leave(club, player)
    Removal.objects.filter(player=player).delete()


def hand_over(guest: User, account: User) -> list[Text]:
    """With both accounts locked. Signing in does not shake off a removal, on either side."""
    joined = account.memberships.values("club")
    barred = Removal.objects.filter(player=account).values("club")
    removals = Removal.objects.filter(player=guest).exclude(club__in=joined)
    removals.exclude(club__in=barred).update(player=account)
    notes: list[Text] = []
    for club in _locked_clubs_of(guest):
        if club.has_member(account):
            continue
        has_room = club.closed_at is not None or room_for_clubs(account) > 0
        if has_room and not club.removals.filter(player=account).exists():
            club.memberships.filter(player=guest).update(player=account)
            ensure_organiser(club)
        else:
            left = _("Your account could not take your place in the club “%(name)s”.")
            notes.append(filled(left, name=club.name))
    return notes


def follow_account(
    instance: User, created: bool, raw: bool, update_fields: Collection[str] | None, **_: Any
) -> None:
    """When an account is saved. A ban can take a club's organiser; a kept account can be one."""
    if not (created or raw) and (update_fields is None or "is_active" in update_fields):
        with transaction.atomic():
            for club in _locked_clubs_of(instance):
                ensure_organiser(club)


def _locked_clubs_of(player: User) -> list[Club]:
    clubs = Club.objects.filter(pk__in=player.memberships.values("club"))
    return list(clubs.select_for_update(no_key=True).order_by("pk"))
