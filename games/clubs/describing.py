"""Clubs as one reader may see them, for the routes and the pages alike."""

from collections.abc import Iterable
from datetime import datetime
from typing import Literal

from django.db.models import Count, F, OuterRef, Q, QuerySet, Subquery
from django.db.models.functions import Lower
from pydantic import BaseModel, Field

from games.accounts.models import User
from games.accounts.names import is_printable, plain_name
from games.clubs.members import awaited
from games.clubs.models import Club, Membership
from games.clubs.seasons import find_season
from games.daily.days import Period
from games.daily.groups import GroupTable, group_table
from games.play.kinds import PlayerKind, kind_of

Role = Literal["organiser", "member"]

_SIZE = Count("memberships", filter=Q(memberships__player__is_active=True))
_AWAITED_NAMED = 10
_ROLES: dict[bool, Role] = {True: "organiser", False: "member"}


class ClubOutline(BaseModel):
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


def clubs_of(player: User) -> QuerySet[Club]:
    """List their clubs by name, with the closed ones last."""
    mine = Club.objects.filter(pk__in=player.memberships.values("club"))
    return mine.order_by(F("closed_at").desc(nulls_first=True), Lower("name"), "pk")


def listed_clubs(search: str = "") -> QuerySet[Club]:
    """List them with the largest first."""
    clubs = Club.objects.filter(listed=True).annotate(size=_SIZE).filter(size__gt=0)
    if wanted := plain_name(search):
        # SQLite knows the case of A to Z only.
        spellings = {wanted, wanted.lower(), wanted.title(), wanted.upper()}
        matches = Q(*(("name__icontains", each) for each in spellings), _connector=Q.OR)
        clubs = clubs.filter(matches) if is_printable(wanted) else clubs.none()
    return clubs.order_by("-size", "created_at", "pk")


def outlines(clubs: Iterable[Club], viewer: User | None) -> list[ClubOutline]:
    clubs = list(clubs)
    mine = Membership.objects.filter(club=OuterRef("pk"), player=viewer and viewer.pk)
    facts = Club.objects.filter(pk__in=[club.pk for club in clubs]).annotate(
        size=_SIZE, organises=Subquery(mine.values("organiser"))
    )
    found = {pk: rest for pk, *rest in facts.values_list("pk", "size", "organises")}
    return [_outline(club, *found.get(club.pk, (0, None))) for club in clubs]


def _outline(club: Club, size: int, organises: bool | None) -> ClubOutline:
    closed = club.closed_at is not None
    return ClubOutline(
        id=club.pk,
        url=club.get_absolute_url(),
        name=club.name,
        listed=club.listed,
        closed=closed,
        members=size,
        role=None if organises is None else _ROLES[organises and not closed],
    )


def details(club: Club, viewer: User | None) -> ClubDetails:
    [outline] = outlines([club], viewer)
    organises = outline.role == "organiser"
    return ClubDetails(
        **dict(outline),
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


def members_of(club: Club, viewer: User | None, offset: int, limit: int) -> Members:
    members = club.members().select_related("player")
    members = members.order_by("-organiser", Lower("player__username"))
    removed = club.removals.filter(player__is_active=True).order_by("-removed_at")
    names = removed.values_list("player__username", flat=True)
    return Members(
        total=members.count(),
        members=[
            Member(
                player=each.player.username,
                kind=kind_of(each.player.kind, False),
                role=_ROLES[each.organiser and club.closed_at is None],
                joined_at=each.joined_at,
            )
            for each in members[offset : offset + limit]
        ],
        removed=list(names) if club.has_organiser(viewer) else [],
    )


def daily_table(
    club: Club, period: Period, viewer: User | None, offset: int, limit: int
) -> GroupTable:
    players = list(club.members().values_list("player", flat=True))
    return group_table(players, period, viewer, offset, limit)
