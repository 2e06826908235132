"""Ending a race early, so that nobody waits for a player who has walked away."""

import math
from collections.abc import Sequence
from datetime import datetime, timedelta

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext_lazy as _
from django.utils.translation import ngettext_lazy

from games.accounts.models import User
from games.computers import rivals
from games.core.errors import Conflict, Forbidden
from games.core.words import filled
from games.play.progress import latest_actions
from games.play.state import CLOSE
from games.play.submitting import end_game
from games.play.terms import from_ms
from games.races.models import RACE, SEEN_EVERY, EndedBy, Race, Seat

ABSENCE = timedelta(minutes=1)

_listening_since = timezone.now()
"""Nobody could connect while the server was down, so that time is not held against them."""


def can_end_at(race: Race, seats: Sequence[Seat]) -> datetime | None:
    """When all who are still playing will have been away for long enough. None if one is here."""
    playing = [seat for seat in seats if not (seat.is_computer or seat.game.is_finished)]
    if race.opens_at is None or not playing or any(seat.is_connected for seat in playing):
        return None
    moves = latest_actions([seat.game_id for seat in playing]).values()
    return ABSENCE + max(
        race.opens_at,
        _listening_since,
        *(from_ms(move.at_ms) for move in moves),
        *(seat.seen_at + SEEN_EVERY for seat in playing if seat.seen_at),
    )


def end(race_id: str, player: User) -> None:
    """Everyone is ranked as they stand. Asking again, or just too late, does no harm."""
    with transaction.atomic():
        race = Race.objects.locked().find(race_id)
        seats = list(race.seats.select_related("game", "player"))
        is_host = race.host_id == player.pk and not race.rated
        if not is_host and not any(
            seat.player_id == player.pk and seat.game.is_finished for seat in seats
        ):
            raise Forbidden(
                _("Only a player who has finished, or the host of an unrated race, can end it.")
            )
        if race.status in ("waiting", "countdown"):
            raise Conflict(_("This race has not started yet."))
        if not race.ended_by and race.seats.people().playing().exists():
            if not is_host:
                _require_absence(race, seats)
            race.ended_by = EndedBy.HOST if is_host else EndedBy.ABSENCE
            race.save(update_fields=["ended_by"])
    # Outside the lock: a game that is finishing takes its own row first, and then the race's.
    wind_up(race)


def wind_up(race: Race) -> None:
    """Computers play on to their own end, so stopping while ahead of one does not beat it."""
    playing = race.seats.people().playing()
    if race.ended_by:
        for game_id in playing.values_list("game", flat=True):
            end_game(game_id, CLOSE)
    if not playing.exists() and race.seats.playing().exists():
        rivals.settle(RACE, race.pk)


def _require_absence(race: Race, seats: Sequence[Seat]) -> None:
    moment = can_end_at(race, seats)
    if moment is None:
        raise Conflict(_("Someone is still racing, so the race goes on."), code="still_racing")
    if (wait := (moment - timezone.now()).total_seconds()) > 0:
        message = ngettext_lazy(
            "A rival may still come back. You can end the race in %(count)s second.",
            "A rival may still come back. You can end the race in %(count)s seconds.",
            "count",
        )
        raise Conflict(filled(message, count=math.ceil(wait)), retry_after=wait, code="too_soon")
