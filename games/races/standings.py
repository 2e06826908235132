"""What anyone with the link may know of a race: counts, and never a card or a move."""

from datetime import datetime

from ninja import Field, Schema

from games.contests.contest import contest_named
from games.contests.standings import Standing, standings_of
from games.play.presence import attendance
from games.races.models import RACE, Phase, Race, Seat

WATCHERS = "watchers"
"""The crowd on a race's socket, which includes the racers' own pages."""


class RatingMove(Schema):
    points: int
    gain: int


class Racer(Standing):
    ready: bool
    connected: bool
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
    standings: list[Racer]


def describe_race(race_id: str) -> RaceState:
    race = Race.objects.select_related("host", "deal", "rematch").find(race_id)
    status, deal = race.status, race.deal
    seats = list(race.seats.select_related("game__player", "game__deal", "rating_change"))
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
        standings=_racers(seats),
    )


def _rematch(race: Race) -> Rematch:
    names = race.seats.values_list("player__username", flat=True)
    return Rematch(id=race.pk, status=race.status, players=list(names))


def _racers(seats: list[Seat]) -> list[Racer]:
    by_game = {seat.game_id: seat for seat in seats}
    standings = standings_of([seat.game for seat in seats], contest_named(RACE).order)
    return [_racer(standing, by_game[standing.game]) for standing in standings]


def _racer(standing: Standing, seat: Seat) -> Racer:
    change = getattr(seat, "rating_change", None)
    rating = change and RatingMove(points=change.points, gain=change.gain)
    return Racer(**dict(standing), ready=seat.ready, connected=seat.is_connected, rating=rating)
