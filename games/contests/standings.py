"""How the games of one contest stand: counts that anyone may know, and never a card or a move."""

from collections.abc import Iterable, Sequence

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
        description="Null until play opens, for a computer, and if struck. Ties share a rank."
    )
    place: Place | None
    player: str
    kind: PlayerKind
    struck: bool
    held: bool = Field(description="Kept out of ratings until staff have looked at it.")
    level: int | None = Field(default=None, description="Of a computer.")
    game: str = Field(description="Only its player can read it before its deal is sealed.")
    status: GameStatus
    cards_home: int
    face_down: int
    rows_left: int
    progress: float = Field(
        description="From 0 to 1: a guide to who leads, from the three counts. Once the game is "
        "over, only cards home count."
    )
    seconds: float = Field(description="When the last of those cards went home.")


def standings_of(games: Iterable[Game], order: Sequence[Criterion]) -> list[Standing]:
    """Best first. Pass games with their players and deals selected."""
    games = sorted(games, key=lambda game: game.created_at)
    progress = progress_of(games)
    scored = [game for game in games if game.is_open and not game.struck]
    ranked = [game for game in scored if game.player.kind != AccountKind.COMPUTER]
    computers = {level: progress[game.pk] for game in scored if (level := level_of(game.player))}
    certain = certain_places([game for game in games if not game.struck], progress, order)
    found = places_of([progress[game.pk] for game in ranked], order, final=False)
    places = {game.pk: place for game, place in zip(ranked, found, strict=True)}
    for game_id, place in places.items():
        place.final = game_id in certain
        place.computers = against_computers(progress[game_id], computers, order)
    unscored = [game for game in games if game not in scored]
    scored.sort(key=lambda game: (sort_key(progress[game.pk], order), game.pk not in places))
    return [_standing(game, progress[game.pk], places.get(game.pk)) for game in scored + unscored]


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
            **progress._asdict(),
            "progress": share_done(progress, starting_progress(game), weights),
            "seconds": progress.score_ms / 1000,
        }
    )
