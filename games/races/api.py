from django.http import HttpRequest
from ninja import Body, Field, Router, Schema, Status

from games.accounts.auth import ANYONE, player, viewer
from games.accounts.models import NAME_LENGTH
from games.core.schemas import PROBLEMS, Limit, Offset, Short
from games.races import matching, racing, rooms
from games.races.leaderboard import RatingTable, rating_table
from games.races.lobby import Lobby, Room, describe_lobby, describe_rooms
from games.races.models import DEFAULT_MINUTES, FEWEST_PLAYERS, MOST_PLAYERS, Minutes, Seat
from games.races.standings import RaceState, describe_race

router = Router(tags=["races"])


class NewRace(Schema):
    seats: int = Field(default=MOST_PLAYERS, ge=FEWEST_PLAYERS, le=MOST_PLAYERS)
    minutes: Minutes = DEFAULT_MINUTES
    listed: bool = Field(
        default=False, description="Shown in the lobby; otherwise private by link."
    )


class Readiness(Schema):
    ready: bool = True


class Named(Schema):
    player: str = Field(max_length=NAME_LENGTH)


class TakenSeat(Schema):
    id: str = Field(description="The race.")
    url: str
    game: str = Field(description="Play it on the game socket.")


class Search(Schema):
    match: TakenSeat | None = Field(description="Null while there is no rival.")


class MyLobby(Lobby):
    mine: list[Room] = Field(description="The unfinished races that the caller hosts or sits in.")


@router.get("/races", response={200: MyLobby, **PROBLEMS}, auth=ANYONE)
def lobby(request: HttpRequest) -> MyLobby:
    """The listed races. `/ws/v1/races` sends each change."""
    me = viewer(request)
    mine = describe_rooms(rooms.races_of(me)) if me else []
    return MyLobby(**dict(describe_lobby()), mine=mine)


@router.post("/races", response={200: RaceState, **PROBLEMS})
def create_race(request: HttpRequest, payload: Body[NewRace] = NewRace()) -> RaceState:  # noqa: B008
    """Open a room, as its host. To race in it, the host joins like anyone else."""
    race = rooms.open_room(
        player(request), capacity=payload.seats, minutes=payload.minutes, listed=payload.listed
    )
    return describe_race(race.pk)


@router.get("/races/{race_id}", response={200: RaceState, **PROBLEMS}, auth=ANYONE)
def race_state(request: HttpRequest, race_id: Short) -> RaceState:
    """Open to anyone with the id. `/ws/v1/races/{race_id}` sends each change."""
    return describe_race(race_id)


@router.post("/races/{race_id}/join", response={200: TakenSeat, **PROBLEMS})
def join_race(request: HttpRequest, race_id: Short) -> TakenSeat:
    """Take a seat. Joining again returns the same game."""
    return _taken(rooms.join(race_id, player(request)))


@router.post("/races/{race_id}/ready", response={200: RaceState, **PROBLEMS})
def say_ready(
    request: HttpRequest,
    race_id: Short,
    payload: Body[Readiness] = Readiness(),  # noqa: B008
) -> RaceState:
    """A signal to the host, who may start without it."""
    rooms.set_ready(race_id, player(request), payload.ready)
    return describe_race(race_id)


@router.post("/races/{race_id}/start", response={200: RaceState, **PROBLEMS})
def start_race(request: HttpRequest, race_id: Short) -> RaceState:
    """The host begins a 5 s countdown, once two have joined. 503 while no deal is ready."""
    racing.start(race_id, player(request))
    return describe_race(race_id)


@router.post("/races/{race_id}/leave", response={204: None, **PROBLEMS})
def leave_race(request: HttpRequest, race_id: Short) -> Status[None]:
    """Give up a seat and the host's role or, after the start, resign."""
    racing.leave(race_id, player(request))
    return Status(204, None)


@router.post("/races/{race_id}/remove", response={204: None, **PROBLEMS})
def free_seat(request: HttpRequest, race_id: Short, payload: Named) -> Status[None]:
    """Before the start, the host frees the seat of a player who is not connected."""
    rooms.remove(race_id, player(request), payload.player)
    return Status(204, None)


@router.post("/races/{race_id}/rematch", response={200: TakenSeat, **PROBLEMS})
def rematch(request: HttpRequest, race_id: Short) -> TakenSeat:
    """Open or join the unrated sequel. It starts by itself once everyone has asked."""
    return _taken(racing.rematch(race_id, player(request)))


@router.post("/quick-match", response={200: Search, **PROBLEMS})
def seek_match(request: HttpRequest) -> Search:
    """Ask once a second until there is a match. Three seconds of silence leave the queue."""
    return _search(matching.seek(player(request)))


@router.delete("/quick-match", response={200: Search, **PROBLEMS})
def stop_seeking(request: HttpRequest) -> Search:
    """Leave the queue. If a match has just been made it stands, and is returned."""
    return _search(matching.stop_seeking(player(request)))


@router.get("/ratings", response={200: RatingTable, **PROBLEMS}, auth=ANYONE)
def ratings(request: HttpRequest, limit: Limit = 50, offset: Offset = 0) -> RatingTable:
    """Quick-match ratings, best first."""
    return rating_table(viewer(request), limit, offset)


def _taken(seat: Seat) -> TakenSeat:
    return TakenSeat(id=seat.race_id, url=seat.race.get_absolute_url(), game=seat.game_id)


def _search(seat: Seat | None) -> Search:
    return Search(match=_taken(seat) if seat else None)
