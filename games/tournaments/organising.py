"""What an organiser can do to players, results and the role itself."""

from datetime import datetime, timedelta

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from games.accounts.models import AccountKind, User
from games.contests import rounds
from games.core.errors import Conflict, NotFound, Refused
from games.core.text.words import filled, number
from games.play.writer import writer
from games.tournaments import access, running, scoring, timetable
from games.tournaments.models import (
    BREAK_MINUTES,
    MOST_ORGANISERS,
    MOST_PLAYERS,
    Entrant,
    Tournament,
)


def require_room(tournament: Tournament) -> None:
    if tournament.entrants.filter(removed=False).count() >= MOST_PLAYERS:
        full = _("This tournament is full: it can have %(limit)s players.")
        raise Conflict(filled(full, limit=number(MOST_PLAYERS)))


def set_removed(tournament_id: str, name: str, removed: bool) -> None:
    """A removed player's results count for nothing, and come back with the player."""
    with writer.in_turn(), transaction.atomic():
        tournament = access.locked(tournament_id)
        entrant = _entrant_named(tournament, name)
        if entrant.removed == removed:
            return
        if not removed:
            require_room(tournament)
            club = tournament.club
            has_gone = club is not None and not club.has_member(entrant.player)
            entrant.left |= has_gone or entrant.player.is_deleted
        entrant.removed = removed
        entrant.save(update_fields=["removed", "left"])
        played = tournament.games_of(entrant.player_id).values_list("contest", flat=True)
        scored = tournament.rounds.exclude(finished_at=None)
        scoring.recount(tournament, [round for round in scored if round.key in played])
        if tournament.in_play:
            rounds.stop_leavers(tournament.in_play)


@transaction.atomic
def set_struck(tournament_id: str, name: str, round_number: int, struck: bool) -> None:
    """For this tournament only. It neither makes nor lifts a strike by the site's staff."""
    tournament = access.locked(tournament_id)
    entrant = _entrant_named(tournament, name)
    round = tournament.rounds.filter(number=round_number).first()
    if round is None or not round.games.filter(player=entrant.player_id).exists():
        raise NotFound(_("That player has no game in that round."))
    others = set(entrant.struck) - {round_number}
    entrant.struck = sorted(others | {round_number} if struck else others)
    entrant.save(update_fields=["struck"])
    scoring.recount(tournament, [round] if round.finished_at else [])


def _entrant_named(tournament: Tournament, name: str) -> Entrant:
    entrant = tournament.entrants.filter(player__in=User.objects.named(name)).first()
    if entrant is None:
        raise NotFound(_("Nobody of that name has joined this tournament."))
    return entrant


@transaction.atomic
def schedule(tournament_id: str, starts_at: datetime | None, every_week: bool = False) -> None:
    """Set, move or clear the time of the next round and, if asked, the usual time each week."""
    tournament = access.locked(tournament_id)
    access.require_unfinished(tournament)
    if tournament.in_play:
        raise Conflict(_("The next round cannot start until this one has ended."))
    if starts_at is not None:
        starts_at = timetable.in_zone(starts_at, tournament.zone)
        timetable.check_start(starts_at)
    if every_week:
        timetable.change_usual_time(tournament, starts_at)
    tournament.next_round_at, tournament.active_at = starts_at, timezone.now()
    tournament.save()
    tournament.announce()


@transaction.atomic
def set_organiser(tournament_id: str, name: str, organiser: bool) -> None:
    tournament = access.locked(tournament_id)
    user = User.objects.named(name).first()
    if user is None:
        raise NotFound(_("There is no player of that name."))
    others = tournament.organisers.exclude(pk=user.pk)
    if not organiser:
        if tournament.club is None and not others.filter(is_active=True).exists():
            raise Conflict(_("A tournament needs an organiser. Share the role first."))
        tournament.organisers.remove(user)
    elif user.kind != AccountKind.PERSON or not user.is_active:
        raise Refused(_("Only a player with an account can organise a tournament."), status=422)
    elif tournament.club is not None and not tournament.club.has_member(user):
        raise Refused(_("Only a member of its club can organise this tournament."), status=422)
    elif others.count() >= MOST_ORGANISERS:
        most = _("A tournament can have %(limit)s organisers.")
        raise Conflict(filled(most, limit=MOST_ORGANISERS))
    else:
        tournament.organisers.add(user)
    tournament.announce()


def drop_organiser(tournament: Tournament, user: User) -> None:
    tournament.organisers.remove(user)
    tournament.announce()
    carry_on_if_orphaned(tournament)


@transaction.atomic
def carry_on_if_orphaned(seen: Tournament) -> None:
    """With no organiser left, its rounds start by themselves and it is not repeated.

    The role passes to no player, who could then strike a rival.
    """
    tournament = access.locked(seen.pk)
    club_runs_it = tournament.club is not None and tournament.club.organisers().exists()
    if club_runs_it or tournament.organisers.filter(is_active=True).exists():
        return
    if tournament.finished_at is None:
        if tournament.break_minutes is None:
            tournament.break_minutes = BREAK_MINUTES
        if tournament.status == "between" and tournament.next_round_at is None:
            tournament.next_round_at = timezone.now() + timedelta(minutes=BREAK_MINUTES)
        tournament.save()
    timetable.stop_repeating(tournament)
    if tournament.status == "waiting" and tournament.next_round_at is None:
        running.stop(tournament.pk, cancel=True)
