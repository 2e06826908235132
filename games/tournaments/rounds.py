"""Starting a round, dealing its games and giving it more time."""

from datetime import datetime, timedelta
from typing import Any

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from games.contests import sealing
from games.contests.contest import contest_named
from games.core.errors import Conflict, Refused
from games.core.words import filled
from games.play import log, pool
from games.play.models import Game
from games.solver import Difficulty
from games.tournaments import access, times
from games.tournaments.models import (
    COUNTDOWN,
    MOST_DAYS,
    TOURNAMENT,
    Format,
    Round,
    Tournament,
    moves_topic,
)

LONGEST_LIVE = timedelta(hours=2)
LONGEST_OPEN = timedelta(days=2 * MOST_DAYS)
"""With all their extensions."""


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
        deadline = times.in_zone(deadline, tournament.zone)
        times.check_deadline(tournament, timezone.now(), deadline)
        tournament.next_deadline = deadline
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
    origin = {"mode": TOURNAMENT, "day": day, "round": number}
    is_sprint = tournament.format == Format.SPRINT
    deal = pool.draw_in_turn(origin, Difficulty(tournament.grade), sprint=is_sprint)
    round = tournament.rounds.create(
        number=number, deal=deal, opens_at=opens_at, closes_at=times.closing(tournament, opens_at)
    )
    sealing.hold(deal, TOURNAMENT, round.key)
    tournament.current, tournament.active_at = round, now
    tournament.next_round_at = tournament.next_deadline = None
    tournament.save()
    if tournament.is_live:
        players = tournament.entrants.playing().values_list("player", flat=True)
        fields = _game_fields(tournament, round)
        Game.objects.bulk_create(Game(player_id=player_id, **fields) for player_id in players)
    tournament.announce()


def deal_to(tournament: Tournament, round: Round, player_id: int) -> Game:
    """With the tournament locked, so that nobody gets two games."""
    return Game.objects.create(player_id=player_id, **_game_fields(tournament, round))


def _game_fields(tournament: Tournament, round: Round) -> dict[str, Any]:
    """A live round has one clock, for latecomers too. In an open one each clock starts now."""
    starts = round.opens_at if tournament.is_live else timezone.now()
    return {
        **contest_named(TOURNAMENT).terms,
        "mode": TOURNAMENT,
        "contest": round.key,
        "deal": round.deal,
        "prefix": round.deal.prefix,
        "opens_at": starts,
        "started_at": starts,
        "closes_at": _game_closes(tournament, round, starts),
        "private": tournament.club is None or tournament.is_secret,
        "page": f"{tournament.get_absolute_url()}/play",
        "topic": moves_topic(tournament.pk),
    }


def _game_closes(tournament: Tournament, round: Round, starts: datetime) -> datetime:
    if tournament.is_live:
        return round.closes_at
    return min(round.closes_at, starts + timedelta(minutes=tournament.minutes))


@transaction.atomic
def extend(seen: Tournament, minutes: int | None, until: datetime | None) -> None:
    """An open round gets a later deadline, and each of its games keeps its time limit."""
    if seen.current is not None:
        # Games before the tournament, in the order of a strike or of a guest who signs in.
        playing = seen.current.games.filter(finished_at=None)
        list(playing.select_for_update(no_key=True).order_by("pk").values("pk"))
    tournament = access.locked(seen.pk)
    round = tournament.in_play
    if round is None or not round.takes_players:
        raise Conflict(_("No round is being played."))
    before = round.closes_at
    later = before + timedelta(minutes=minutes or 0)
    round.closes_at = times.in_zone(until, tournament.zone) if until else later
    _check_extension(tournament, round, before)
    round.save(update_fields=["closes_at"])
    cut_short = round.games.filter(finished_at=None, closes_at=before)
    log.terms_changed(cut_short.values_list("pk", flat=True))
    for starts in set(cut_short.values_list("started_at", flat=True)):
        assert starts is not None
        closes_at = _game_closes(tournament, round, starts)
        cut_short.filter(started_at=starts).update(closes_at=closes_at)
    tournament.announce()


def _check_extension(tournament: Tournament, round: Round, before: datetime) -> None:
    if round.closes_at < before:
        raise Refused(_("A round can only be made longer. To stop it now, end it."), status=422)
    length = round.closes_at - round.opens_at
    if tournament.is_live and length > LONGEST_LIVE:
        raise Refused(_("A live round can be extended to two hours in all."), status=422)
    if length > LONGEST_OPEN:
        too_long = _("An open round can be extended to %(days)s days in all.")
        raise Refused(filled(too_long, days=LONGEST_OPEN.days), status=422)
