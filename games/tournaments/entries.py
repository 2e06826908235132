"""A player's part in tournaments: recounted, downloaded, handed over or erased."""

from collections.abc import Collection
from typing import Any

from django.db.models import F, Q

from games.accounts.models import User
from games.accounts.player_data import PlayerData
from games.contests.contest import give_games
from games.core.db.queries import lock_rows
from games.core.text.words import Text
from games.tournaments import members, organising, scoring
from games.tournaments.models import Entrant, Tournament, round_key


class Entries(PlayerData):
    def lock(self, player_ids: Collection[int]) -> None:
        """Those that the players are in or organise, and those of their clubs."""
        entered = Entrant.objects.filter(player__in=player_ids).values("tournament")
        organised = Tournament.objects.filter(organisers__in=player_ids)
        of_clubs = Tournament.objects.filter(club__memberships__player__in=player_ids)
        theirs = Q(pk__in=entered) | Q(pk__in=organised) | Q(pk__in=of_clubs)
        lock_rows(Tournament.objects.filter(theirs))

    def export(self, player: User) -> dict[str, Any]:
        entries = player.entries.order_by("joined_at").values(
            *("tournament", "joined_at", "left", "removed", "round_points", "points"),
            name=F("tournament__name"),
            struck_rounds=F("struck"),
        )
        organised = player.organised.order_by("created_at").values("id", "name", "created_at")
        return {
            "tournaments": [
                {"id": entry.pop("tournament"), **entry} for entry in map(dict, entries)
            ],
            "tournaments_organised": list(organised),
        }

    def hand_over(self, guest: User, account: User) -> list[Text]:
        """If both have games in one, the guest's stay behind, so that nobody picks the best."""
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
        return []

    def recount(self, player_id: int) -> None:
        """Any save of an account comes here, so only rounds in which it matters are scored."""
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

    def erase(self, player: User) -> None:
        """An entry that has scored in a finished tournament stays as it is."""
        entries = player.entries.filter(Q(tournament__finished_at=None) | Q(points=0), left=False)
        for tournament_id in entries.values_list("tournament", flat=True):
            members.leave(tournament_id, player)
        for tournament in player.organised.all():
            organising.drop_organiser(tournament, player)


def _changed_rounds(tournament: Tournament, entrant: Entrant) -> list[int]:
    listed = entrant if entrant.player.is_active and not entrant.removed else None
    games = {game.contest: game for game in tournament.games_of(entrant.player_id)}
    return [
        number
        for number, points in enumerate(entrant.round_points, 1)
        if (game := games.get(round_key(tournament.pk, number)))
        and bool(scoring.why_void(tournament, number, game, listed, game.moves > 0))
        != (points is None)
    ]
