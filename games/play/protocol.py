"""The game socket's messages. rouge_noir/sockets.md describes them."""

from typing import Annotated, Any, Literal

from pydantic import BaseModel, ConfigDict, Field, TypeAdapter, ValidationError

from games.core.http.schemas import Short
from games.engine import BadNotation, Move, view_of
from games.engine.reasons import Phrase
from games.play.models import ACTION_ID_LENGTH
from games.play.referee import Request, can_undo
from games.play.state import MOVE, PLAYING, GameState
from games.play.terms import Terms

ActionId = Annotated[str, Field(pattern=r"^[ -~]*$", max_length=ACTION_ID_LENGTH)] | int | None


class _Action(BaseModel):
    model_config = ConfigDict(strict=True)

    type: Literal["move", "undo", "resign"]
    seq: int = Field(ge=0)
    move: Short | None = None
    id: ActionId = None
    after: ActionId = None


_ID: TypeAdapter[str | int | None] = TypeAdapter(ActionId, config=ConfigDict(strict=True))
_NO_NOTATION = Phrase("move_without_notation", "move: A move needs its notation, as in t3-t7.")
_NO_CARDS = {
    "seq": 0,
    "status": "waiting",
    "view": None,
    "can_undo": False,
    "moves": 0,
    "cards_home": 0,
    "seconds": 0,
    "clock_runs_for": 0,
    "last": None,
    "last_id": None,
}


def read_request(message: dict[str, Any]) -> Request:
    """Raises BadNotation, naming the field that is wrong."""
    try:
        action = _Action.model_validate(message)
    except ValidationError as error:
        first = error.errors()[0]
        raise BadNotation(f"{first['loc'][0]}: {first['msg']}.") from None
    if action.type == MOVE and action.move is None:
        raise BadNotation(_NO_NOTATION())
    move = str(Move.parse(action.move or "")) if action.type == MOVE else ""
    return Request(action.seq, action.type, move, _text(action.id), _text(action.after))


def _text(action_id: str | int | None) -> str:
    return "" if action_id is None else str(action_id)


def echoed_id(message: dict[str, Any] | None) -> str | int | None:
    """The id of a message that may be malformed in any other way."""
    try:
        return _ID.validate_python((message or {}).get("id"))
    except ValidationError:
        return None


def describe(terms: Terms, state: GameState | None, now: int) -> dict[str, Any]:
    """What `state` and `refused` messages share. No card goes out before the clock has started."""
    if state is None:
        return _NO_CARDS
    playing = state.status == PLAYING
    if playing and (terms.started_at is None or not terms.is_open(now)):
        return _NO_CARDS
    elapsed, runs_for = terms.clock(state, now)
    step = state.history.last_step
    return {
        "seq": state.seq,
        "status": state.status,
        "view": view_of(state.position, playable=playing),
        "can_undo": can_undo(terms, state),
        "moves": state.moves,
        "cards_home": state.position.cards_home,
        "seconds": elapsed / 1000,
        "clock_runs_for": None if runs_for is None else runs_for / 1000,
        "last": step and {"move": str(step.move), "count": step.count, "turned": step.turned},
        "last_id": state.last.client_id or None,
    }
