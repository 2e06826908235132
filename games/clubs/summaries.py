"""Clubs as one reader may see them, for the routes and the pages alike."""

from datetime import datetime
from functools import reduce
from operator import or_
from typing import Literal

from django.db.models import F, Q, QuerySet
from django.db.models.functions import Lower
from pydantic import BaseModel, Field

from games.accounts.models import User
from games.accounts.names import is_printable, plain_name
from games.clubs.members import awaited
from games.clubs.models import Club, Clubs
from games.clubs.seasons import find_season
from games.contests.schemas import Summary
from games.play.kinds import PlayerKind, kind_of

Role = Literal["organiser", "member"]

_AWAITED_NAMED = 10
_ROLES: dict[bool, Role] = {True: "organiser", False: "member"}


class ClubOutline(Summary):
    id: str
    url: str
    name: str
    listed: bool
    closed: bool
    members: int
    role: Role | None = Field(description="The caller's; null for an outsider.")


class ClubList(BaseModel):
    total: int
    clubs: list[ClubOutline]


class ListingRequest(BaseModel):
    awaited: list[str] = Field(description="Some of those who have yet to agree.")
    remaining: int
    agreed: bool = Field(description="Whether the caller has.")


class ClubDetails(ClubOutline):
    season: int = Field(description="The number of the latest season.")
    listing: ListingRequest | None = Field(description="While its members are being asked.")
    invitation: str | None = Field(description="The link's key. Only organisers are given it.")
    invitation_url: str | None


class Invitation(BaseModel):
    name: str
    members: int
    listed: bool


class Member(BaseModel):
    player: str
    kind: PlayerKind
    role: Role
    joined_at: datetime


class Members(BaseModel):
    total: int
    members: list[Member] = Field(description="Organisers first, then by name.")
    removed: list[str] = Field(description="Who cannot join again. Only organisers are told.")


def clubs_of(player: User) -> Clubs:
    """List their clubs by name, with the closed ones last."""
    mine = Club.objects.filter(pk__in=player.memberships.values("club"))
    return mine.order_by(F("closed_at").desc(nulls_first=True), Lower("name"), "pk")


def listed_clubs(search: str, viewer: User | None) -> QuerySet[Club]:
    """List them with the largest first."""
    clubs = Club.objects.with_size_and_role(viewer).filter(Q(size__gt=0), listed=True)
    if wanted := plain_name(search):
        # SQLite knows the case of A to Z only.
        spellings = {wanted, wanted.lower(), wanted.title(), wanted.upper()}
        matches = reduce(or_, (Q(name__icontains=each) for each in spellings))
        clubs = clubs.filter(matches) if is_printable(wanted) else clubs.none()
    return clubs.order_by(F("size").desc(), "created_at", "pk")


def outline_of(club: Club) -> ClubOutline:
    closed = club.closed_at is not None
    role = None if club.organises is None else _ROLES[club.organises and not closed]
    url = club.get_absolute_url()
    return ClubOutline.of(club, url=url, closed=closed, members=club.size, role=role)


def details(club: Club, viewer: User | None) -> ClubDetails:
    """Pass a club that has just been read with `find_club`."""
    outline = outline_of(club)
    organises = outline.role == "organiser"
    return ClubDetails.of(
        outline,
        season=find_season(club).number,
        listing=_listing(club, viewer) if club.listing_asked else None,
        invitation=club.invitation if organises else None,
        invitation_url=club.invitation_url() if organises else None,
    )


def _listing(club: Club, viewer: User | None) -> ListingRequest:
    names = list(awaited(club).order_by("pk").values_list("player__username", flat=True))
    agreed = viewer is None or viewer.username not in names
    return ListingRequest(awaited=names[:_AWAITED_NAMED], remaining=len(names), agreed=agreed)


def invitation_to(club: Club) -> Invitation:
    """This is all that the link tells someone who has not joined."""
    return Invitation(name=club.name, members=club.members().count(), listed=club.listed)


def members_of(club: Club, offset: int, limit: int) -> Members:
    members = club.members().select_related("player")
    members = members.order_by("-organiser", Lower("player__username"))
    removed = club.removals.filter(player__is_active=True).order_by("-removed_at")
    names = removed.values_list("player__username", flat=True)
    return Members(
        total=club.size,
        members=[
            Member(
                player=each.player.username,
                kind=kind_of(each.player.kind, False),
                role=_ROLES[each.organiser and club.closed_at is None],
                joined_at=each.joined_at,
            )
            for each in members[offset : offset + limit]
        ],
        removed=list(names) if club.organises and not club.closed_at else [],
    )
