"""A game with its deck and its whole log."""

from typing import Literal

from pydantic import BaseModel, Field

from games.accounts.models import AccountKind
from games.play import access, log
from games.play.models import Game
from games.play.summaries import GameSummary


class LoggedAction(BaseModel):
    seq: int
    type: Literal["move", "undo", "resign", "close"]
    move: str | None
    seconds: float


class Replay(GameSummary):
    player: str
    player_kind: AccountKind
    deck: list[str] = Field(description="The 104 shuffled cards; dealing draws from the end.")
    prefix: list[str] = Field(description="The moves that lead from the deal to the game's start.")
    actions: list[LoggedAction]


def replay_of(game: Game, summary: GameSummary) -> Replay:
    deal = access.require_sealed(game).deal
    assert deal is not None
    actions = [
        {"seq": seq, "type": kind, "move": move or None, "seconds": elapsed_ms / 1000}
        for seq, kind, move, _, _, elapsed_ms in log.entries(game.pk)
    ]
    return Replay.model_validate(
        {
            **dict(summary),
            "player": game.player.username,
            "player_kind": game.player.kind,
            "deck": deal.deck.split(),
            "prefix": game.prefix.split(),
            "actions": actions,
        }
    )
