"""A player hears of a decision on their next page, and on every page until they dismiss it."""

from django.contrib.auth import SESSION_KEY
from django.db.models import QuerySet
from django.http import HttpRequest

from games.core.db.prepared import prepared
from games.moderation.models import Decision, Kind

_TOLD_AT_ONCE = 3


def unread_decisions(request: HttpRequest) -> QuerySet[Decision]:
    """A banned player's browser is signed out, but its session still says whose it was."""
    player_id = _player_id(request)
    if player_id is None:
        return Decision.objects.none()
    return _unread(player_id, request.user.is_authenticated)


def first_unread(request: HttpRequest) -> list[Decision]:
    player_id = _player_id(request)
    return [] if player_id is None else _first_unread(player_id, request.user.is_authenticated)


def _player_id(request: HttpRequest) -> int | None:
    stored = getattr(request, "session", {}).get(SESSION_KEY)
    return None if stored is None else int(stored)


def _unread(player_id: int, signed_in: bool) -> QuerySet[Decision]:
    unread = Decision.objects.filter(player=player_id, unread=True)
    return unread if signed_in else unread.filter(kind=Kind.BAN)


@prepared
def _first_unread(player_id: int, signed_in: bool) -> QuerySet[Decision]:
    unread = _unread(player_id, signed_in).select_related("player", "game__deal")
    return unread.order_by("pk")[:_TOLD_AT_ONCE]
