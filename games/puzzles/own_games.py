"""Turning the chances that a player missed into puzzles for them."""

from itertools import islice

from django.db import IntegrityError, transaction
from django.db.models import Q

from games.engine import Move
from games.play import log
from games.play.models import Game
from games.puzzles.models import Puzzle, Puzzler, SearchedGame
from games.solver.puzzles import missed_in

LATEST_GAMES = 20
MOST_FROM_A_GAME = 3


def ask_for_search(player_id: int) -> None:
    """Only the games of those who play puzzles are searched, and a worker does it."""
    if _unsearched(player_id):
        Puzzler.objects.filter(pk=player_id).update(search_due=True)


def search_next() -> bool:
    """One game. False if nobody was waiting."""
    puzzler = Puzzler.objects.filter(search_due=True).first()
    if puzzler is None:
        return False
    if game := _unsearched(puzzler.pk):
        _search(game)
    else:
        Puzzler.objects.filter(pk=puzzler.pk).update(search_due=False)
    return True


def _unsearched(player_id: int) -> Game | None:
    """A puzzle can be shared, so it must wait until its deal is no secret."""
    sealed = Q(deal__seed="") | Q(deal__sealed_at__isnull=False)
    games = Game.objects.filter(
        sealed, player=player_id, finished_at__isnull=False, moves__gt=0, by_program=False
    ).order_by("-created_at")
    latest = games.values("pk")[:LATEST_GAMES]
    return games.filter(pk__in=latest, puzzle_search=None).select_related("deal").first()


def _search(game: Game) -> None:
    try:
        # First, so that a game that makes the search fail is not tried for ever.
        with transaction.atomic():
            SearchedGame.objects.create(game=game)
        for puzzle in _puzzles_from(game):
            same = {"deal": puzzle.deal_id, "prefix": puzzle.prefix, "goal": puzzle.goal}
            if not Puzzle.objects.filter(game__player=game.player_id, **same).exists():
                puzzle.save()
    except IntegrityError:
        # Another worker has taken the game, or it has just been deleted.
        return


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
