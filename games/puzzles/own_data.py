"""A player's puzzles: downloaded, handed over or erased."""

from typing import Any

from django.db.models import F

from games.accounts.models import User
from games.accounts.player_data import PlayerData, register
from games.core.http.json_pieces import batches
from games.core.text.words import Text
from games.puzzles.models import Attempt, Puzzle, Puzzler, SearchedGame
from games.puzzles.ratings import rating_of, worked_out


@register
class PuzzleData(PlayerData):
    def export(self, player: User) -> dict[str, Any]:
        """With no solutions, since a try may be unfinished."""
        rating = rating_of(player)
        attempts = player.puzzle_attempts.order_by("pk").values(
            "puzzle", "moves", "started_at", "finished_at", "solved", "gain", rating=F("points")
        )
        own = Puzzle.objects.filter(game__player=player).order_by("game__created_at", "prefix")
        section = {
            "rating": rating.model_dump() if rating else None,
            "attempts": (
                {**row, "moves": row["moves"].split()}
                for rows in batches(attempts, 500)
                for row in rows
            ),
            "from_my_games": list(own.values("id", "game", "goal")),
        }
        return {"puzzles": section}

    def hand_over(self, guest: User, account: User) -> list[Text]:
        """Where both have tried a puzzle, the account's try stands."""
        account.puzzle_attempts.filter(
            moves="", finished_at=None, puzzle__in=guest.puzzle_attempts.values("puzzle")
        ).delete()
        others = guest.puzzle_attempts.exclude(puzzle__in=account.puzzle_attempts.values("puzzle"))
        if not others.update(player=account):
            return []
        puzzler = Puzzler.objects.get_or_create(player=account)[0]
        attempts = []
        for attempt, estimate, gain in worked_out(account.pk):
            attempt.points, attempt.gain = estimate.points, gain
            attempts.append(attempt)
            estimate.copy_to(puzzler)
        Attempt.objects.bulk_update(attempts, ["points", "gain"], batch_size=200)
        puzzler.save()
        return []

    def erase(self, player: User) -> None:
        """What their tries did to the puzzles' ratings stays, and names nobody."""
        Attempt.objects.filter(player=player).delete()
        Puzzle.objects.filter(game__player=player).delete()
        SearchedGame.objects.filter(game__player=player).delete()
        Puzzler.objects.filter(player=player).delete()
