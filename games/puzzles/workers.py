"""Turning the chances that a player missed into puzzles for them."""

import contextlib
from collections.abc import Hashable
from itertools import islice

from django.db import IntegrityError, transaction
from django.db.models import Q

from games.accounts.models import User
from games.core.jobs.queues import Queue
from games.core.jobs.workers import register
from games.engine import Move
from games.play import log
from games.play.models import Game
from games.puzzles.models import Puzzle, SearchedGame
from games.solver.puzzles import missed_in

LATEST_GAMES = 20
MOST_FROM_A_GAME = 3


def ask_for_search(player: User) -> None:
    """Only the games of those who play puzzles are searched. Call it outside a transaction."""
    # A puzzle can be shared, so it must wait until its deal is no secret.
    sealed = Q(deal__seed="") | Q(deal__sealed_at__isnull=False)
    games = player.games.filter(sealed, finished_at__isnull=False, moves__gt=0, by_program=False)
    latest = games.order_by("-created_at").values_list("pk", "puzzle_search")[:LATEST_GAMES]
    searches = [SearchedGame(game_id=game) for game, search in latest if search is None]
    with contextlib.suppress(IntegrityError):  # A game has just been deleted.
        SearchedGame.objects.bulk_create(searches, ignore_conflicts=True)


@register
class MissedChances(Queue[SearchedGame]):
    name, thread = "puzzles", "reviews"
    jobs = SearchedGame.objects.select_related("game").order_by("due_at")

    def askers(self, search: SearchedGame) -> tuple[Hashable, ...]:
        return (search.game.player_id,)

    def run(self, search: SearchedGame) -> None:
        puzzles = _puzzles_from(search.game)
        theirs = Puzzle.objects.filter(game__player=search.game.player_id)
        known = set(theirs.filter(deal=search.game.deal_id).values_list("prefix", "goal"))
        with transaction.atomic():
            if search.finish():
                Puzzle.objects.bulk_create(
                    puzzle for puzzle in puzzles if (puzzle.prefix, puzzle.goal) not in known
                )


def _puzzles_from(game: Game) -> list[Puzzle]:
    moves = log.standing_moves(game.pk)
    missed = missed_in(game.starting_position(), list(map(Move.parse, moves)))
    return [
        Puzzle(
            game=game,
            deal=game.deal,
            prefix=" ".join([*game.prefix.split(), *moves[:played]]),
            goal=task.goal,
            solution=" ".join(map(str, task.solution)),
        )
        for played, task in islice(missed, MOST_FROM_A_GAME)
    ]
