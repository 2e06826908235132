"""A player's part in clubs: downloaded, handed over, erased, or changed with their account."""

from collections.abc import Collection
from typing import Any

from django.db.models import F
from django.utils.translation import gettext_lazy as _

from games.accounts.models import User
from games.accounts.player_data import PlayerData, register
from games.clubs.members import ensure_organiser, leave, room_for_clubs
from games.clubs.models import Club, Membership, Removal
from games.core.db.queries import lock_rows
from games.core.text.words import Text, filled


@register
class ClubData(PlayerData):
    turn = 0

    def lock(self, player_ids: Collection[int]) -> None:
        joined = Membership.objects.filter(player__in=player_ids).values("club")
        lock_rows(Club.objects.filter(pk__in=joined))

    def export(self, player: User) -> dict[str, Any]:
        """A removal does not name its club, of which the player is now an outsider."""
        memberships = player.memberships.order_by("joined_at").values(
            "club", "organiser", "agrees_to_listing", "joined_at", name=F("club__name")
        )
        removals = Removal.objects.filter(player=player).order_by("removed_at").values("removed_at")
        return {"clubs": {"memberships": list(memberships), "removals": list(removals)}}

    def hand_over(self, guest: User, account: User) -> list[Text]:
        """Signing in does not shake off a removal, on either side."""
        joined = account.memberships.values("club")
        barred = Removal.objects.filter(player=account).values("club")
        removals = Removal.objects.filter(player=guest).exclude(club__in=joined)
        removals.exclude(club__in=barred).update(player=account)
        notes: list[Text] = []
        for club in Club.objects.filter(memberships__player=guest):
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

    def recount(self, player_id: int) -> None:
        """A ban can take a club's organiser, and a kept account can be one."""
        for club in Club.objects.filter(memberships__player=player_id):
            ensure_organiser(club)

    def erase(self, player: User) -> None:
        for club in Club.objects.filter(memberships__player=player):
            leave(club, player)
        Removal.objects.filter(player=player).delete()
