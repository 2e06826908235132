"""A player's calendar subscription: downloaded, handed over or ended."""

from typing import Any

from django.utils.translation import gettext_lazy as _

from games.accounts.models import User
from games.accounts.player_data import PlayerData, register
from games.core.text.words import Text
from games.reminders.models import Reminder


@register
class ReminderData(PlayerData):
    def export(self, player: User) -> dict[str, Any]:
        """The key is left out, since the file may be passed on."""
        mine = Reminder.objects.filter(player=player)
        return {"reminder": mine.values("at", "time_zone", "language").first()}

    def hand_over(self, guest: User, account: User) -> list[Text]:
        theirs = Reminder.objects.filter(player=guest)
        if not Reminder.objects.filter(player=account).exists():
            theirs.update(player=account)
        elif theirs.exists():
            return [_("Your account has its own daily reminder, so the guest’s has stopped.")]
        return []

    def recount(self, player_id: int) -> None:
        Reminder.objects.filter(player=player_id, player__is_active=False).delete()

    def erase(self, player: User) -> None:
        Reminder.objects.filter(player=player).delete()
