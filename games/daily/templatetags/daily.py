from datetime import datetime

from django import template
from django.utils import timezone

from games.daily.badges import NAMES

register = template.Library()


@register.filter
def seconds_until(moment: datetime) -> str:
    """By the server's clock, since a browser's may be wrong."""
    return f"{(moment - timezone.now()).total_seconds():.1f}"


@register.filter
def badge_name(code: str) -> str:
    """Name a metal or a milestone."""
    return str(NAMES[code])
