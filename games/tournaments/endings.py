"""Ending a round or a tournament.

A round is first marked as ending, then its games are closed, and then it is scored. Any process
can take up any of these steps, so a crash between two of them loses nothing.
"""

from datetime import timedelta

from django.db import transaction
from django.db.models import Exists, OuterRef, Q, QuerySet
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from games.contests import sealing
from games.core.errors import Conflict
from games.play.models import Action, Game, Status
from games.play.presence import attendance
from games.play.state import CLOSE
from games.play.submitting import end_game
from games.tournaments import access, scoring, times
from games.tournaments.models import TOURNAMENT, Round, Tournament, moves_topic

TO_ARRIVE = timedelta(seconds=30)
TO_MOVE = timedelta(minutes=2)
"""How long a live round waits for a player to open the table, and then for a first move."""

_CLOSED_AT_ONCE = 50
_listening_since = timezone.now()
"""Nobody could connect while the server was down, so that time is not held against them."""


def end_round(tournament_id: str, number: int | None = None) -> None:
    """Everyone is ranked as they stand. Asking again, or just too late, does no harm."""
    with transaction.atomic():
        tournament = access.locked(tournament_id)
        if tournament.current is None:
            raise Conflict(_("No round is being played."))
        if number in (None, tournament.round):
            _mark_ending(tournament)
    advance(access.find(tournament_id))


def stop(tournament_id: str, *, cancel: bool) -> None:
    """Play no more rounds. A cancelled tournament has no winner, and counts in no season."""
    with transaction.atomic():
        tournament = access.locked(tournament_id)
        if tournament.finished_at is not None:
            if cancel and not tournament.cancelled:
                raise Conflict(access.OVER)
            return
        tournament.stopping, tournament.next_round_at = True, None
        tournament.cancelled |= cancel or tournament.current is None
        if tournament.cancelled and tournament.repeat_at:
            tournament.repeat_at = timezone.now()
        tournament.save()
        if tournament.in_play:
            _mark_ending(tournament)
        else:
            _finish(tournament)
    advance(access.find(tournament_id))


def advance(tournament: Tournament) -> None:
    """Do whatever is due in its current round. Call it with nothing locked."""
    round = tournament.in_play
    if round is None:
        return
    if not round.ending and _is_due(tournament, round):
        with transaction.atomic():
            tournament = access.locked(tournament.pk)
            # It may have been extended or joined meanwhile.
            if (round := tournament.in_play) is None or not _is_due(tournament, round):
                return
            _mark_ending(tournament)
    if round.ending:
        _close(round.games)
        _score(round)
    else:
        close_games_of_those_gone(tournament)


def close_games_of_those_gone(tournament: Tournament) -> None:
    """Not during the countdown, since a game that has ended shows its cards."""
    if tournament.in_play is not None and tournament.status == "running":
        gone = tournament.entrants.filter(Q(left=True) | Q(removed=True))
        if players := list(gone.values_list("player", flat=True)):
            _close(tournament.in_play.games.filter(player__in=players))


def _mark_ending(tournament: Tournament) -> None:
    if round := tournament.in_play:
        round.ending = True
        round.save(update_fields=["ending"])
        tournament.announce()


def _is_due(tournament: Tournament, round: Round) -> bool:
    return not round.takes_players or (tournament.is_live and _all_have_finished(round))


def _all_have_finished(round: Round) -> bool:
    """All who turned up, that is."""
    moved = Exists(Action.objects.filter(game=OuterRef("pk")))
    playing = round.games.filter(finished_at=None, player__is_active=True)
    if playing.filter(moved).exists():
        return False
    finished = round.games.filter(finished_at__isnull=False)
    # One who only left, or was removed, does not end it for those who are on their way.
    if not finished.exclude(status=Status.CLOSED).exists():
        return False
    now, topic = timezone.now(), moves_topic(round.tournament_id)
    return all(
        now - max(dealt_at, round.opens_at, _listening_since)
        >= (TO_MOVE if attendance(topic, player_id) else TO_ARRIVE)
        for player_id, dealt_at in playing.values_list("player", "created_at")
    )


def _close(games: QuerySet[Game]) -> None:
    """A few at a time and at random, so that all who do this at once share the work."""
    playing = games.filter(finished_at=None).order_by("?").values_list("pk", flat=True)
    while some := list(playing[:_CLOSED_AT_ONCE]):
        closed = [end_game(game_id, CLOSE) for game_id in some]
        if not any(closed) and playing.filter(pk__in=some).exists():
            return


@transaction.atomic
def _score(seen: Round) -> None:
    tournament = access.locked(seen.tournament_id)
    round = tournament.in_play
    if round is None or round != seen or not sealing.release(TOURNAMENT, round.key):
        return
    now = timezone.now()
    round.finished_at = min(now, round.closes_at)
    round.save(update_fields=["finished_at"])
    scoring.recount(tournament, [round])
    if tournament.stopping or round.number == tournament.round_count:
        _finish(tournament)
        return
    if tournament.break_minutes is not None:
        tournament.next_round_at = now + timedelta(minutes=tournament.break_minutes)
        if not tournament.is_live:
            ended = round.finished_at
            tournament.next_deadline = times.days_after(ended, tournament.days, tournament.zone)
    tournament.save()


def _finish(tournament: Tournament) -> None:
    last = tournament.current
    tournament.finished_at = (
        last and not tournament.stopping and last.finished_at
    ) or timezone.now()
    tournament.code = tournament.next_round_at = tournament.next_deadline = None
    tournament.save()
    tournament.announce()
