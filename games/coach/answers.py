"""What the coach answers. Position n is the one after n moves, undone ones left out."""

from ninja import Field, Schema

from games.solver import Verdict


class HintAnswer(Schema):
    move: str | None = Field(description="Null if nothing useful is left.")
    reason: str


class OutlookAnswer(Schema):
    verdict: Verdict
    reason: str
    position: int = Field(description="The position that the verdict is about.")
    last_winnable: int | None = Field(description="Null while none is known.")
    line: list[str] = Field(description="Wins from the last winnable position.")


class Mistake(Schema):
    position: int = Field(description="The last winnable position, in which it was made.")
    played: str
    better: str
    proved: bool = Field(description="Whether the game is proved lost after it.")


class ReviewAnswer(Schema):
    progress: float
    verdicts: list[Verdict] = Field(description="One for each position, from the start.")
    last_winnable: int | None
    line: list[str] = Field(description="Wins from the last winnable position.")
    first_lost: int | None
    why_lost: str
    mistake: Mistake | None = Field(description="The move after which no win was found.")


Answer = HintAnswer | OutlookAnswer | ReviewAnswer
