from django.conf import settings
from django.db import models
from django.db.models import Q
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from games.accounts.models import NAME_LENGTH
from games.fair_play.models import Flag
from games.play.models import Game

NOTE_LENGTH = 300
MODERATE = "moderation.moderate"
"""The permission that opens the moderation page."""


class Kind(models.TextChoices):
    CLEAR = "clear"
    REOPEN = "reopen"
    STRIKE = "strike"
    RESTORE = "restore"
    BAN = "ban"
    UNBAN = "unban"
    RENAME = "rename"
    RENAME_BACK = "rename-back"
    RESET_LINK = "reset-link"
    END_LINK = "end-link"


OPPOSITES = {
    Kind.CLEAR: Kind.REOPEN,
    Kind.STRIKE: Kind.RESTORE,
    Kind.BAN: Kind.UNBAN,
    Kind.RENAME: Kind.RENAME_BACK,
    Kind.RESET_LINK: Kind.END_LINK,
}


class Decision(models.Model):
    """One thing that staff did. Undoing it adds another, so the record only grows."""

    kind = models.CharField(max_length=12, choices=Kind)
    staff = models.ForeignKey(settings.AUTH_USER_MODEL, models.PROTECT, related_name="+")
    player = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="decisions")
    made_at = models.DateTimeField(default=timezone.now)
    undoes = models.OneToOneField("self", models.CASCADE, null=True, related_name="undoing")

    game = models.ForeignKey(Game, models.CASCADE, null=True, related_name="+")
    flag = models.ForeignKey(Flag, models.SET_NULL, null=True, related_name="+")
    was_held = models.BooleanField(default=False, help_text="It moved a held result.")
    old_name = models.CharField(max_length=NAME_LENGTH, blank=True)
    new_name = models.CharField(max_length=NAME_LENGTH, blank=True)
    unread = models.BooleanField(default=False, help_text="The player has yet to dismiss it.")

    class Meta:
        permissions = [("moderate", "Can use the moderation page")]
        default_permissions = ()
        indexes = [
            models.Index(fields=["player"], condition=Q(unread=True), name="decision_unread")
        ]

    def __str__(self) -> str:
        return f"Decision {self.pk}"

    @property
    def concerns_player(self) -> bool:
        """Nobody is told of a suspicion that changed nothing for them."""
        return self.was_held or self.kind not in (Kind.CLEAR, Kind.REOPEN)

    @property
    def may_be_disputed(self) -> bool:
        return self.kind in (Kind.REOPEN, Kind.STRIKE, Kind.BAN, Kind.RENAME, Kind.RESET_LINK)

    @property
    def can_be_undone(self) -> bool:
        return self.kind in OPPOSITES and not hasattr(self, "undoing")


class Reason(models.TextChoices):
    NAME = "name", _("The name is offensive, or passes for someone else")
    PLAY = "play", _("They seem to cheat, or to spoil games for others")


class Report(models.Model):
    player = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="reports")
    reporter = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="reports_made"
    )
    reason = models.CharField(max_length=4, choices=Reason)
    name = models.CharField(max_length=NAME_LENGTH, blank=True, help_text="If that is the reason.")
    note = models.CharField(max_length=NOTE_LENGTH, blank=True)
    created_at = models.DateTimeField(default=timezone.now)
    settled_by = models.ForeignKey(Decision, models.CASCADE, null=True, related_name="reports")

    class Meta:
        default_permissions = ()

    def __str__(self) -> str:
        return f"Report {self.pk}"
