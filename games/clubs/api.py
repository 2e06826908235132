import contextlib
from datetime import datetime
from typing import Annotated

from django.db.models import QuerySet
from django.http import HttpRequest
from ninja import Body, Field, Router, Schema

from games.accounts.auth import ANYONE, player, uses_token, viewer
from games.accounts.models import User
from games.clubs import members, organising, seasons, summaries
from games.clubs.access import club_inviting, find_club, organised_club
from games.clubs.daily_tables import GroupTable, daily_table
from games.clubs.models import NAME_LENGTH, Club
from games.clubs.seasons import SeasonTable
from games.clubs.summaries import ClubDetails, ClubList, Invitation, Members
from games.core.errors import Refused
from games.core.http.schemas import ClosedSchema, Limit, Offset, Short, too_long
from games.core.ids import could_be_id, new_id
from games.daily.days import Period, today
from games.tournaments.members import join as join_tournament

router = Router(tags=["clubs"])

_TYPED_LENGTH = 4 * NAME_LENGTH
_Name = Annotated[
    str,
    Field(max_length=_TYPED_LENGTH, description=f"At most {NAME_LENGTH} characters, once tidied."),
    too_long(_TYPED_LENGTH, organising.NAME_TOO_LONG),
]


class NewClub(ClosedSchema):
    name: _Name
    listed: bool = Field(default=False, description="Anyone can then see it and join it.")


class ClubChange(ClosedSchema):
    name: _Name | None = None
    listed: bool | None = None


class ListingAnswer(ClosedSchema):
    agree: bool = True


class Joining(ClosedSchema):
    tournament: Short | None = Field(default=None, description="One of the club's, to join too.")


class MemberNamed(ClosedSchema):
    player: Short


class MemberRole(MemberNamed):
    organiser: bool = True


class TournamentOutline(Schema):
    id: str
    url: str = Field(validation_alias="get_absolute_url")
    name: str
    status: str
    cancelled: bool
    weekly: bool
    next_round_at: datetime | None
    closes_at: datetime | None = Field(description="Of the round in play.")
    finished_at: datetime | None


class ClubTournaments(Schema):
    coming: list[TournamentOutline] = Field(description="Those in play too.")
    total: int = Field(description="Of the past ones.")
    past: list[TournamentOutline] = Field(description="The latest first.")


def _club(request: HttpRequest, club_id: str) -> Club:
    return find_club(club_id, viewer(request))


def _details(request: HttpRequest, club_id: str) -> ClubDetails:
    return summaries.details(_club(request, club_id), viewer(request))


def _page_of(clubs: QuerySet[Club], limit: int, offset: int) -> ClubList:
    shown = clubs[offset : offset + limit]
    return ClubList(total=clubs.count(), clubs=[summaries.outline_of(club) for club in shown])


@router.get("/clubs", response=ClubList, auth=ANYONE)
def read_listed_clubs(
    request: HttpRequest, search: Short = "", limit: Limit = 100, offset: Offset = 0
) -> ClubList:
    """The listed clubs whose names have `search` in them, largest first."""
    return _page_of(summaries.listed_clubs(search, viewer(request)), limit, offset)


@router.get("/my-clubs", response=ClubList)
def read_my_clubs(request: HttpRequest, limit: Limit = 100, offset: Offset = 0) -> ClubList:
    """The clubs that I am in."""
    mine = summaries.clubs_of(player(request)).with_size_and_role(player(request))
    return _page_of(mine, limit, offset)


@router.post("/clubs", response=ClubDetails)
def make_club(request: HttpRequest, payload: NewClub) -> ClubDetails:
    """Make a club, as its first member and organiser."""
    club = organising.make_club(player(request), payload.name, listed=payload.listed)
    return _details(request, club.pk)


@router.post("/my-clubs/friends", response=ClubDetails)
def make_friends_club(request: HttpRequest) -> ClubDetails:
    """Make a private club that is named after me. If I organise one already, give that."""
    return _details(request, organising.club_of_friends(player(request)).pk)


@router.get("/clubs/{club_id}", response=ClubDetails, auth=ANYONE)
def read_club(request: HttpRequest, club_id: Short) -> ClubDetails:
    """Here and on every route below, a private club is a 404 to anyone who is not in it."""
    return _details(request, club_id)


@router.patch("/clubs/{club_id}", response=ClubDetails)
def change_club(request: HttpRequest, club_id: Short, payload: ClubChange) -> ClubDetails:
    """For organisers: rename it, make it private, or list it once its members agree."""
    with organised_club(club_id, player(request)) as club:
        organising.change(club, player(request), payload.name, payload.listed)
    return _details(request, club_id)


@router.post("/clubs/{club_id}/listing", response=ClubDetails)
def answer_about_listing(
    request: HttpRequest, club_id: Short, payload: ListingAnswer
) -> ClubDetails:
    """For members: agree that the club is listed, or refuse, which ends the request."""
    members.answer_listing(_club(request, club_id), player(request), agrees=payload.agree)
    return _details(request, club_id)


@router.post("/clubs/{club_id}/close", response={204: None})
def close_club(request: HttpRequest, club_id: Short) -> None:
    """For organisers. It cannot be undone, and a club with no tournament is deleted."""
    with organised_club(club_id, player(request)) as club:
        members.shut(club)


@router.post("/clubs/{club_id}/invitation", response=ClubDetails)
def renew_club_invitation(request: HttpRequest, club_id: Short) -> ClubDetails:
    """For organisers: replace the invitation link. The old one stops working."""
    with organised_club(club_id, player(request)) as club:
        club.invitation = new_id()
        club.save(update_fields=["invitation"])
        club.announce()
    return _details(request, club_id)


@router.get("/club-invitations/{key}", response=Invitation, auth=ANYONE)
def read_club_invitation(request: HttpRequest, key: Short) -> Invitation:
    """`key` is the last part of an invitation link."""
    return summaries.invitation_to(club_inviting(key))


@router.post("/club-invitations/{key}", response=ClubDetails)
def accept_club_invitation(
    request: HttpRequest,
    key: Short,
    payload: Body[Joining] = Joining(),  # noqa: B008
) -> ClubDetails:
    """Join the club. Doing so twice is harmless."""
    return _joined(request, club_inviting(key), payload)


@router.post("/clubs/{club_id}/join", response=ClubDetails)
def join_club(
    request: HttpRequest,
    club_id: Short,
    payload: Body[Joining] = Joining(),  # noqa: B008
) -> ClubDetails:
    """Join a listed club."""
    return _joined(request, _club(request, club_id), payload)


def _joined(request: HttpRequest, club: Club, wanted: Joining) -> ClubDetails:
    members.join(club, player(request))
    if could_be_id(event := wanted.tournament or "") and club.tournaments.filter(pk=event).exists():
        # The tournament's own page says why, if they cannot play in it.
        with contextlib.suppress(Refused):
            join_tournament(event, player(request), uses_token(request))
    return _details(request, club.pk)


@router.post("/clubs/{club_id}/leave", response={204: None})
def leave_club(request: HttpRequest, club_id: Short) -> None:
    """My points stay in its seasons."""
    members.leave(_club(request, club_id), player(request))


@router.get("/clubs/{club_id}/members", response=Members, auth=ANYONE)
def read_club_members(
    request: HttpRequest, club_id: Short, limit: Limit = 100, offset: Offset = 0
) -> Members:
    """Its members and, for organisers, who has been removed."""
    return summaries.members_of(_club(request, club_id), offset, limit)


@router.post("/clubs/{club_id}/remove", response={204: None})
def remove_from_club(request: HttpRequest, club_id: Short, payload: MemberNamed) -> None:
    """For organisers. The player cannot join again until readmitted."""
    with organised_club(club_id, player(request)) as club:
        organising.remove(club, player(request), payload.player)


@router.post("/clubs/{club_id}/readmit", response={204: None})
def readmit_to_club(request: HttpRequest, club_id: Short, payload: MemberNamed) -> None:
    """For organisers: let a removed player join again."""
    with organised_club(club_id, player(request)) as club:
        club.removals.filter(player__in=User.objects.named(payload.player)).delete()


@router.post("/clubs/{club_id}/organisers", response={204: None})
def set_club_role(request: HttpRequest, club_id: Short, payload: MemberRole) -> None:
    """For organisers: share the role, or take it back."""
    with organised_club(club_id, player(request)) as club:
        organising.set_role(club, payload.player, organises=payload.organiser)


@router.get("/clubs/{club_id}/leaderboard", response=GroupTable, auth=ANYONE)
def read_club_leaderboard(
    request: HttpRequest,
    club_id: Short,
    period: Short | None = None,
    limit: Limit = 100,
    offset: Offset = 0,
) -> GroupTable:
    """The members' rows of the daily's table of people: today's, or that of a `period`."""
    club = _club(request, club_id)
    chosen = Period.parse(period) if period else Period.around(today())
    return daily_table(club, chosen, viewer(request), offset, limit)


@router.get("/clubs/{club_id}/tournaments", response=ClubTournaments, auth=ANYONE)
def read_club_tournaments(
    request: HttpRequest, club_id: Short, limit: Limit = 100, offset: Offset = 0
) -> dict[str, object]:
    """All the coming ones, and a page of the past ones."""
    held = _club(request, club_id).tournaments.seen_by(viewer(request))
    past = held.past()
    return {"coming": held.coming(), "total": past.count(), "past": past[offset : offset + limit]}


@router.get("/clubs/{club_id}/season", response=SeasonTable, auth=ANYONE)
def read_club_season(
    request: HttpRequest,
    club_id: Short,
    number: Offset | None = None,
    limit: Limit = 100,
    offset: Offset = 0,
) -> SeasonTable:
    """The table of the latest season, or of the one with that `number`."""
    season = seasons.find_season(_club(request, club_id), number)
    return seasons.season_table(season, viewer(request), offset, limit)


@router.post("/clubs/{club_id}/season", response=ClubDetails)
def start_club_season(request: HttpRequest, club_id: Short) -> ClubDetails:
    """For organisers: end this season and start the next."""
    with organised_club(club_id, player(request)) as club:
        seasons.start_season(club, player(request))
    return _details(request, club_id)
