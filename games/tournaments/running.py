"""When a tournament's rounds start, get more time and end, and what follows each."""

from datetime import datetime, timedelta
from typing import Any

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from games.contests import rounds
from games.contests.contest import contest_named
from games.contests.models import COUNTDOWN, EndedBy
from games.core.errors import Conflict, Refused
from games.core.text.words import filled
from games.play.models import Game
from games.play.terms import parse_pauses
from games.play.writer import writer
from games.tournaments import access, scoring, timetable
from games.tournaments.models import MOST_DAYS, TOURNAMENT, Round, Tournament

LONGEST_LIVE = timedelta(hours=2)
LONGEST_OPEN = timedelta(days=2 * MOST_DAYS)
"""These limits include all of a round's extensions."""
NO_ROUND = _("No round is being played.")


@transaction.atomic
def start(tournament_id: str, number: int | None = None, deadline: datetime | None = None) -> None:
    """With a `number`, a request that comes twice or late cannot start the round after."""
    tournament = access.locked(tournament_id)
    if number is not None and number <= tournament.round:
        return
    access.require_unfinished(tournament)
    if tournament.in_play or number not in (None, tournament.round + 1):
        raise Conflict(_("The next round cannot start until this one has ended."))
    if tournament.is_live and not tournament.entrants.playing().exists():
        raise Conflict(_("Nobody has joined yet. Share the link or the code first."))
    if deadline is not None:
        tournament.next_deadline = timetable.checked_deadline(tournament, timezone.now(), deadline)
    _open(tournament)


@transaction.atomic
def start_if_due(seen: Tournament) -> None:
    """One that is late, for want of a server or a deal, still has all its time."""
    tournament = access.locked(seen.pk)
    due = tournament.next_round_at
    if due is not None and due <= timezone.now() + _lead(tournament):
        _open(tournament)


def _lead(tournament: Tournament) -> timedelta:
    return COUNTDOWN if tournament.is_live else timedelta()


def _open(tournament: Tournament) -> None:
    now, number = timezone.now(), tournament.round + 1
    opens_at = now + _lead(tournament)
    # A title is shown to anyone with a replay's link, so it names no tournament or club.
    day = opens_at.astimezone(tournament.zone).date().isoformat()
    round = Round(tournament=tournament, number=number)
    span = opens_at, timetable.closing(tournament, opens_at)
    origin = {"day": day, "round": number}
    rounds.open_round(round, span, tournament.format, tournament.grade, origin)
    tournament.current, tournament.active_at = round, now
    tournament.next_round_at = tournament.next_deadline = None
    tournament.save()
    if tournament.is_live:
        players = tournament.entrants.playing().values_list("player", flat=True)
        fields = game_fields(tournament, round)
        Game.objects.bulk_create(Game(player_id=player_id, **fields) for player_id in players)


def game_fields(tournament: Tournament, round: Round) -> dict[str, Any]:
    """Deal a round's games with the tournament locked, so that nobody gets two."""
    return {
        **contest_named(TOURNAMENT).terms,
        **rounds.terms_of(round),
        "mode": TOURNAMENT,
        "contest": round.key,
        "private": tournament.club is None or tournament.is_secret,
        "page": f"{tournament.get_absolute_url()}/play",
        "topic": round.topic,
    }


@transaction.atomic
def extend(tournament_id: str, minutes: int | None, until: datetime | None) -> None:
    tournament = access.locked(tournament_id)
    round = tournament.in_play
    if round is None or not round.takes_players:
        raise Conflict(NO_ROUND)
    later = round.closes_at + timedelta(minutes=minutes or 0)
    closes_at = timetable.in_zone(until, tournament.zone) if until else later
    if closes_at < round.closes_at:
        raise Refused(_("A round can only be made longer. To stop it now, end it."), status=422)
    paused = sum(end - start for start, end in parse_pauses(round.pauses))
    length = closes_at - round.opens_at - timedelta(milliseconds=paused)
    if round.is_live and length > LONGEST_LIVE:
        raise Refused(_("A live round can be extended to two hours in all."), status=422)
    if length > LONGEST_OPEN:
        too_long = _("An open round can be extended to %(days)s days in all.")
        raise Refused(filled(too_long, days=LONGEST_OPEN.days), status=422)
    rounds.extend(round, closes_at)


def end(tournament_id: str, number: int | None = None) -> None:
    """With a `number`, a request that comes twice or late cannot end the round after."""
    with writer.in_turn(), transaction.atomic():
        tournament = access.locked(tournament_id)
        if tournament.current is None:
            raise Conflict(NO_ROUND)
        if number in (None, tournament.round):
            rounds.end(tournament.current, EndedBy.HOST)


def stop(tournament_id: str, *, cancel: bool) -> None:
    """Play no more rounds. A cancelled tournament has no winner, and counts in no season."""
    with writer.in_turn(), transaction.atomic():
        tournament = access.locked(tournament_id)
        if tournament.finished_at is not None:
            if cancel and not tournament.cancelled:
                raise Conflict(access.OVER)
            return
        tournament.stopping = True
        tournament.cancelled = cancel or tournament.current is None
        if tournament.cancelled and tournament.repeat_at:
            tournament.repeat_at = timezone.now()
        tournament.save()
        if tournament.in_play:
            rounds.end(tournament.in_play, EndedBy.HOST)
        else:
            _finish(tournament, timezone.now())


def move_on(round: Round) -> None:
    """Score a round that has just finished, and plan the next."""
    tournament, now = access.locked(round.tournament_id), timezone.now()
    scoring.recount(tournament, [round])
    assert round.finished_at is not None
    if tournament.stopping or round.number == tournament.round_count:
        _finish(tournament, now if tournament.stopping else round.finished_at)
    elif tournament.break_minutes is not None:
        tournament.next_round_at = now + timedelta(minutes=tournament.break_minutes)
        if not tournament.is_live:
            ended = round.finished_at
            tournament.next_deadline = timetable.days_after(ended, tournament.days, tournament.zone)
        tournament.save()


def _finish(tournament: Tournament, moment: datetime) -> None:
    tournament.finished_at = moment
    tournament.code = tournament.next_round_at = tournament.next_deadline = None
    tournament.save()
    tournament.announce()
