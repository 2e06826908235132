from datetime import datetime
from typing import Any

from django import template
from django.db.models import Exists, OuterRef, QuerySet
from django.utils.html import format_html

from games.accounts.auth import viewer
from games.accounts.models import User
from games.clubs.describing import clubs_of
from games.clubs.models import Club
from games.core.db.prepared import prepared
from games.core.text.words import day
from games.tournaments.lists import waiting_for
from games.tournaments.models import Tournament

register = template.Library()

_CLUBS, _TOURNAMENTS = 6, 3


@register.inclusion_tag("clubs/_front.html", takes_context=True)
def clubs_panel(context: template.RequestContext, look: str = "panel") -> dict[str, Any]:
    """The reader's clubs and the tournaments that wait for them. With neither, it draws nothing."""
    if (user := viewer(context.request)) is None:
        return {}
    return {"look": look, "clubs": _open_clubs(user), "waiting": _waiting(user)}


@prepared
def _open_clubs(user: User) -> QuerySet[Club]:
    asked = user.memberships.filter(club=OuterRef("pk"), agrees_to_listing=False)
    clubs = clubs_of(user).filter(closed_at=None)
    return clubs.annotate(asks_me=Exists(asked.filter(club__listing_asked=True)))[:_CLUBS]


@prepared
def _waiting(user: User) -> QuerySet[Tournament]:
    return waiting_for(user)[:_TOURNAMENTS]


@register.filter
def moment(when: datetime, style: str = "time") -> str:
    """The day in UTC, until js/clubs/moments.js puts it in the reader's own time zone."""
    element = '<time data-moment="{}" datetime="{}">{}</time>'
    return format_html(element, style, when.isoformat(), day(when.date()))
