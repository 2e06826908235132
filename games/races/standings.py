"""What anyone with the link may know of a race: counts, and never a card or a move."""

from datetime import datetime
from functools import cache
from typing import Literal, NamedTuple

from django.db.models import OuterRef, Q, Subquery
from ninja import Field, Schema

from games.engine import Position
from games.play.models import Action, Game
from games.play.presence import attendance
from games.races.models import Phase, Race, Seat
from games.races.results import ranks_of

WATCHERS = "watchers"
"""The crowd on a race's socket, which includes the racers' own pages."""


class RatingMove(Schema):
    points: int
    gain: int


class Standing(Schema):
    rank: int | None = Field(description="Null until the race opens. Equal scores share a rank.")
    player: str
    game: str = Field(description="Only its player can read it before the race ends.")
    status: Literal["waiting", "playing", "won", "resigned", "closed"]
    ready: bool
    connected: bool
    cards_home: int
    face_down: int
    rows_left: int
    seconds: float = Field(description="When the last of those cards went home.")
    rating: RatingMove | None = Field(description="After a quick match.")


class Rematch(Schema):
    id: str
    status: Phase
    players: list[str]


class RaceState(Schema):
    id: str
    url: str
    title: str
    status: Phase
    host: str
    seats: int
    minutes: int
    listed: bool
    rated: bool
    opens_at: datetime | None
    closes_at: datetime | None
    finished_at: datetime | None
    fingerprint: str | None = Field(description="The SHA-256 of the deal's seed, once drawn.")
    seed: str | None = Field(description="Once the race has finished.")
    spectators: int
    rematch: Rematch | None
    standings: list[Standing]


class Progress(NamedTuple):
    cards_home: int
    face_down: int
    rows_left: int
    reached_ms: int


def describe_race(race_id: str) -> RaceState:
    race = Race.objects.select_related("host", "deal", "rematch").find(race_id)
    status, deal = race.status, race.deal
    seats = list(race.seats.select_related("player", "game", "rating_change"))
    racers = sum(attendance(race.topic, f"{WATCHERS}:{seat.player_id}") for seat in seats)
    return RaceState(
        id=race.pk,
        url=race.get_absolute_url(),
        title=str(race),
        status=status,
        host=race.host.username,
        seats=race.capacity,
        minutes=race.minutes,
        listed=race.listed,
        rated=race.rated,
        opens_at=race.opens_at,
        closes_at=race.closes_at,
        finished_at=race.finished_at,
        fingerprint=deal.fingerprint if deal else None,
        seed=deal.seed if deal and deal.is_public else None,
        spectators=max(0, attendance(race.topic, WATCHERS) - racers),
        rematch=_rematch(race.rematch) if hasattr(race, "rematch") else None,
        standings=_standings(seats, is_open=status in ("running", "finished")),
    )


@cache
def opening_progress() -> Progress:
    """Every deal begins with the same counts."""
    position = Position.deal(1)
    return Progress(position.cards_home, position.face_down, position.rows_left, 0)


def _rematch(race: Race) -> Rematch:
    names = race.seats.values_list("player__username", flat=True)
    return Rematch(id=race.pk, status=race.status, players=list(names))


def _standings(seats: list[Seat], is_open: bool) -> list[Standing]:
    moved = _progress([seat.game_id for seat in seats]) if is_open else {}
    progress = [moved.get(seat.game_id, opening_progress()) for seat in seats]
    ranks = ranks_of([(counts.cards_home, counts.reached_ms) for counts in progress])
    rows = sorted(zip(seats, progress, ranks, strict=True), key=lambda row: row[2])
    return [_standing(seat, counts, rank if is_open else None) for seat, counts, rank in rows]


def _standing(seat: Seat, progress: Progress, rank: int | None) -> Standing:
    change = getattr(seat, "rating_change", None)
    return Standing.model_validate(
        {
            "rank": rank,
            "player": seat.player.username,
            "game": seat.game_id,
            "status": seat.game.status if rank else "waiting",
            "ready": seat.ready,
            "connected": seat.is_connected,
            **progress._asdict(),
            "seconds": progress.reached_ms / 1000,
            "rating": change and {"points": change.points, "gain": change.gain},
        }
    )


def _progress(game_ids: list[str]) -> dict[str, Progress]:
    """From the log, with no replay. A game with no action yet is left out."""
    newest_first = Action.objects.order_by("-seq")
    newest = newest_first.filter(game=OuterRef("pk")).values("pk")[:1]
    latest = Game.objects.filter(pk__in=game_ids).values(action=Subquery(newest))
    went_home = Q(move__contains="-f") | Q(move__endswith="-s")
    reached = newest_first.filter(
        went_home, game=OuterRef("game"), cards_home=OuterRef("cards_home")
    ).values("elapsed_ms")[:1]
    actions = Action.objects.filter(pk__in=latest).annotate(reached=Subquery(reached))
    rows = actions.values_list("game", "cards_home", "face_down", "rows_left", "reached")
    return {game: Progress(home, down, left, ms or 0) for game, home, down, left, ms in rows}
