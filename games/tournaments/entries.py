"""One player's tournaments: recounting them, downloading them and handing them over."""

from collections.abc import Collection
from typing import Any

from django.db.models import Q

from games.accounts.models import User
from games.contests.contest import give_games
from games.core.database import lock_rows
from games.tournaments import organising, scoring
from games.tournaments.models import TOURNAMENT, Entrant, Tournament, round_key


def lock(player_ids: Collection[int]) -> None:
    """Those that the players are in or organise, and those that their clubs may leave unrun."""
    entered = Entrant.objects.filter(player__in=player_ids).values("tournament")
    organised = Tournament.objects.filter(organisers__in=player_ids)
    of_clubs = Tournament.objects.filter(club__memberships__player__in=player_ids)
    theirs = Q(pk__in=entered) | Q(pk__in=organised) | Q(pk__in=of_clubs)
    lock_rows(Tournament.objects.filter(theirs))


def recount(player_id: int) -> None:
    """Any save of an account comes here, so only rounds in which something changed are scored."""
    entries = Entrant.objects.filter(player=player_id)
    for entrant in entries.select_related("tournament__current", "player"):
        tournament = entrant.tournament
        if changed := _changed_rounds(tournament, entrant):
            scoring.recount(tournament, tournament.rounds.filter(number__in=changed))
        elif tournament.finished_at is None:
            tournament.announce()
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


def hand_over(guest: User, account: User) -> None:
    """If both have games in one tournament, the guest's stay behind, so nobody picks the best."""
    for entry in guest.entries.select_related("tournament__current"):
        tournament = entry.tournament
        own = tournament.entrants.filter(player=account).first()
        if tournament.games_of(account.pk).exists() or (own and (own.removed or entry.removed)):
            continue
        if own is not None:
            own.delete()
        tournament.entrants.filter(player=guest).update(player=account)
        give_games(tournament.games_of(guest.pk), account)
        tournament.note_change()
