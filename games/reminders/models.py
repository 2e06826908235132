from datetime import time

from django.conf import settings
from django.db import models
from django.urls import reverse

from games.core.ids import ID_LENGTH, new_id


class Reminder(models.Model):
    """A player's subscription. Calendars send no cookie, so its key is all that guards it."""

    player = models.OneToOneField(settings.AUTH_USER_MODEL, models.CASCADE, related_name="+")
    key = models.CharField(max_length=ID_LENGTH, unique=True, default=new_id)
    at = models.TimeField(default=time(18), help_text="On the wall, in `time_zone`.")
    time_zone = models.CharField(max_length=64)
    language = models.CharField(max_length=10, help_text="For a player who has chosen none.")

    class Meta:
        default_permissions = ()

    def __str__(self) -> str:
        return f"Reminder {self.pk}"

    def get_absolute_url(self) -> str:
        return reverse("reminder-calendar", args=[self.key])
