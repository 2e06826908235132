"""Which places are certain while a contest goes on.

A game in play may yet be won, and undo may yet lower its cards home. A place is certain when no
rival can pass it, or fall behind it, anywhere between those two ends.
"""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from games.accounts.models import AccountKind
from games.contests.ranking import sort_key
from games.engine.cards import DECK_SIZE
from games.play.models import Action, Clock, Game
from games.play.modes import Criterion
from games.play.progress import Progress, latest_actions, locked_progress
from games.play.terms import now_ms, to_ms


class _Range(NamedTuple):
    """Sort keys, so the best is the lowest."""

    best: tuple[int, ...]
    worst: tuple[int, ...]


def certain_places(
    games: Sequence[Game], progress: Mapping[str, Progress], order: Sequence[Criterion]
) -> set[str]:
    """The ids of those games, all of one contest, whose places cannot change."""
    playing = [game for game in games if not game.is_finished]
    if not playing:
        return {game.pk for game in games}
    if len(playing) == len(games):
        return set()
    locked, latest = locked_progress(playing), latest_actions([game.pk for game in playing])
    ranges = {
        game.pk: _Range(
            sort_key(_at_best(game, progress[game.pk], latest.get(game.pk)), order),
            sort_key(locked.get(game.pk, progress[game.pk]), order),
        )
        for game in games
    }
    return {
        game_id
        for game_id, mine in ranges.items()
        if all(_are_parted(mine, rival) for other, rival in ranges.items() if other != game_id)
    }


def _are_parted(mine: _Range, rival: _Range) -> bool:
    both_fixed = mine.best == mine.worst and rival.best == rival.worst
    return both_fixed or mine.worst < rival.best or rival.worst < mine.best


def _at_best(game: Game, progress: Progress, latest: Action | None) -> Progress:
    """A win takes at least one more move, and comes later than now."""
    if game.is_finished:
        return progress
    elapsed = latest.elapsed_ms if latest else 0
    # A computer that has fallen behind catches up with moves that are timed in the past.
    is_up_to_date = game.clock == Clock.REAL and game.player.kind != AccountKind.COMPUTER
    if is_up_to_date and (started := to_ms(game.started_at)) is not None:
        elapsed = now_ms() - started + 1
    return Progress(DECK_SIZE, 0, 0, progress.score_moves + 1, elapsed)
