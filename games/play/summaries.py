"""The one description of a game, which every page, route and export shows. It holds no card."""

from collections import defaultdict
from collections.abc import Iterable
from datetime import date, datetime
from typing import Literal

from django.db.models import prefetch_related_objects
from pydantic import BaseModel, Field

from games.accounts.models import User
from games.engine import STANDARD
from games.play.kinds import PlayerKind
from games.play.models import Action, Aid, Clock, Game, Source, UndoPolicy
from games.play.modes import Place, mode_named
from games.play.progress import latest_actions, starting_progress

GameStatus = Literal["waiting", "playing", "won", "resigned", "closed"]


class GameTerms(BaseModel):
    ranked: bool
    coach: bool = Field(description="Whether the coach may speak while it is in play.")
    undo: UndoPolicy
    clock: Clock
    prefix: int = Field(description="Locked moves that lead to its start; they count for nothing.")

    @staticmethod
    def of(game: Game) -> "GameTerms":
        return GameTerms(
            ranked=game.ranked,
            coach=game.coach_allowed,
            undo=UndoPolicy(game.undo_policy),
            clock=Clock(game.clock),
            prefix=len(game.prefix.split()),
        )


class GameScore(BaseModel):
    """Of a finished game with a rival, moves and time are up to the last card home."""

    cards_home: int
    moves: int
    seconds: float


class GameSummary(BaseModel):
    id: str
    url: str = Field(description="Its table for its player; for others, its contest or replay.")
    mode: str = Field(description="Such as practice, daily or race. Read `terms` for the rules.")
    rules: str
    deal: str | None
    title: str
    status: GameStatus
    stopped_early: bool = Field(
        default=False, description="It was `closed` before its time was up."
    )
    cards_home: int
    moves: int
    seconds: float
    aids: list[Aid]
    created_at: datetime
    finished_at: datetime | None
    terms: GameTerms
    score: GameScore
    place: Place | None
    played_on: date = Field(description="The site's day. A ranked game's is the one it began on.")
    practice: bool
    source: Source = Field(description="A game from a `position` or a `record` is in no total.")
    imported: bool = Field(description="It was read from a record, or a program gave its moves.")
    second_look: bool = Field(description="Its browser had seen the deal, so it has no place.")
    kind: PlayerKind = Field(description="`program` if an API token took its seat or any action.")
    struck: bool
    held: bool = Field(description="Kept off the people's tables until staff have looked at it.")
    counts: bool = Field(description="False if it is struck or held, or its `source` says so.")
    unaided: bool = Field(
        description="No aid, no program, and not practice on a deal with a published win."
    )
    replay_url: str | None = Field(description="Null until its deal is sealed.")
    review_url: str | None = Field(
        description="Null until it is finished and sealed. A daily's player has it on posting."
    )


def summary_of(game: Game) -> GameSummary:
    """Describe a game to its player."""
    return summarise([game], game.player)[0]


def summary_at(game: Game, place: Place | None) -> GameSummary:
    """Describe a finished game to its player, when its place is known already."""
    return _summary(game, None, place, game.player_id)


def summarise(games: Iterable[Game], viewer: User | None) -> list[GameSummary]:
    """Pass games with their deals selected."""
    games, viewer_id = list(games), viewer.pk if viewer else None
    prefetch_related_objects(games, "player")
    latest = latest_actions([game.pk for game in games if not game.is_finished])
    places: dict[str, Place] = {}
    groups: defaultdict[tuple[str, bool], list[Game]] = defaultdict(list)
    for game in games:
        groups[game.mode, game.player_id == viewer_id].append(game)
    for (name, is_own), group in groups.items():
        mode = mode_named(name)
        places |= mode.own_places(group) if is_own else mode.places(group)
    return [_summary(game, latest.get(game.pk), places.get(game.pk), viewer_id) for game in games]


def _summary(
    game: Game, latest: Action | None, place: Place | None, viewer_id: int | None
) -> GameSummary:
    mode, progress = mode_named(game.mode), latest or game
    url = game.get_absolute_url()
    if game.player_id != viewer_id:
        # A replay's link may reach anyone, so it does not lead on into a private contest.
        url = f"/games/{game.pk}" if game.private else mode.public_page(game)
    has_moved = game.is_finished or latest is not None
    totals = {
        "cards_home": (progress if has_moved else starting_progress(game)).cards_home,
        "moves": progress.moves,
        "seconds": progress.elapsed_ms / 1000,
    }
    score = totals
    if game.is_finished and (game.ranked or place):
        score = totals | {"moves": game.score_moves, "seconds": game.score_ms / 1000}
    has_review = game.is_sealed or (game.has_early_review and game.player_id == viewer_id)
    return GameSummary.model_validate(
        {
            "id": game.pk,
            "url": url,
            "mode": mode.name,
            "rules": game.deal.rules if game.deal else STANDARD.name,
            "deal": (game.deal and game.deal.number) or None,
            "title": str(game),
            "status": game.status if game.is_open else "waiting",
            "stopped_early": game.was_stopped_early,
            **totals,
            "aids": game.aids,
            "created_at": game.created_at,
            "finished_at": game.finished_at,
            "terms": GameTerms.of(game),
            "score": score,
            "place": place,
            "played_on": game.played_on,
            "practice": not game.ranked,
            "source": game.source,
            "imported": game.source == Source.RECORD,
            "second_look": game.second_look,
            "kind": game.kind,
            "struck": game.struck,
            "held": game.held,
            "counts": game.counts,
            "unaided": game.is_unaided,
            "replay_url": f"/games/{game.pk}/replay" if game.is_sealed else None,
            "review_url": f"/games/{game.pk}/review" if has_review and game.is_finished else None,
        }
    )
