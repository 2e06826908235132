"""How the games of one contest stand: counts that anyone may know, and never a card or a move."""

from collections.abc import Container, Iterable, Sequence

from pydantic import BaseModel, Field

from games.accounts.computers import level_of
from games.accounts.models import AccountKind
from games.contests.certainty import certain_places
from games.contests.outlook import FITTED, HOME_ONLY, share_done
from games.contests.ranking import against_computers, places_of, sort_key
from games.play.kinds import PlayerKind
from games.play.models import Game
from games.play.modes import Criterion, Place
from games.play.progress import Progress, progress_of, starting_progress
from games.play.summaries import GameStatus


class Standing(BaseModel):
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


def standings_of(
    games: Iterable[Game],
    order: Sequence[Criterion],
    *,
    void: Container[str] = (),
    final: bool | None = None,
) -> list[Standing]:
    """Best first. Pass games with their players and deals selected.

    `void` has the ids of any more that get no place. Unless `final` says it for all, it is worked
    out which places are certain, which is slow for a crowd.
    """
    games = sorted(games, key=lambda game: game.created_at)
    progress = progress_of(games)
    counted = [game for game in games if not game.struck and game.pk not in void]
    scored = [game for game in counted if game.is_open]
    computers = {level: progress[game.pk] for game in scored if (level := level_of(game.player))}
    ranked = [game.pk for game in scored if game.player.kind != AccountKind.COMPUTER]
    found = places_of([progress[game_id] for game_id in ranked], order, bool(final))
    places = dict(zip(ranked, found, strict=True))
    if final is None:
        certain = certain_places(counted, progress, order)
        for game_id, place in places.items():
            place.final = game_id in certain
            place.computers = against_computers(progress[game_id], computers, order)
    keys = {
        game.pk: (0, sort_key(progress[game.pk], order), game.pk not in places) for game in scored
    }
    games.sort(key=lambda game: keys.get(game.pk, (1,)))
    return [_standing(game, progress[game.pk], places.get(game.pk)) for game in games]


def _standing(game: Game, progress: Progress, place: Place | None) -> Standing:
    weights = HOME_ONLY if game.is_finished else FITTED
    return Standing.model_validate(
        {
            "rank": place and place.rank,
            "place": place,
            "player": game.player.username,
            "kind": game.kind,
            "struck": game.struck,
            "held": game.held,
            "level": level_of(game.player),
            "game": game.pk,
            "status": game.status if game.is_open else "waiting",
            "stopped_early": game.was_stopped_early,
            **progress._asdict(),
            "progress": share_done(progress, starting_progress(game), weights),
            "seconds": progress.score_ms / 1000,
        }
    )
