"""How the games of one contest stand: counts that anyone may know, and never a card or a move."""

from collections.abc import Container, Iterable, Sequence
from functools import cached_property
from typing import NamedTuple

from pydantic import Field

from games.accounts.models import AccountKind, level_of
from games.contests.outlook import FITTED, HOME_ONLY, share_done
from games.contests.ranking import against_computers, places_of, sort_key
from games.contests.schemas import Summary
from games.engine.cards import DECK_SIZE
from games.play.kinds import PlayerKind
from games.play.models import Action, Clock, Game
from games.play.modes import Criterion, Place
from games.play.progress import (
    Progress,
    latest_actions,
    locked_progress,
    progress_of,
    starting_progress,
)
from games.play.summaries import GameStatus
from games.play.terms import now_ms, to_ms


class Standing(Summary):
    rank: int | None = Field(
        description="Null until play opens, for a computer, or if void. Ties share a rank."
    )
    place: Place | None
    player: str
    kind: PlayerKind
    struck: bool
    held: bool = Field(description="Kept out of ratings until staff have looked at it.")
    level: int | None = Field(default=None, description="Of a computer.")
    game: str | None = Field(
        description="Only its player can read it before its deal is sealed. Until then, a "
        "tournament does not give it."
    )
    status: GameStatus
    stopped_early: bool = Field(description="It was `closed` before its time was up.")
    cards_home: int
    face_down: int
    rows_left: int
    progress: float = Field(
        description="From 0 to 1: a guide to who leads, from the three counts. Once the game is "
        "over, only cards home count."
    )
    seconds: float = Field(description="When the last of those cards went home.")


class _Range(NamedTuple):
    """The sort keys between which a game must end, so the best is the lowest."""

    best: tuple[int, ...]
    worst: tuple[int, ...]

    def is_parted_from(self, rival: "_Range") -> bool:
        both_fixed = self.best == self.worst and rival.best == rival.worst
        return both_fixed or self.worst < rival.best or rival.worst < self.best


class Scoreboard:
    """One reading of the games of a contest, which asks the database for nothing twice.

    Pass games with their players and deals selected.
    """

    def __init__(self, games: Iterable[Game], order: Sequence[Criterion]) -> None:
        self.games, self.order = sorted(games, key=lambda game: game.created_at), order
        self.playing = [game for game in self.games if not game.is_finished]

    @cached_property
    def progress(self) -> dict[str, Progress]:
        return progress_of(self.games)

    @cached_property
    def latest(self) -> dict[str, Action]:
        """The last action of each game in play that has one."""
        return latest_actions(game.pk for game in self.playing)

    def standings(self, *, void: Container[str] = (), final: bool | None = None) -> list[Standing]:
        """List the games, best first. `void` has the ids of any more that get no place.

        Unless `final` says it for all, this works out which places are certain, which is slow for
        a crowd.
        """
        progress, order = self.progress, self.order
        counted = [game for game in self.games if not game.struck and game.pk not in void]
        scored = [game for game in counted if game.is_open]
        ranked = [game.pk for game in scored if game.player.kind != AccountKind.COMPUTER]
        found = places_of([progress[game_id] for game_id in ranked], order, bool(final))
        places = dict(zip(ranked, found, strict=True))
        if final is None:
            certain = self.certain_places(counted)
            rivals = {
                level: progress[each.pk] for each in scored if (level := level_of(each.player))
            }
            for game_id, place in places.items():
                place.final = game_id in certain
                place.computers = against_computers(progress[game_id], rivals, order)
        keys = {
            game.pk: (0, sort_key(progress[game.pk], order), game.pk not in places)
            for game in scored
        }
        games = sorted(self.games, key=lambda game: keys.get(game.pk, (1,)))
        return [_standing(game, progress[game.pk], places.get(game.pk)) for game in games]

    def certain_places(self, games: Sequence[Game]) -> set[str]:
        """Return the ids of those games whose places among themselves cannot change.

        A game in play may yet be won, and undo may yet lower its cards home. A place is certain
        when no rival can pass it, or fall behind it, anywhere between those two ends.
        """
        if len({game.is_finished for game in games}) < 2:
            return {game.pk for game in games if game.is_finished}
        ranges = {game.pk: self._ranges[game.pk] for game in games}
        return {
            game_id
            for game_id, mine in ranges.items()
            if all(
                mine.is_parted_from(rival) for other, rival in ranges.items() if other != game_id
            )
        }

    @cached_property
    def _ranges(self) -> dict[str, _Range]:
        worst = self.progress | locked_progress(self.playing)
        best = self.progress | {game.pk: self._at_best(game) for game in self.playing}
        return {
            pk: _Range(sort_key(best[pk], self.order), sort_key(worst[pk], self.order))
            for pk in best
        }

    def _at_best(self, game: Game) -> Progress:
        """A win takes at least one more move, and comes later than now."""
        elapsed = self.latest[game.pk].elapsed_ms if game.pk in self.latest else 0
        # A computer that has fallen behind catches up with moves that are timed in the past.
        is_up_to_date = game.clock == Clock.REAL and game.player.kind != AccountKind.COMPUTER
        if is_up_to_date and (started := to_ms(game.started_at)) is not None:
            elapsed = now_ms() - started + 1
        return Progress(DECK_SIZE, 0, 0, self.progress[game.pk].score_moves + 1, elapsed)


def _standing(game: Game, progress: Progress, place: Place | None) -> Standing:
    weights = HOME_ONLY if game.is_finished else FITTED
    return Standing.of(
        game,
        rank=place and place.rank,
        place=place,
        player=game.player.username,
        level=level_of(game.player),
        game=game.pk,
        status=game.status if game.is_open else "waiting",
        stopped_early=game.was_stopped_early,
        **progress._asdict(),
        progress=share_done(progress, starting_progress(game), weights),
        seconds=progress.score_ms / 1000,
    )
