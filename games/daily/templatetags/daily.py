from datetime import datetime

from django import template
from django.utils import timezone

from games.daily.badges import NAMES
from games.daily.days import closing_of, yesterday

register = template.Library()


@register.filter
def seconds_until(moment: datetime) -> str:
    """By the server's clock, since a browser's may be wrong."""
    return f"{(moment - timezone.now()).total_seconds():.1f}"


@register.simple_tag
def yesterdays_closing() -> datetime:
    return closing_of(yesterday())


@register.filter
def badge_name(code: str) -> str:
    """Name a metal or a milestone."""
    return str(NAMES[code])
