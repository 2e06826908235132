"""Who plays in a tournament and who runs it: joining, leaving, and what organisers decide."""

from datetime import timedelta

from django.db import transaction
from django.db.models import CharField, Exists, OuterRef, QuerySet, Value
from django.db.models.functions import Cast, Concat
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from games.accounts.models import AccountKind, User
from games.accounts.quotas import A_GAME, Asker
from games.contests import rounds
from games.core.errors import Conflict, Forbidden, NotFound, Refused
from games.core.text.words import filled, number
from games.play.models import Game
from games.play.writer import writer
from games.tournaments import access, running, scoring, timetable
from games.tournaments.models import (
    BREAK_MINUTES,
    MOST_ORGANISERS,
    MOST_PLAYERS,
    Entrant,
    Round,
    Tournament,
)


def waiting_for(player: User) -> QuerySet[Tournament]:
    """List their unfinished ones, but not those in whose current round they have finished."""
    round_key = Concat(OuterRef("pk"), Value("-"), Cast(OuterRef("current__number"), CharField()))
    played = player.games.filter(mode=Round.MODE, contest=round_key, finished_at__isnull=False)
    mine = Tournament.objects.of_player(player).coming()
    return mine.exclude(Exists(played), current__finished_at=None)


def game_of(round: Round | None, player: User | None) -> Game | None:
    if round is None or player is None:
        return None
    return round.games.filter(player=player).select_related("deal").first()


@transaction.atomic
def join(tournament_id: str, player: User, by_program: bool = False) -> Game | None:
    """Joining again changes nothing. A latecomer to a live round is dealt its cards."""
    tournament = _enter(tournament_id, player, by_program)
    round = tournament.in_play
    if round is not None and tournament.is_live and round.takes_players:
        return _game_in(tournament, round, player)
    return game_of(tournament.current, player)


@transaction.atomic
def begin(tournament_id: str, player: User, by_program: bool = False) -> Game:
    """Join if need be, and start the player's own clock in an open round."""
    tournament = _enter(tournament_id, player, by_program)
    if tournament.in_play is None or not tournament.in_play.takes_players:
        raise Conflict(running.NO_ROUND)
    return _game_in(tournament, tournament.in_play, player)


def _enter(tournament_id: str, player: User, by_program: bool) -> Tournament:
    User.objects.lock_to_act(player)
    access.lock(tournament_id)
    visit = access.visible(tournament_id, player)
    if obstacle := visit.obstacle(by_program):
        raise Forbidden(obstacle)
    tournament = visit.tournament
    entrant = tournament.entrants.filter(player=player).first()
    if entrant is not None and entrant.removed:
        raise Forbidden(_("An organiser has removed you from this tournament."))
    if entrant is not None and not entrant.left:
        return tournament
    access.require_unfinished(tournament)
    if entrant is None:
        _require_room(tournament)
        played = tournament.rounds.filter(finished_at__isnull=False).count()
        Asker.now().store(A_GAME * (tournament.round_count - played), in_contest=True)
        tournament.entrants.create(
            player=player, by_program=by_program, round_points=[None] * played
        )
    else:
        tournament.entrants.filter(player=player).update(left=False)
    tournament.announce()
    return tournament


def _game_in(tournament: Tournament, round: Round, player: User) -> Game:
    if game := game_of(round, player):
        return game
    tournament.announce()
    return Game.objects.create(player=player, **running.game_fields(tournament, round))


@transaction.atomic
def leave(tournament_id: str, player: User) -> None:
    """Points that were scored stay. A game in play counts as it stands."""
    tournament = access.locked(tournament_id)
    entry = tournament.entrants.filter(player=player, removed=False)
    if not tournament.games_of(player.pk).exists():
        entry.delete()
    elif tournament.finished_at is None:
        entry.update(left=True)
    tournament.announce()
    if tournament.in_play:
        rounds.stop_leavers(tournament.in_play)


def _require_room(tournament: Tournament) -> None:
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
            _require_room(tournament)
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
    """It holds in this tournament only, and neither makes nor lifts a strike by staff."""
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
