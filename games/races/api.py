from typing import Annotated, Literal

from django.http import HttpRequest
from django.utils.translation import gettext
from ninja import Body, Field, Router, Schema
from pydantic import ValidationInfo, field_validator

from games.accounts.auth import ANYONE, player, uses_token, viewer
from games.accounts.models import NAME_LENGTH
from games.contests.models import FULL_MINUTES, SPRINT_MINUTES, Format
from games.core.http.schemas import Limit, Offset, Short
from games.play.kinds import Among, own_table
from games.play.log import mark_as_programs
from games.play.summaries import GameSummary, summary_of
from games.races import ghosts, matching, racing, rematches, rooms
from games.races.leaderboard import RatingTable, rating_table
from games.races.lobby import MyLobby, describe_lobby
from games.races.models import FEWEST_PLAYERS, MOST_PLAYERS, Minutes, Race, Seat
from games.races.standings import RaceState, describe_race
from games.solver import LEVELS, Difficulty

router = Router(tags=["races"])

Level = Annotated[int, Field(ge=1, le=max(LEVELS))]


class InFormat(Schema):
    format: Format = Format.FULL


class Computer(Schema):
    level: Level


class ComputerRace(InFormat, Computer):
    pass


class NewRace(InFormat):
    seats: int = Field(default=MOST_PLAYERS, ge=FEWEST_PLAYERS, le=MOST_PLAYERS)
    minutes: Literal[5, Minutes] = Field(
        default=FULL_MINUTES, description="A sprint always has 5, and a full game more."
    )
    grade: Difficulty = Field(default=Difficulty.EASY, description="A sprint is always easy.")
    computers: list[Level] = Field(
        default=[], max_length=len(LEVELS), description="Levels to seat."
    )
    listed: bool = Field(
        default=False, description="Shown in the lobby; otherwise private by link."
    )

    @field_validator("minutes")
    @classmethod
    def _fits_the_format(cls, minutes: int, info: ValidationInfo) -> int:
        if minutes == SPRINT_MINUTES and info.data.get("format") != Format.SPRINT:
            raise ValueError(gettext("A full race lasts 10, 20 or 30 minutes."))
        return minutes


class Readiness(Schema):
    ready: bool = True


class Named(Schema):
    player: str = Field(max_length=NAME_LENGTH)


class TakenSeat(Schema):
    id: str = Field(validation_alias="race_id", description="The race.")
    url: str = Field(validation_alias="race.get_absolute_url")
    game: str = Field(validation_alias="game_id", description="Play it on the game socket.")


class Found(Schema):
    match: TakenSeat | None = Field(description="Null while there is no rival.")


class Search(Found):
    offer_computer: bool = Field(default=False, description="After 10 s. The search goes on.")


@router.get("/races", response=MyLobby, auth=ANYONE)
def lobby(request: HttpRequest) -> MyLobby:
    """The listed races. `/ws/v1/races` sends each change."""
    return describe_lobby(viewer(request))


@router.post("/races", response=RaceState)
def create_race(request: HttpRequest, payload: Body[NewRace] = NewRace()) -> RaceState:  # noqa: B008
    """Open a room, as its host. To race in it, the host joins like anyone else."""
    fields = payload.model_dump(mode="json", exclude={"seats"})
    return describe_race(rooms.open_room(player(request), capacity=payload.seats, **fields).pk)


@router.post("/races/computer", response=TakenSeat)
def race_a_computer(request: HttpRequest, payload: ComputerRace) -> Seat:
    """Open, join and start a race with one computer, and leave the queue for a quick match.

    If a quick match has just been made it stands, and is returned. 503 while no deal is ready.
    """
    format, level = payload.format, payload.level
    return matching.race_a_computer(player(request), format, level, uses_token(request))


@router.get("/races/{race_id}", response=RaceState, auth=ANYONE)
def race_state(request: HttpRequest, race_id: Short) -> RaceState:
    """Open to anyone with the id. `/ws/v1/races/{race_id}` sends each change."""
    return describe_race(race_id)


@router.post("/races/{race_id}/join", response=TakenSeat)
def join_race(request: HttpRequest, race_id: Short) -> Seat:
    """Take a seat, as a program if with a token. Joining again returns the same game."""
    return rooms.join(race_id, player(request), uses_token(request))


@router.post("/races/{race_id}/computers", response=RaceState)
def add_computer(request: HttpRequest, race_id: Short, payload: Computer) -> RaceState:
    """Before the start, the host seats a computer. Each level sits at most once."""
    rooms.add_computer(race_id, player(request), payload.level)
    return describe_race(race_id)


@router.post("/races/{race_id}/ready", response=RaceState)
def say_ready(
    request: HttpRequest,
    race_id: Short,
    payload: Body[Readiness] = Readiness(),  # noqa: B008
) -> RaceState:
    """A signal to the host, who may start without it."""
    rooms.set_ready(race_id, player(request), payload.ready)
    return describe_race(race_id)


@router.post("/races/{race_id}/start", response=RaceState)
def start_race(request: HttpRequest, race_id: Short) -> RaceState:
    """The host begins a 5 s countdown, once two have joined. 503 while no deal is ready."""
    racing.start(race_id, player(request), uses_token(request))
    return describe_race(race_id)


@router.post("/races/{race_id}/leave", response={204: None})
def leave_race(request: HttpRequest, race_id: Short) -> None:
    """Give up a seat and the host's role or, after the start, resign."""
    if uses_token(request):
        mark_as_programs(player(request).games.filter(seat__race=Race.objects.find(race_id)))
    racing.leave(race_id, player(request))


@router.post("/races/{race_id}/end", response=RaceState)
def end_race(request: HttpRequest, race_id: Short) -> RaceState:
    """For the host of an unrated race or, from `can_end_at`, for a player who has finished."""
    racing.end(race_id, player(request))
    return describe_race(race_id)


@router.post("/races/{race_id}/remove", response={204: None})
def free_seat(request: HttpRequest, race_id: Short, payload: Named) -> None:
    """Before the start, the host takes out a computer, or a player for five minutes."""
    rooms.remove(race_id, player(request), payload.player)


@router.post("/races/{race_id}/rematch", response=TakenSeat)
def rematch(request: HttpRequest, race_id: Short) -> Seat:
    """Open or join the unrated sequel. It starts by itself once everyone has asked."""
    return rematches.offer(race_id, player(request), uses_token(request))


@router.post("/quick-match", response=Search)
def seek_match(request: HttpRequest, payload: Body[InFormat] = InFormat()) -> object:  # noqa: B008
    """Ask once a second until there is a match. Three seconds of silence leave the queue.

    A caller with a token is paired only with another.
    """
    seat = matching.seek(player(request), payload.format, own_table(uses_token(request)))
    return {"match": seat, "offer_computer": not seat and matching.has_waited_long(player(request))}


@router.delete("/quick-match", response=Found)
def stop_seeking(request: HttpRequest) -> object:
    """Leave the queue. If a match has just been made it stands, and is returned."""
    return {"match": matching.stop_seeking(player(request))}


@router.get("/ratings", response=RatingTable, auth=ANYONE)
def ratings(
    request: HttpRequest,
    limit: Limit = 50,
    offset: Offset = 0,
    format: Format = Format.FULL,
    players: Among = Among.ALL,
) -> RatingTable:
    """Quick-match ratings in one format, best first. Among `all`, an account may have two rows."""
    return rating_table(viewer(request), limit, offset, format, players)


ghosts_router = Router(tags=["ghosts"])


class GhostList(Schema):
    ghosts: list[ghosts.Ghost]


@ghosts_router.get("/ghosts", response=GhostList, auth=ANYONE)
def suggested_ghosts(request: HttpRequest) -> GhostList:
    """The best games of recent dailies and races, and the caller's own best of late."""
    return GhostList(ghosts=ghosts.suggested_ghosts(viewer(request)))


@ghosts_router.get("/ghosts/{game_id}", response=ghosts.GhostRun, auth=ANYONE)
def ghost_run(request: HttpRequest, game_id: Short) -> ghosts.GhostRun:
    """The progress over time of any finished public game."""
    return ghosts.describe_run(ghosts.find_ghost(game_id, viewer(request)))


@ghosts_router.post("/ghosts/{game_id}/race", response=GameSummary)
def race_ghost(request: HttpRequest, game_id: Short) -> GameSummary:
    """An unrated practice game on the ghost's deal, which opens after a 5 s countdown."""
    ghost = ghosts.find_ghost(game_id, player(request))
    return summary_of(ghosts.race_ghost(ghost, player(request)))
