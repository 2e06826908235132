"""Joining and leaving."""

from django.db import transaction
from django.utils.translation import gettext_lazy as _

from games.accounts.models import User
from games.accounts.quotas import A_GAME, Asker
from games.contests import rounds
from games.core.errors import Conflict, Forbidden
from games.play.models import Game
from games.tournaments import access, organising, running
from games.tournaments.models import Round, Tournament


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
        organising.require_room(tournament)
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
