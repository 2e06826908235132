from collections.abc import Callable
from datetime import datetime
from typing import Annotated, Literal

from django.http import HttpRequest, HttpResponse
from django.urls import reverse
from django.utils.formats import get_format
from django.utils.http import content_disposition_header
from django.utils.text import slugify
from django.utils.translation import gettext_lazy as _
from ninja import Body, Field, Router, Schema

from games.accounts.auth import ANYONE, player, uses_token, viewer
from games.contests import rounds
from games.core.errors import Forbidden, NotFound, Refused
from games.core.http.schemas import ClosedSchema, Moment, Offset, Short
from games.fair_play import browsers
from games.play.log import mark_as_programs
from games.play.models import Game
from games.tournaments import access, creating, members, running, timetable
from games.tournaments.models import MOST_PLAYERS, MOST_ROUNDS, Phase, Tournament
from games.tournaments.schemas import MyRoundTable, MyTournament
from games.tournaments.spreadsheet import results_csv
from games.tournaments.standings import ROWS, Standings

router = Router(tags=["tournaments"])

Rows = Annotated[int, Field(ge=1, le=MOST_PLAYERS)]
RoundNumber = Annotated[int, Field(ge=1, le=MOST_ROUNDS)]


class WhichRound(ClosedSchema):
    round: RoundNumber | None = Field(
        default=None, description="If given, a request that comes late touches no later round."
    )


class Start(WhichRound):
    deadline: Moment | None = Field(default=None, description="Of an open round.")


class Extension(ClosedSchema):
    minutes: int | None = Field(default=None, ge=1, le=running.LONGEST_OPEN.days * 24 * 60)
    until: Moment | None = None


class Schedule(ClosedSchema):
    starts_at: Moment | None
    every_week: bool = Field(default=False, description="Move the later weeks of a weekly one too.")


class Someone(ClosedSchema):
    player: Short


class Strike(Someone):
    round: RoundNumber
    struck: bool = True


class Role(Someone):
    organiser: bool = True


class Entry(Schema):
    id: str = Field(description="The tournament.")
    url: str
    game: str | None = Field(description="The caller's in this round, for the game socket.")


class Listed(Schema):
    id: str
    url: str = Field(validation_alias="get_absolute_url")
    name: str
    status: Phase
    round: int
    next_round_at: datetime | None


class MyTournaments(Schema):
    tournaments: list[Listed]


@router.get("/tournaments", response=MyTournaments)
def my_tournaments(request: HttpRequest) -> dict[str, object]:
    """The unfinished ones that the caller has joined or organises."""
    return {"tournaments": Tournament.objects.of_player(player(request)).coming()}


@router.post("/tournaments", response=MyTournament)
def create_tournament(request: HttpRequest, payload: creating.NewTournament) -> MyTournament:
    """Make one, as its organiser. To play in it, the organiser joins like anyone else."""
    return _state(request, creating.create(player(request), payload, uses_token(request)).pk)


@router.get("/tournaments/{tournament_id}", response=MyTournament, auth=ANYONE)
def tournament_state(
    request: HttpRequest, tournament_id: Short, limit: Rows = ROWS, offset: Offset = 0
) -> MyTournament:
    """Open to anyone with the id, unless its club is private.

    `/ws/v1/standings/tournament/{tournament_id}` sends each change.
    """
    return _state(request, tournament_id, limit, offset)


@router.get("/tournaments/{tournament_id}/rounds/{number}", response=MyRoundTable, auth=ANYONE)
def round_table(
    request: HttpRequest,
    tournament_id: Short,
    number: RoundNumber,
    limit: Rows = ROWS,
    offset: Offset = 0,
) -> MyRoundTable:
    """How the games of one round stand."""
    visit = access.visible(tournament_id, viewer(request))
    round = visit.tournament.rounds.select_related("deal").filter(number=number).first()
    if round is None:
        raise NotFound(_("That round has not started."))
    return Standings(visit).my_round(round, limit, offset)


@router.get("/tournaments/{tournament_id}/results.csv", response={200: None}, auth=ANYONE)
def results_file(
    request: HttpRequest,
    tournament_id: Short,
    separator: Literal["comma", "semicolon"] | None = None,
) -> HttpResponse:
    """A header, then a row for each player. A language with decimal commas gets semicolons."""
    visit = access.visible(tournament_id, viewer(request))
    semicolons = separator == "semicolon" if separator else get_format("DECIMAL_SEPARATOR") == ","
    name = f"{slugify(visit.tournament.name, allow_unicode=True) or 'results'}.csv"
    return HttpResponse(
        results_csv(Standings(visit), ";" if semicolons else ","),
        content_type="text/csv; charset=utf-8",
        headers={"Content-Disposition": content_disposition_header(True, name)},
    )


@router.post("/tournaments/{tournament_id}/join", response=Entry)
def join_tournament(request: HttpRequest, tournament_id: Short) -> Entry:
    """At any time before the end. Joining again changes nothing."""
    return _entry(request, tournament_id, members.join)


@router.post("/tournaments/{tournament_id}/begin", response=Entry)
def begin_round(request: HttpRequest, tournament_id: Short) -> Entry:
    """Get the cards of an open round and start my clock. Asking again gives the same game."""
    return _entry(request, tournament_id, members.begin)


@router.post("/tournaments/{tournament_id}/leave", response={204: None})
def leave_tournament(request: HttpRequest, tournament_id: Short) -> None:
    """Play no more rounds. Points stay, and a game in play counts as it stands."""
    tournament = access.visible(tournament_id, player(request)).tournament
    if uses_token(request) and tournament.current:
        mark_as_programs(tournament.current.games.filter(player=player(request)))
    members.leave(tournament.pk, player(request))


@router.post("/tournaments/{tournament_id}/start-round", response=MyTournament)
def start_round(
    request: HttpRequest,
    tournament_id: Short,
    payload: Body[Start] = Start(),  # noqa: B008
) -> MyTournament:
    """This and the rest are for organisers. A live round has a 5 s countdown.

    503 while no deal is ready.
    """
    if last := _organised(request, tournament_id).in_play:
        rounds.end_if_due(last)
    running.start(tournament_id, payload.round, payload.deadline)
    return _state(request, tournament_id)


@router.post("/tournaments/{tournament_id}/end-round", response=MyTournament)
def end_round(
    request: HttpRequest,
    tournament_id: Short,
    payload: Body[WhichRound] = WhichRound(),  # noqa: B008
) -> MyTournament:
    """Games count as they stand. If the round has ended already, nothing happens."""
    running.end(_organised(request, tournament_id).pk, payload.round)
    return _state(request, tournament_id)


@router.post("/tournaments/{tournament_id}/extend", response=MyTournament)
def extend_round(request: HttpRequest, tournament_id: Short, payload: Extension) -> MyTournament:
    """By some `minutes`, or `until` a time, which is safe to send twice."""
    tournament = _organised(request, tournament_id)
    if (payload.minutes is None) == (payload.until is None):
        raise Refused(_("Give either the minutes to add or the new end."), status=422)
    running.extend(tournament.pk, payload.minutes, payload.until)
    return _state(request, tournament_id)


@router.post("/tournaments/{tournament_id}/schedule", response=MyTournament)
def schedule_round(request: HttpRequest, tournament_id: Short, payload: Schedule) -> MyTournament:
    """Set when the next round starts or, with null, leave it to an organiser."""
    tournament = _organised(request, tournament_id)
    timetable.schedule(tournament.pk, payload.starts_at, payload.every_week)
    return _state(request, tournament_id)


@router.post("/tournaments/{tournament_id}/finish", response=MyTournament)
def finish_tournament(request: HttpRequest, tournament_id: Short) -> MyTournament:
    """End any round in play, and make the standings final."""
    running.stop(_organised(request, tournament_id).pk, cancel=False)
    return _state(request, tournament_id)


@router.post("/tournaments/{tournament_id}/cancel", response=MyTournament)
def cancel_tournament(request: HttpRequest, tournament_id: Short) -> MyTournament:
    """It then counts in no season. A weekly one still comes back next week."""
    running.stop(_organised(request, tournament_id).pk, cancel=True)
    return _state(request, tournament_id)


@router.post("/tournaments/{tournament_id}/stop-repeating", response=MyTournament)
def stop_repeating(request: HttpRequest, tournament_id: Short) -> MyTournament:
    """Make no more weeks. One that has been made already stays."""
    timetable.stop_repeating(_organised(request, tournament_id))
    return _state(request, tournament_id)


@router.post("/tournaments/{tournament_id}/remove", response=MyTournament)
def remove_player(request: HttpRequest, tournament_id: Short, payload: Someone) -> MyTournament:
    """Their results count for nothing, and they cannot join again."""
    members.set_removed(_organised(request, tournament_id).pk, payload.player, True)
    return _state(request, tournament_id)


@router.post("/tournaments/{tournament_id}/readmit", response=MyTournament)
def readmit_player(request: HttpRequest, tournament_id: Short, payload: Someone) -> MyTournament:
    """Undo a removal."""
    members.set_removed(_organised(request, tournament_id).pk, payload.player, False)
    return _state(request, tournament_id)


@router.post("/tournaments/{tournament_id}/strike", response=MyTournament)
def strike_result(request: HttpRequest, tournament_id: Short, payload: Strike) -> MyTournament:
    """Score a round as if the player had been absent or, with `struck` false, restore it."""
    tournament = _organised(request, tournament_id)
    members.set_struck(tournament.pk, payload.player, payload.round, payload.struck)
    return _state(request, tournament_id)


@router.post("/tournaments/{tournament_id}/organisers", response=MyTournament)
def share_the_role(request: HttpRequest, tournament_id: Short, payload: Role) -> MyTournament:
    """Make someone an organiser or, with `organiser` false, no longer one."""
    tournament = _organised(request, tournament_id)
    members.set_organiser(tournament.pk, payload.player, payload.organiser)
    return _state(request, tournament_id)


def _organised(request: HttpRequest, tournament_id: str) -> Tournament:
    visit = access.visible(tournament_id, player(request))
    if not visit.can_organise:
        raise Forbidden(_("Only an organiser of this tournament can do that."))
    return visit.tournament


def _state(
    request: HttpRequest, tournament_id: str, limit: int = ROWS, offset: int = 0
) -> MyTournament:
    visit = access.visible(tournament_id, viewer(request))
    game = members.game_of(visit.tournament.current, visit.viewer)
    return Standings(visit).my_state(game.pk if game else None, limit, offset)


def _entry(request: HttpRequest, tournament_id: str, enter: Callable[..., Game | None]) -> Entry:
    game = enter(tournament_id, player(request), uses_token(request))
    if game is not None and not game.is_sealed:
        browsers.show(request, game)
    url = reverse("tournament", args=[tournament_id])
    return Entry(id=tournament_id, url=url, game=game.pk if game else None)
