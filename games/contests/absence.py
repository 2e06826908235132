"""How long a live round waits for those who are still playing, once somebody has finished."""

from datetime import UTC, datetime, timedelta
from typing import NamedTuple

from django.db.models import Exists, OuterRef
from django.utils import timezone

from games.accounts.models import AccountKind
from games.contests.certainty import certain_places
from games.contests.contest import contest_named
from games.contests.models import Round
from games.core.jobs import uptime
from games.play.models import Action, Game
from games.play.presence import attendance, last_attended
from games.play.progress import latest_actions, progress_of
from games.play.terms import from_ms

AWAY = timedelta(minutes=1)
"""For a player who has gone, or whose moves can no longer change any place."""
TO_MOVE, TO_THINK = timedelta(minutes=2), timedelta(minutes=3)
"""For a player who is connected: for their first move, and for any other."""
WARNING = timedelta(seconds=30)
"""The least notice that a connected player gets."""

_TO_RECONNECT = timedelta(seconds=15)
"""After a restart everyone looks absent at first."""
_SMALL_FIELD = 10
_SHOWN_FROM = AWAY + timedelta(seconds=5)


class Wait(NamedTuple):
    until: datetime
    ends_by_itself: bool
    """It does when nobody loses a place by it. Otherwise it takes a player or an organiser."""

    @property
    def shown(self) -> datetime | None:
        """Until its last minute, those who are waited for are simply still playing."""
        return self.until if self.until - timezone.now() <= _SHOWN_FROM else None


def wait_for_the_rest(round: Round) -> Wait | None:
    if not (round.last_finish_at and round.is_live and round.status == "running"):
        return None
    playing = round.still_playing.filter(player__is_active=True)
    people = round.games.exclude(player__kind=AccountKind.COMPUTER).filter(struck=False)
    field = list(people.select_related("player", "deal")[: _SMALL_FIELD + 1])
    is_small = len(field) <= _SMALL_FIELD
    if not is_small and playing.filter(Exists(Action.objects.filter(game=OuterRef("pk")))).exists():
        return None
    games = list(playing.only("player", "created_at"))
    moves, seen = latest_actions(game.pk for game in games), round.last_seen()
    is_decided = is_small and _is_decided(round, field)
    began = max(each for each in (round.opens_at, round.resumes_at) if each)

    def gives_up_on(game: Game) -> datetime:
        assert round.last_finish_at is not None
        move = moves.get(game.pk)
        since = max(began, from_ms(move.at_ms) if move else game.created_at)
        if not attendance(round.topic, game.player_id):
            left = last_attended(round.topic, game.player_id)
            gone = max(since, left, seen.get(game.player_id, since))
            return gone + (AWAY if move else round.TO_ARRIVE)
        patience = AWAY if is_decided else TO_THINK if move else TO_MOVE
        return max(since + patience, round.last_finish_at + WARNING)

    reconnected = datetime.fromtimestamp(uptime.steady_since(), UTC) + _TO_RECONNECT
    return Wait(max([reconnected, *map(gives_up_on, games)]), is_decided or not moves)


def _is_decided(round: Round, field: list[Game]) -> bool:
    order = contest_named(round.MODE).order
    return len(certain_places(field, progress_of(field), order)) == len(field)
