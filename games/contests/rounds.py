"""The life of a round: opening, extending, outlasting an outage, and ending in one commit.

Unless it says otherwise, each function takes a round that has been read with `Round.locked`.
"""

from collections.abc import Iterator, Sequence
from datetime import UTC, datetime, timedelta
from functools import partial
from typing import Any, ClassVar, NamedTuple

from django.db import transaction
from django.db.models import Exists, Max, OuterRef, Q, QuerySet
from django.utils import timezone

from games.accounts.models import AccountKind
from games.contests import sealing
from games.contests.contest import Contest, contest_named
from games.contests.models import COUNTDOWN, EndedBy, Format, Round
from games.contests.standings import Scoreboard
from games.core.jobs import uptime
from games.play import log, pool
from games.play.models import Action, Game, Status
from games.play.presence import attendance, last_attended
from games.play.state import RESIGN
from games.play.submitting import close_games, end_game
from games.play.terms import from_ms, to_ms
from games.play.writer import writer
from games.solver import Difficulty

SHORTEST_OUTAGE = timedelta(seconds=5)
LONGEST_OUTAGE = timedelta(minutes=30)

AWAY = timedelta(minutes=1)
"""It waits so long for a player who has gone, or whose moves can no longer change any place."""
TO_MOVE, TO_THINK = timedelta(minutes=2), timedelta(minutes=3)
"""It waits so long for a connected player's first move, and for any other."""
WARNING = timedelta(seconds=30)
"""A connected player gets at least this much notice."""

_TO_RECONNECT = timedelta(seconds=15)
"""After a restart everyone looks absent at first."""
_SMALL_FIELD = 10
_SHOWN_FROM = AWAY + timedelta(seconds=5)


class Wait(NamedTuple):
    """A live round waits only so long for those still playing, once somebody has finished."""

    until: datetime
    ends_by_itself: bool
    """It does when nobody loses a place by it. Otherwise it takes a player or an organiser."""

    @property
    def shown(self) -> datetime | None:
        """Until its last minute, those who are waited for are simply still playing."""
        return self.until if self.until - timezone.now() <= _SHOWN_FROM else None


class RoundContest(Contest):
    """A way to play in rounds. Lobbies, points and ratings are its own business."""

    model: ClassVar[type[Round]]
    live_rounds = Q()
    """This filters those with one clock for everyone."""
    leave_with = RESIGN

    def score(self, round: Any) -> None:
        """This is called once, in the commit that finishes a round and seals its deal."""

    def play_out(self, round: Any) -> None:
        """This is called when no person is still playing, for any computers to finish."""

    def in_play(self) -> QuerySet[Round]:
        return self.model._default_manager.filter(finished_at=None, opens_at__isnull=False)

    def lock_for(self, games: Sequence[Game]) -> None:
        self.model.locked(games[0].contest)

    def all_finished(self, games: Sequence[Game]) -> None:
        round = self.model.locked(games[0].contest)
        if round is None or round.finished_at is not None:
            return
        people = [game for game in games if game.player.kind != AccountKind.COMPUTER]
        if any(game.status != Status.CLOSED for game in people):
            round.last_finish_at = timezone.now()
            round.save(update_fields=["last_finish_at"])
        if not _finish_if_over(round) and people and not round.still_playing.exists():
            transaction.on_commit(partial(self.play_out, round), robust=True)


def open_round(
    round: Round, times: tuple[datetime, datetime], format: str, grade: str, origin: dict[str, Any]
) -> None:
    """Draw its deal, and deal any games that it has. `origin` has the facts of the deal's title."""
    is_sprint, origin = format == Format.SPRINT, {"mode": round.MODE, **origin}
    round.deal = pool.draw_in_turn(origin, Difficulty(grade), sprint=is_sprint)
    round.opens_at, round.closes_at = times
    round.save()
    sealing.hold(round.deal, round.MODE, round.key)
    round.games.update(**terms_of(round))
    log.terms_changed(round.games.values_list("pk", flat=True))
    round.announce()


def terms_of(round: Round) -> dict[str, Any]:
    """Give a game's deal and clock. A latecomer to a live round has only the time that is left."""
    assert round.deal is not None
    starts = round.opens_at if round.is_live else timezone.now()
    return {
        "deal": round.deal,
        "prefix": round.deal.prefix,
        "opens_at": starts,
        "started_at": starts,
        "closes_at": round.closing_for(starts),
        "pauses": round.pauses,
    }


def extend(round: Round, until: datetime) -> None:
    """A game on a clock of its own gains only what the old deadline would have cut off."""
    cut_short = round.games.filter(finished_at=None, closes_at=round.closes_at)
    log.terms_changed(cut_short.values_list("pk", flat=True))
    round.closes_at = until
    round.save(update_fields=["closes_at", "pauses"])
    for starts in set(cut_short.values_list("started_at", flat=True)):
        games = cut_short.filter(started_at=starts)
        games.update(closes_at=round.closing_for(starts), pauses=round.pauses)
    round.announce()


def resume(seen: Round) -> None:
    """Give back the time in which no process served a live round. It takes the lock itself."""
    with transaction.atomic():
        round, now = seen.locked(seen.key), timezone.now()
        if round is None or round.closes_at is None or round.finished_at or round.ended_by:
            return
        last_move = Action.objects.filter(game__in=round.games).aggregate(at=Max("at_ms"))["at"]
        signs = (round.opens_at, round.served_at, round.resumes_at, from_ms(last_move or 0))
        since = max(sign for sign in signs if sign)
        if since < round.closes_at and SHORTEST_OUTAGE < now - since <= LONGEST_OUTAGE:
            start, end = to_ms(since) or 0, to_ms(now + COUNTDOWN) or 0
            round.pauses = f"{round.pauses} {start} {end}".strip()
            extend(round, round.closes_at + timedelta(milliseconds=end - start))


def end(round: Round, by: EndedBy | None = None) -> None:
    """Stop everyone, and rank them as they stand. Asking again, or just too late, does no harm."""
    if round.finished_at is not None:
        return
    if by and round.takes_players:
        round.ended_by = by
        round.save(update_fields=["ended_by"])
    close_games(list(round.still_playing.values_list("pk", flat=True)))
    # Computers play on to their own end, so stopping while ahead of one does not beat it.
    _owner_of(round).play_out(round)
    round.refresh_from_db(fields=["finished_at"])
    _finish_if_over(round)


def stop_leavers(round: Round) -> None:
    """End their games, but not during the countdown, since one that has ended shows its cards."""
    if round.status == "running":
        games = round.still_playing.filter(player__in=round.leavers())
        for game_id in games.values_list("pk", flat=True):
            end_game(game_id, _owner_of(round).leave_with)


def note_opening(seen: Round) -> None:
    """Call it once its countdown is over, to stop those who left. It takes the lock itself."""
    with writer.in_turn(), transaction.atomic():
        if (round := seen.locked(seen.key)) and round.served_at is None:
            round.served_at = round.opens_at
            round.save(update_fields=["served_at"])
            stop_leavers(round)


def end_if_due(seen: Round) -> None:
    """End it at its deadline, or when it is deserted. It takes the lock itself."""
    with writer.in_turn(), transaction.atomic():
        round = seen.locked(seen.key)
        if round is None or round.status != "running":
            return
        if not round.takes_players:
            end(round)
        elif is_deserted(round):
            end(round, EndedBy.ABSENCE if round.still_playing.exists() else None)


def is_deserted(round: Round) -> bool:
    """Say whether it may end by itself, without those who are still playing. It needs no lock."""
    wait = wait_for_the_rest(round)
    return wait is not None and wait.ends_by_itself and wait.until <= timezone.now()


def differences(round: Round, game: Game) -> Iterator[str]:
    """Yield what differs between a game and its round, for `audit`."""
    if round.deal is None or (game.deal_id, game.prefix) != (round.deal_id, round.deal.prefix):
        yield "it did not start from the same position as its round"
    has_its_start = game.started_at == round.opens_at or not round.is_live
    in_time = game.closes_at and game.closes_at <= round.closing_for(game.started_at)
    if not (game.started_at and has_its_start and in_time and round.pauses.startswith(game.pauses)):
        yield "its clock is not that of its round"


def _owner_of(round: Round) -> RoundContest:
    owner = contest_named(round.MODE)
    assert isinstance(owner, RoundContest)
    return owner


def _finish_if_over(round: Round) -> bool:
    # Until somebody has played a live round out, others may still be on their way to it.
    awaits_players = round.takes_players and not (round.is_live and round.last_finish_at)
    if round.finished_at or awaits_players or not sealing.release(round.MODE, round.key):
        return False
    assert round.closes_at is not None
    round.finished_at = min(timezone.now(), round.closes_at)
    round.save(update_fields=["finished_at"])
    _owner_of(round).score(round)
    round.announce()
    return True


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
