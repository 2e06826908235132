from django import template
from django.utils.translation import gettext

from games.daily.badges import DAYS_FOR, NAMES

register = template.Library()


@register.filter
def badge_name(code: str) -> str:
    """Of a metal or a milestone."""
    return str(NAMES[code])


@register.simple_tag
def badge_terms() -> str:
    terms = gettext(
        "Play %(bronze)s dailies in a month for bronze, "
        "%(silver)s for silver and %(gold)s for gold."
    )
    return terms % DAYS_FOR
