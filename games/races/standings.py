"""What anyone with the link may know of a race: counts, and never a card or a move."""

from datetime import datetime

from django.db.models import QuerySet
from django.utils import timezone
from ninja import Field, Schema

from games.contests.absence import wait_for_the_rest
from games.contests.contest import contest_named
from games.contests.models import EndedBy, Phase
from games.contests.standings import Standing, standings_of
from games.core.db.prepared import first, prepared
from games.core.ids import could_be_id
from games.play.models import Game
from games.play.presence import attendance
from games.play.summaries import GameTerms
from games.races.models import (
    BARRED_FOR,
    RACE,
    WATCHERS,
    NoSuchRace,
    Race,
    Removal,
    Seat,
)
from games.races.outlines import Outline, outline_of
from games.solver import Difficulty


class RatingMove(Schema):
    points: int
    gain: int
    provisional: bool


class Racer(Standing):
    ready: bool
    connected: bool
    rating: RatingMove | None = Field(description="After a quick match.")
    void: bool = Field(
        description="The quick match did not move this player's rating, as a result in it is held "
        "or struck, or a program played in a match between people."
    )


class Rematch(Schema):
    id: str
    status: Phase
    players: list[str]


class RaceState(Outline):
    listed: bool
    wanted_grade: Difficulty
    terms: GameTerms = Field(description="Those of its games.")
    opens_at: datetime | None
    closes_at: datetime | None
    finished_at: datetime | None
    resumes_at: datetime | None = Field(description="When its clock went on after an outage.")
    can_end_at: datetime | None = Field(
        description="From then on, a player who has finished may end it. Null while nobody has "
        "finished, or the others are to be given more than a minute."
    )
    ends_by_itself: bool = Field(description="It does so at `can_end_at`, unless someone moves.")
    ended_by: EndedBy | None = Field(description="Why it was ended early, if it was.")
    unplayed: bool = Field(description="A quick match that was not rated, as no card went home.")
    removed: list[str] = Field(description="Those whom the host took out, and who cannot join yet.")
    fingerprint: str | None = Field(description="The SHA-256 of the deal's seed, once drawn.")
    seed: str | None = Field(description="Once the race has finished.")
    spectators: int
    rematch: Rematch | None
    standings: list[Racer]


@prepared
def _with_id(race_id: str) -> QuerySet[Race]:
    return Race.objects.select_related("host", "deal", "rematch").filter(pk=race_id)


@prepared
def _seats_in(race: Race) -> QuerySet[Seat]:
    return race.seats.select_related("player", "game", "rating_change")


@prepared
def _removed_after(moment: datetime, race: Race) -> QuerySet[Removal, str]:
    removals = race.removals.made_after(moment).order_by("at")
    return removals.values_list("player__username", flat=True)


def describe_race(race_id: str) -> RaceState:
    race = first(_with_id(race_id)) if could_be_id(race_id) else None
    if race is None:
        raise NoSuchRace
    status, deal, seats = race.status, race.deal, _seats_in(race)
    for seat in seats:
        seat.race, seat.game.player = race, seat.player
        if seat.game.deal_id == race.deal_id:
            seat.game.deal = deal
    racers = sum(attendance(race.topic, f"{WATCHERS}:{seat.player_id}") for seat in seats)
    wait = wait_for_the_rest(race)
    was_rated = any(hasattr(seat, "rating_change") for seat in seats)
    can_join = status in ("waiting", "countdown")
    return RaceState(
        **dict(outline_of(race)),
        listed=race.listed,
        wanted_grade=Difficulty(race.grade),
        terms=GameTerms.of(Game(**contest_named(RACE).terms, prefix=deal.prefix if deal else "")),
        opens_at=race.opens_at,
        closes_at=race.closes_at,
        finished_at=race.finished_at,
        resumes_at=race.resumes_at,
        can_end_at=wait and wait.shown,
        ends_by_itself=wait is not None and wait.ends_by_itself,
        ended_by=EndedBy(race.ended_by) if race.ended_by else None,
        unplayed=race.rated and status == "finished" and not was_rated,
        removed=_removed_after(timezone.now() - BARRED_FOR, race) if can_join else [],
        fingerprint=deal.fingerprint if deal else None,
        seed=deal.seed if deal and deal.is_public else None,
        spectators=max(0, attendance(race.topic, WATCHERS) - racers),
        rematch=_rematch(race.rematch) if hasattr(race, "rematch") else None,
        standings=_racers(seats),
    )


def _rematch(race: Race) -> Rematch:
    seats = race.seats.people().select_related("player")
    names = [str(seat) for seat in seats if race.opens_at or not seat.has_gone]
    return Rematch(id=race.pk, status=race.status, players=names)


def _racers(seats: list[Seat]) -> list[Racer]:
    by_game: dict[str | None, Seat] = {seat.game_id: seat for seat in seats}
    standings = standings_of([seat.game for seat in seats], contest_named(RACE).order)
    return [_racer(standing, by_game[standing.game]) for standing in standings]


def _racer(standing: Standing, seat: Seat) -> Racer:
    rating = None
    if change := seat.counted_change:
        rating = RatingMove(
            points=change.points, gain=change.gain, provisional=change.is_provisional
        )
    void = change is None and hasattr(seat, "rating_change")
    connected = seat.is_computer or seat.is_here
    return Racer(**dict(standing), ready=seat.ready, connected=connected, rating=rating, void=void)
