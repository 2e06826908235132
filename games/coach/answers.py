"""What the coach answers. Position n is the one after n moves, undone ones left out."""

from typing import Annotated, Any

from ninja import Field, Schema
from pydantic import AfterValidator, AliasChoices, BeforeValidator, PlainSerializer, PlainValidator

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
Notation = Annotated[str, BeforeValidator(str)]
Chance = Annotated[float, AfterValidator(lambda value: round(value, 4))]
_INDEX = AliasChoices("position", "index")  # as it is stored, and as the solver calls it


class HintAnswer(Schema):
    move: Notation | None = Field(description="Null if nothing useful is left.")
    reason: Sentence


class ObjectionAnswer(Schema):
    line: list[Notation] = Field(description="Better than the last move; empty if that was fine.")
    cost: Chance = Field(description="The winning chance that it gave away, from 0 to 1.")
    kind: MistakeKind | None
    reason: Sentence


class OutlookAnswer(Schema):
    verdict: Verdict
    reason: Sentence
    position: int = Field(description="The position that the verdict is about.")
    last_winnable: int | None = Field(description="Null while none is known.")
    line: list[Notation] = Field(description="Wins from the last winnable position.")


class Mistake(Schema):
    position: int = Field(
        validation_alias=_INDEX, description="The last winnable position, in which it was made."
    )
    played: Notation
    better: Notation
    proved: bool = Field(description="Whether the game is proved lost after it.")


class ReviewAnswer(Schema):
    progress: float
    verdicts: list[Verdict] = Field(description="One for each position, from the start.")
    last_winnable: int | None
    line: list[Notation] = Field(description="Wins from the last winnable position.")
    first_lost: int | None
    why_lost: Sentence
    mistake: Mistake | None = Field(description="The move after which no win was found.")


class JudgedMistake(Schema):
    position: int = Field(validation_alias=_INDEX, description="The position in which it was made.")
    cost: Chance = Field(description="The winning chance that it gave away, from 0 to 1.")
    played: Notation
    better: Notation
    line: list[Notation] = Field(
        description="Starts with `better`, and goes on until a card is shown."
    )
    kind: MistakeKind
    reason: Sentence


class JudgementAnswer(Schema):
    """The first of `chances`, plus `luck` and `play`, is the last."""

    progress: float
    chances: list[Chance] = Field(description="Of winning, in each position from the start.")
    costs: list[Chance] = Field(description="What each move gave away, small slips included.")
    luck: Chance = Field(description="What the cards that were dealt and turned gave or took.")
    play: Chance = Field(description="Minus the sum of `costs`.")
    mistakes: list[JudgedMistake] = Field(description="At most five, in the order of the game.")


Answer = HintAnswer | ObjectionAnswer | OutlookAnswer | ReviewAnswer | JudgementAnswer


def stored(answer: Schema) -> dict[str, Any]:
    """An answer is stored with codes for its reasons, as players of every language share it."""
    fields = answer.model_dump(mode="json")
    for name, value in answer:
        if isinstance(value, Reason):
            fields[name] = value.as_json()
        elif isinstance(value, list) and value and isinstance(value[0], Schema):
            fields[name] = list(map(stored, value))
    return fields
