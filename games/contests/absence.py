"""How long a live round waits for those who are still playing, once somebody has finished."""

from datetime import UTC, datetime, timedelta
from typing import NamedTuple

from django.db.models import Exists, OuterRef
from django.utils import timezone

from games.accounts.models import AccountKind
from games.contests.contest import contest_named
from games.contests.models import Round
from games.contests.standings import Scoreboard
from games.core.jobs import uptime
from games.play.models import Action, Game
from games.play.presence import attendance, last_attended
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


def wait_for_the_rest(round: Round, board: Scoreboard | None = None) -> Wait | None:
    """A caller that has read all the games of a small round can pass them as `board`."""
    if not (round.last_finish_at and round.is_live and round.status == "running"):
        return None
    is_small = True
    if board is None:
        people = round.games.exclude(player__kind=AccountKind.COMPUTER).filter(struck=False)
        is_small = people.count() <= _SMALL_FIELD
        has_moved = Exists(Action.objects.filter(game=OuterRef("pk")))
        if not is_small and round.still_playing.filter(has_moved, player__is_active=True).exists():
            return None
        read = (round.games if is_small else round.still_playing).select_related("player", "deal")
        board = Scoreboard(read, contest_named(round.MODE).order)
    theirs = [game for game in board.games if game.player.kind != AccountKind.COMPUTER]
    field = [game for game in theirs if not game.struck]
    awaited = [game for game in theirs if game.player.is_active and not game.is_finished]
    moves, seen = board.latest, round.last_seen()
    is_decided = is_small and len(board.certain_places(field)) == len(field)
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
    nobody_moved = not any(game.pk in moves for game in awaited)
    return Wait(max([reconnected, *map(gives_up_on, awaited)]), is_decided or nobody_moved)
