"""What the API, the socket and the pages say about days and tables.

Plain pydantic models: a ninja Schema takes several times as long over a page of rows.
"""

from datetime import date, datetime

from pydantic import BaseModel, Field, computed_field

from games.daily.days import PeriodKind
from games.play.kinds import Among, PlayerKind
from games.play.modes import Outcome, Place


class Row(BaseModel):
    """A row of a table. A day's has cards, moves and seconds; the longer ones go by points."""

    rank: int = Field(description="Ties share a rank.")
    player: str
    kind: PlayerKind = Field(description="`program` if any of the row's games is a program's.")
    held: bool = Field(description="One of its games is held, so this is everyone's table.")
    cards_home: int
    moves: int | None = Field(description="Up to the last card home, undone moves included.")
    seconds: float | None = Field(description="Up to the last card home, to the millisecond.")
    points: int
    days: int
    wins: int
    game: str | None = Field(description="The game's id, once its day is sealed.")


class OwnRow(Row):
    place: Place
    percentile: int = Field(description="The share of players who did no better, rounded down.")


class Bar(BaseModel):
    """How many players scored from `low` to `high`: cards home in a day, otherwise points."""

    low: int
    high: int
    players: int


class Leaderboard(BaseModel):
    period: str = Field(description="Such as 2026-05-03, 2026-W18, 2026-05 or all.")
    kind: PeriodKind
    players: Among
    first_day: date | None = Field(description="Null for all time.")
    title: str
    sealed: bool = Field(description="True for a day whose deal and replays are public.")
    total: int
    average: float
    offset: int
    entries: list[Row]
    me: OwnRow | None
    would_place: Place | None = Field(description="Where the caller's result as a guest would be.")
    histogram: list[Bar]
    programs: int = Field(description="How many are in the period's table of programs.")


class Result(BaseModel):
    """A player's attempt. It has a score once finished, and a rank among people or programs.

    One that is struck, held, a second look or a guest's has no rank.
    """

    day: date
    game: str
    url: str
    finished: bool
    kind: PlayerKind
    struck: bool
    held: bool
    second_look: bool
    sealed: bool
    won: bool
    cards_home: int
    moves: int
    seconds: float
    points: int
    rank: int | None
    place: Place | None
    players: int
    as_guest: bool = Field(description="In no table, unless the account is kept before sealing.")
    would_place: Place | None = Field(description="Where a guest's result would stand.")


class MissedDay(BaseModel):
    """Starting practice on its deal before today ends keeps the streak."""

    day: date
    streak: int = Field(description="Its length before that day.")


class Streak(BaseModel):
    current: int
    best: int
    days_played: int
    make_up: MissedDay | None = Field(default=None, exclude=True)


class ComputerResult(BaseModel):
    level: int
    won: bool
    cards_home: int
    moves: int
    seconds: float
    outcome: Outcome | None = Field(description="Of the caller's posted result against this one.")


class Day(BaseModel):
    day: date
    title: str
    url: str
    rules: str
    grade: str | None = Field(description="easy, medium or hard; null if it was not graded.")
    fingerprint: str = Field(description="The SHA-256 of the seed's 32 bytes.")
    ends_at: datetime = Field(description="No attempt starts after this; the next day opens.")
    closes_at: datetime = Field(description="Open attempts then count as they stand.")
    sealed: bool
    seed: str | None = Field(description="Once sealed.")
    attempt: Result | None = Field(description="The caller's own.")
    computers: list[ComputerResult] | None = Field(
        description="Null until the caller has posted or the day is sealed. Empty while they play."
    )


class Today(Day):
    second_look: bool = Field(
        default=False, description="This browser has seen the deal, so a game here gets no rank."
    )
    streak: Streak | None
    unfinished: Result | None = Field(description="Yesterday's attempt, while it can be finished.")

    @computed_field(description="Yesterday, while the caller can make it up.")  # type: ignore[prop-decorator]
    @property
    def make_up(self) -> MissedDay | None:
        return self.streak.make_up if self.streak else None
