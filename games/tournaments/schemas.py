"""What anyone who can see a tournament may know of it: counts, and never a card or a move."""

from datetime import datetime
from typing import Literal

from pydantic import BaseModel, Field

from games.contests.models import Format
from games.contests.schemas import Summary
from games.contests.standings import Standing
from games.play.kinds import PlayerKind
from games.tournaments.models import Pace, Phase

Void = Literal["absent", "struck", "held", "program", "removed", "second_look"]


class Total(BaseModel):
    rank: int = Field(description="Equal totals share a rank.")
    joint: bool
    player: str
    kind: PlayerKind
    points: float
    round_points: list[float | None] = Field(
        description="For each finished round. Null where the player has no result that counts."
    )
    dropped: int | None = Field(description="The round that is left out of `points`.")
    struck: list[int] = Field(description="The rounds that an organiser struck.")
    left: bool


class RoundRow(Standing):
    points: float | None = Field(description="Null until the round is final.")
    void: Void | None = Field(description="Why it does not count. `absent`: it has no move.")


class RoundTable(Summary):
    round: int
    final: bool
    players: int = Field(description="Those who have a game in it.")
    playing: int = Field(description="Those who have moved and not finished.")
    finished: int
    ends_at: datetime | None = Field(description="If nobody moves, it ends by itself then.")
    rows: list[RoundRow] = Field(description="Best first.")


class MyRoundTable(RoundTable):
    mine: RoundRow | None
    my_game: str | None


class Winner(BaseModel):
    player: str
    game: str


class RoundOutline(Summary):
    number: int
    opens_at: datetime
    closes_at: datetime
    finished_at: datetime | None
    grade: str | None = Field(description="Of the deal that was drawn.")
    fingerprint: str = Field(description="The SHA-256 of the deal's seed.")
    seed: str | None = Field(description="Once the round has finished.")
    winners: list[Winner] = Field(description="Up to three of those in first place.")


class ClubLink(BaseModel):
    name: str
    url: str


class Me(BaseModel):
    joined: bool = False
    removed: bool = False
    organiser: bool = Field(default=False, description="Named in `organisers`.")
    club_link: str | None = Field(default=None, description="For an organiser of its club.")
    game: str | None = Field(default=None, description="In the current round.")
    standing: Total | None = None
    result: RoundRow | None = Field(default=None, description="In that round. Only in the feed.")


class TournamentState(Summary):
    id: str
    url: str
    name: str
    code: str | None = Field(description="To type at /join. Null once it is over.")
    status: Phase
    cancelled: bool
    round: int = Field(description="The current or latest round, or 0 before the first.")
    rounds: int
    format: Format
    minutes: int
    grade: str
    pace: Pace
    drop_worst: bool
    guests: bool
    programs: bool
    weekly: bool
    time_zone: str
    break_minutes: int | None
    days: int
    club: ClubLink | None
    organisers: list[str] = Field(description="Its club's organisers can run it too.")
    next_round_at: datetime | None = Field(description="When the next round opens by itself.")
    next_deadline: datetime | None
    opens_at: datetime | None
    closes_at: datetime | None
    resumes_at: datetime | None = Field(description="When the clock went on after an outage.")
    ending: bool = Field(description="Its time is up, and the round's last games are being closed.")
    finished_at: datetime | None
    following: str | None = Field(description="The id of next week's.")
    players: int
    history: list[RoundOutline]
    standings: list[Total]


class MyTournament(TournamentState):
    my_game: str | None = Field(description="The caller's game in this round.")
    me: Me
    can_organise: bool
    removed: list[str] = Field(description="Empty for all but organisers.")
