"""A player hears of a decision on their next page, and on every page until they dismiss it."""

from django.contrib.auth import SESSION_KEY
from django.db.models import QuerySet
from django.http import HttpRequest

from games.moderation.models import Decision, Kind


def unread_decisions(request: HttpRequest) -> QuerySet[Decision]:
    """A banned player's browser is signed out, but its session still says whose it was."""
    player_id = getattr(request, "session", {}).get(SESSION_KEY)
    if player_id is None:
        return Decision.objects.none()
    unread = Decision.objects.filter(player=player_id, unread=True)
    return unread if request.user.is_authenticated else unread.filter(kind=Kind.BAN)
