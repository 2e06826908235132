"""One player's tournaments: recounting them, downloading them and handing them over."""

from typing import Any

from django.db import transaction

from games.accounts.models import User
from games.contests.contest import give_games
from games.tournaments import access, organising, scoring
from games.tournaments.models import TOURNAMENT, Entrant, Tournament, round_key


@transaction.atomic
def recount(player_id: int) -> None:
    """Any save of an account comes here, so only rounds in which something changed are scored."""
    entries = Entrant.objects.filter(player=player_id).select_related("tournament", "player")
    for entrant in entries.order_by("tournament"):
        # With the lock, a round that is being scored at this moment is seen once it is.
        tournament = entrant.tournament
        if tournament.finished_at is None:
            tournament = access.locked(tournament.pk)
            entrant.refresh_from_db()
            tournament.announce()
        if changed := _changed_rounds(tournament, entrant):
            tournament = access.locked(tournament.pk)
            scoring.recount(tournament, tournament.rounds.filter(number__in=changed))
    banned = User.objects.filter(pk=player_id, is_active=False)
    for tournament in Tournament.objects.filter(organisers__in=banned, finished_at=None):
        organising.carry_on_if_orphaned(tournament)


def _changed_rounds(tournament: Tournament, entrant: Entrant) -> list[int]:
    numbers = {
        round_key(tournament.pk, each): each for each in range(1, len(entrant.round_points) + 1)
    }
    listed = entrant if entrant.player.is_active and not entrant.removed else None
    return [
        number
        for game in entrant.player.games.filter(mode=TOURNAMENT, contest__in=numbers)
        if (number := numbers[game.contest])
        and bool(scoring.why_void(tournament, number, game, listed, game.moves > 0))
        != (entrant.round_points[number - 1] is None)
    ]


def export(player: User) -> dict[str, Any]:
    entries = player.entries.select_related("tournament").order_by("joined_at")
    return {
        "tournaments": [
            {
                "id": entrant.tournament_id,
                "name": entrant.tournament.name,
                "joined_at": entrant.joined_at,
                "left": entrant.left,
                "removed": entrant.removed,
                "struck_rounds": entrant.struck,
                "round_points": entrant.round_points,
                "points": entrant.points,
            }
            for entrant in entries
        ],
        "tournaments_organised": list(
            player.organised.order_by("created_at").values("id", "name", "created_at")
        ),
    }


def hand_over(guest: User, player: User) -> None:
    """If both have games in one tournament, the guest's stay behind, so nobody picks the best."""
    for tournament_id in guest.entries.order_by("tournament").values_list("tournament", flat=True):
        tournament = access.locked(tournament_id)
        keys = [round_key(tournament_id, each + 1) for each in range(tournament.round)]
        theirs = guest.games.filter(mode=TOURNAMENT, contest__in=keys)
        entry = tournament.entrants.filter(player=guest)
        own = tournament.entrants.filter(player=player)
        if entry.filter(removed=True).exists() and own.exists():
            continue
        has_played = player.games.filter(mode=TOURNAMENT, contest__in=keys).exists()
        if has_played or own.filter(removed=True).exists():
            continue
        own.delete()
        entry.update(player=player)
        give_games(theirs, player)
        tournament.announce()
