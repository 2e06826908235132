"""What the API and the pages say about clubs."""

from datetime import datetime
from typing import Literal

from pydantic import BaseModel, Field

from games.play.kinds import PlayerKind

Role = Literal["organiser", "member"]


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


class SeasonRow(BaseModel):
    rank: int = Field(description="Equal points share a rank.")
    player: str
    kind: PlayerKind
    points: float = Field(description="The sum of their points in the season's tournaments.")
    played: int = Field(description="Tournaments in which they scored.")
    wins: int = Field(description="Tournaments in which they came first, jointly or not.")


class SeasonTable(BaseModel):
    number: int
    started_at: datetime
    ended_at: datetime | None
    tournaments: int
    total: int
    offset: int
    entries: list[SeasonRow]
    me: SeasonRow | None


class TournamentOutline(BaseModel):
    id: str
    url: str
    name: str
    status: str
    cancelled: bool
    weekly: bool
    next_round_at: datetime | None
    closes_at: datetime | None = Field(description="Of the round in play.")
    finished_at: datetime | None


class ClubTournaments(BaseModel):
    coming: list[TournamentOutline] = Field(description="Those in play too.")
    total: int = Field(description="Of the past ones.")
    past: list[TournamentOutline] = Field(description="The latest first.")
