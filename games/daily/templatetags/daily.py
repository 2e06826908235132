from datetime import datetime
from typing import Any

from django import template
from django.utils import timezone
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from games.daily.badges import DAYS_FOR, NAMES
from games.daily.days import periods_of, today
from games.play.kinds import Among

register = template.Library()

_TAB_NAMES = {"day": _("Day"), "week": _("Week"), "month": _("Month"), "all": _("All time")}


@register.inclusion_tag("daily/_tabs.html")
def leaderboard_tabs(current: str, among: Among = Among.PEOPLE) -> dict[str, Any]:
    """`current` is a kind of period, or `ratings`."""
    tabs = [(each.kind, _TAB_NAMES[each.kind], each.key) for each in periods_of(today())]
    return {"tabs": tabs, "current": current, "players": among if among == Among.PROGRAMS else ""}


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
