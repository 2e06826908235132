"""A player hears of a decision on their next page, and on every page until they dismiss it."""

from django.contrib.auth import SESSION_KEY
from django.db.models import QuerySet
from django.http import HttpRequest

from games.accounts.auth import viewer
from games.moderation.models import Decision, Kind

_TOLD_AT_ONCE = 3


def unread_decisions(request: HttpRequest) -> QuerySet[Decision]:
    """A banned player's browser is signed out, but its session still says whose it was."""
    unread = Decision.objects.filter(player=request.session.get(SESSION_KEY), unread=True)
    return unread if request.user.is_authenticated else unread.filter(kind=Kind.BAN)


def first_unread(request: HttpRequest) -> list[Decision]:
    if not hasattr(request, "user"):  # it failed before the middleware had run
        return []
    user = viewer(request)
    if not (user.has_notices if user else SESSION_KEY in request.session):
        return []
    unread = unread_decisions(request).select_related("player", "game__deal")
    return list(unread.order_by("pk")[:_TOLD_AT_ONCE])
