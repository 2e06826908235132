"""What anyone with the link may know of a race: counts, and never a card or a move."""

from datetime import datetime
from typing import Any

from django.db.models import Prefetch
from ninja import Field, Schema

from games.contests.contest import contest_named
from games.contests.models import EndedBy, Format, Phase
from games.contests.rounds import wait_for_the_rest
from games.contests.schemas import Summary
from games.contests.standings import Scoreboard, Standing
from games.play.models import Game
from games.play.presence import attendance
from games.play.summaries import GameTerms
from games.races import rematches
from games.races.models import RACE, WATCHERS, Race, Seat
from games.solver import Difficulty


class Outline(Summary):
    id: str
    url: str
    title: str
    status: Phase
    host: str
    seats: int
    minutes: int
    rated: bool
    format: Format
    grade: Difficulty | None = Field(
        description="The wanted one until the start, then the one drawn: null until it is graded."
    )
    rematch_of: str | None
    awaited: list[str] = Field(description="Whom this rematch, or this race's rematch, waits for.")


class RatingMove(Summary):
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


def outline_of(race: Race) -> dict[str, Any]:
    """Give what an `Outline` names otherwise. Pass a race with its host and deal selected."""
    return {
        "url": race.get_absolute_url(),
        "title": str(race),
        "host": race.host.username,
        "seats": race.capacity,
        "grade": (race.deal or race).grade or None,
        "rematch_of": race.follows_id,
    }


def describe_race(race_id: str) -> RaceState:
    with_games = Prefetch("seats", Seat.objects.select_related("player", "game", "rating_change"))
    races = Race.objects.select_related("host", "deal", "rematch").prefetch_related(with_games)
    race, contest = races.find(race_id), contest_named(RACE)
    status, deal, seats = race.status, race.deal, race.seats.all()
    for seat in seats:
        seat.game.player = seat.player
        if seat.game.deal_id == race.deal_id:
            seat.game.deal = deal
    by_game: dict[str | None, Seat] = {seat.game_id: seat for seat in seats}
    board = Scoreboard([seat.game for seat in seats], contest.order)
    racers = sum(attendance(race.topic, f"{WATCHERS}:{seat.player_id}") for seat in seats)
    wait = wait_for_the_rest(race, board)
    removed = race.removals_in_force().order_by("at").values_list("player__username", flat=True)
    was_rated = any(hasattr(seat, "rating_change") for seat in seats)
    return RaceState.of(
        race,
        **outline_of(race),
        awaited=rematches.awaited(getattr(race, "rematch", race)),
        wanted_grade=race.grade,
        terms=GameTerms.of(Game(**contest.terms, prefix=deal.prefix if deal else "")),
        can_end_at=wait and wait.shown,
        ends_by_itself=wait is not None and wait.ends_by_itself,
        ended_by=race.ended_by or None,
        unplayed=race.rated and status == "finished" and not was_rated,
        removed=list(removed) if status in ("waiting", "countdown") else [],
        fingerprint=deal.fingerprint if deal else None,
        seed=deal.seed if deal and deal.is_public else None,
        spectators=max(0, attendance(race.topic, WATCHERS) - racers),
        rematch=_rematch(race.rematch) if hasattr(race, "rematch") else None,
        standings=[_racer(each, by_game[each.game]) for each in board.standings()],
    )


def _rematch(race: Race) -> Rematch:
    seats = race.seats.people().select_related("player")
    names = [str(seat) for seat in seats if race.opens_at or not seat.has_gone]
    return Rematch(id=race.pk, status=race.status, players=names)


def _racer(standing: Standing, seat: Seat) -> Racer:
    change = seat.counted_change
    rating = RatingMove.of(change, provisional=change.is_provisional) if change else None
    void = change is None and hasattr(seat, "rating_change")
    connected = seat.is_computer or seat.is_here
    return Racer.of(standing, ready=seat.ready, connected=connected, rating=rating, void=void)
