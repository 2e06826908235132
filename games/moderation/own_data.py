"""A player's part in reports and decisions: downloaded, handed over or erased with the account."""

from typing import Any

from django.db.models import Exists, F, OuterRef

from games.accounts.models import User
from games.accounts.player_data import PlayerData, register
from games.core.text.words import Text
from games.moderation.models import Decision, Kind, Reason, Report


@register
class ModerationData(PlayerData):
    def export(self, player: User) -> dict[str, Any]:
        """It says neither who made a report nor what they wrote, which could give them away."""
        made, received = player.reports_made.order_by("pk"), player.reports.order_by("pk")
        decisions = player.decisions.order_by("pk")
        section = {
            "reports_made": list(
                made.values("reason", "note", "created_at", about=F("player__username"))
            ),
            "reports_received": list(
                received.values("reason", "name", "created_at", settled_at=F("settled_by__made_at"))
            ),
            "decisions": list(decisions.values("kind", "made_at", "game", "old_name", "new_name")),
        }
        return {"moderation": section}

    def hand_over(self, guest: User, account: User) -> list[Text]:
        """The games have moved by now. Signing in does not shake off a strike or a report."""
        guest.decisions.filter(game__player=account).update(player=account)
        waiting = Report.objects.filter(settled_by=None)
        unfair = waiting.filter(reason=Reason.PLAY)
        known = unfair.filter(player=account).exclude(reporter=None).values("reporter")
        new = unfair.filter(player=guest).exclude(reporter__in=known).exclude(reporter=account)
        new.update(player=account)
        # Those that the guest made would otherwise lose their notes as the guest is erased.
        same = waiting.filter(
            reporter=account,
            player=OuterRef("player"),
            reason=OuterRef("reason"),
            name=OuterRef("name"),
        )
        guest.reports_made.filter(~Exists(same)).exclude(player=account).update(reporter=account)
        return []

    def erase(self, player: User) -> None:
        """A strike stays with its game, under no name, so that it can still be undone."""
        player.reports.all().delete()
        Report.objects.filter(reporter=player).update(reporter=None, note="")
        Decision.objects.filter(player=player).exclude(
            kind__in=[Kind.STRIKE, Kind.RESTORE]
        ).delete()
