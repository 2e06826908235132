"""Joining and leaving, and what follows when a player leaves a club or the site."""

from typing import Any

from django.db import transaction
from django.db.models import Q
from django.utils.translation import gettext_lazy as _

from games.accounts.models import User
from games.accounts.quotas import A_GAME, Asker
from games.core.errors import Conflict, Forbidden
from games.core.hub import hub
from games.play.models import Game
from games.tournaments import access, endings, organising, repeats, rounds
from games.tournaments.models import TOURNAMENT, Entrant, Round, Tournament, round_key

Club = Any
"""Clubs are built on tournaments, so their class cannot be imported here."""


def game_of(tournament: Tournament, player: User | None) -> Game | None:
    """In the current round."""
    if player is None or tournament.current is None:
        return None
    return tournament.current.games.filter(player=player).select_related("deal").first()


@transaction.atomic
def join(tournament_id: str, player: User, by_program: bool = False) -> Game | None:
    """Joining again changes nothing. A latecomer to a live round is dealt its cards."""
    tournament = _enter(tournament_id, player, by_program)
    round = tournament.in_play
    if round is not None and tournament.is_live and round.takes_players:
        return _game_in(tournament, round, player)
    return game_of(tournament, player)


@transaction.atomic
def begin(tournament_id: str, player: User, by_program: bool = False) -> Game:
    """Join if need be, and start the player's own clock in an open round."""
    tournament = _enter(tournament_id, player, by_program)
    if tournament.in_play is None or not tournament.in_play.takes_players:
        raise Conflict(_("No round is being played."))
    return _game_in(tournament, tournament.in_play, player)


def _enter(tournament_id: str, player: User, by_program: bool) -> Tournament:
    User.objects.lock_to_act(player)
    tournament = access.locked(tournament_id)
    if obstacle := access.obstacle(tournament, player, by_program):
        raise Forbidden(obstacle)
    entrant = tournament.entrants.filter(player=player).first()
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
    if game := game_of(tournament, player):
        return game
    tournament.announce()
    return rounds.deal_to(tournament, round, player.pk)


def leave(tournament_id: str, player: User) -> None:
    """Points that were scored stay. A game in play counts as it stands."""
    with transaction.atomic():
        tournament = access.locked(tournament_id)
        entry = tournament.entrants.filter(player=player, removed=False)
        keys = [round_key(tournament.pk, each + 1) for each in range(tournament.round)]
        if not player.games.filter(mode=TOURNAMENT, contest__in=keys).exists():
            entry.delete()
        elif tournament.finished_at is None:
            entry.update(left=True)
        tournament.announce()
    endings.close_games_of_those_gone(tournament)


def withdraw(player: User) -> None:
    """Before an account is deleted."""
    # An entry that has scored in a finished tournament stays as it is.
    entries = player.entries.filter(Q(tournament__finished_at=None) | Q(points=0))
    for tournament_id in entries.filter(left=False).values_list("tournament", flat=True):
        leave(tournament_id, player)
    for tournament in player.organised.all():
        organising.drop_organiser(tournament, player)


def club_topic(club_id: str) -> str:
    """Its notices carry the id of a player who may have lost access, or None for anyone."""
    return f"{TOURNAMENT}-club:{club_id}"


def club_left(club: Club, player: User) -> None:
    entries = Entrant.objects.filter(tournament__club=club, tournament__finished_at=None)
    for tournament_id in entries.filter(player=player).values_list("tournament", flat=True):
        leave(tournament_id, player)
    for tournament in player.organised.filter(club=club):
        organising.drop_organiser(tournament, player)
    hub.publish_on_commit(club_topic(club.pk), player.pk)


def club_changed(club: Club) -> None:
    """After its name has changed, or whether it is listed."""
    if not club.listed:
        played = Round.objects.filter(tournament__club=club).only("tournament", "number")
        for round in played:
            round.games.update(private=True)
        hub.publish_on_commit(club_topic(club.pk))
    for tournament in Tournament.objects.filter(club=club, finished_at=None):
        tournament.announce()


def club_closed(club: Club) -> None:
    for tournament in Tournament.objects.filter(club=club, weekly=True):
        repeats.stop_repeating(tournament)
    for tournament in Tournament.objects.filter(club=club, finished_at=None):
        endings.stop(tournament.pk, cancel=True)
