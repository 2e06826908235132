from datetime import datetime

from django import template
from django.utils import timezone
from django.utils.translation import gettext

from games.daily.badges import DAYS_FOR, NAMES

register = template.Library()


@register.filter
def seconds_until(moment: datetime) -> str:
    """By the server's clock, since a browser's may be wrong."""
    return f"{(moment - timezone.now()).total_seconds():.1f}"


@register.filter
def badge_name(code: str) -> str:
    """Name a metal or a milestone."""
    return str(NAMES[code])


@register.simple_tag
def badge_terms() -> str:
    terms = gettext(
        "Play %(bronze)s dailies in a month for bronze, "
        "%(silver)s for silver and %(gold)s for gold."
    )
    return terms % DAYS_FOR
