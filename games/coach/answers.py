"""What the coach answers. Position n is the one after n moves, undone ones left out."""

from typing import Annotated, Any

from ninja import Field, Schema
from pydantic import PlainSerializer, PlainValidator

from games.core.text.words import worded
from games.engine.reasons import Phrase, Reason
from games.solver import MistakeKind, Verdict

WON_LATER = Phrase("won_by_longer_search", "A longer search found a win.")()
BROKE = Phrase(
    "coach_broke", "The coach could not analyse this game. The fault is in the server's log."
)()
GAVE_UP = Phrase(
    "coach_gave_up", "The coach stopped each time that it tried this game, and has given up on it."
)()
OUT_OF_TIME = Phrase(
    "coach_out_of_time",
    "The coach ran out of time before it had judged every move. Try again, and it takes longer.",
)()
NO_WORKER = Phrase(
    "no_coach", "The coach is not running on this server just now. Try again in a moment."
)()


def _read(value: str | dict[str, Any]) -> str:
    return Reason.from_json(value) if isinstance(value, dict) else value


Sentence = Annotated[
    str,
    PlainValidator(_read, json_schema_input_type=str),
    PlainSerializer(lambda reason: worded(reason), return_type=str),
]
"""A reason, which is put in the reader's language as it is sent."""


class HintAnswer(Schema):
    move: str | None = Field(description="Null if nothing useful is left.")
    reason: Sentence


class OutlookAnswer(Schema):
    verdict: Verdict
    reason: Sentence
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
    why_lost: Sentence
    mistake: Mistake | None = Field(description="The move after which no win was found.")


class JudgedMistake(Schema):
    position: int = Field(description="The position in which it was made.")
    cost: float = Field(description="The winning chance that it gave away, from 0 to 1.")
    played: str
    better: str
    line: list[str] = Field(description="Starts with `better`, and goes on until a card is shown.")
    kind: MistakeKind
    reason: Sentence


class JudgementAnswer(Schema):
    """The first of `chances`, plus `luck` and `play`, is the last."""

    progress: float
    chances: list[float] = Field(description="Of winning, in each position from the start.")
    costs: list[float] = Field(description="What each move gave away, small slips included.")
    luck: float = Field(description="What the cards that were dealt and turned gave or took.")
    play: float = Field(description="Minus the sum of `costs`.")
    mistakes: list[JudgedMistake] = Field(description="At most five, in the order of the game.")


Answer = HintAnswer | OutlookAnswer | ReviewAnswer | JudgementAnswer


def stored(answer: Schema) -> dict[str, Any]:
    """With codes for its reasons, since players of every language share it."""
    fields = answer.model_dump(mode="json")
    for name, value in answer:
        if isinstance(value, Reason):
            fields[name] = value.as_json()
        elif isinstance(value, list) and value and isinstance(value[0], Schema):
            fields[name] = list(map(stored, value))
    return fields
