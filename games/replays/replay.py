"""A game with its deck and its whole log."""

from collections.abc import Iterable
from typing import Any, Literal

from pydantic import BaseModel, Field

from games.accounts.models import AccountKind, User
from games.core.db.queries import fetch_all, placeholders
from games.play import access, log
from games.play.models import Game
from games.play.summaries import GameSummary, summarise

# A LoggedAction, with no space in it. Its seconds have as many decimals as they need, or one.
_ACTION_AS_JSON = """
    '{"seq":' || seq || ',"type":"' || kind || '","move":'
    || CASE WHEN move = '' THEN 'null' ELSE '"' || move || '"' END
    || ',"seconds":' || (elapsed_ms / 1000) || '.' || (elapsed_ms %% 1000 / 100)
    || rtrim(substr(CAST(100 + elapsed_ms %% 100 AS text), 2), '0') || '}'
"""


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


def replay_of(game: Game, viewer: User | None) -> Replay:
    opening, [summary] = opening_of(game), summarise([game], viewer)
    actions = [
        {"seq": seq, "type": kind, "move": move or None, "seconds": elapsed_ms / 1000}
        for seq, kind, move, _, _, elapsed_ms in log.entries(game.pk)
    ]
    return Replay.model_validate({**dict(summary), **opening, "actions": actions})


def opening_of(game: Game) -> dict[str, Any]:
    """What a Replay adds to a summary, but for its actions."""
    deal = access.require_sealed(game).deal
    assert deal is not None
    return {
        "player": game.player.username,
        "player_kind": game.player.kind,
        "deck": deal.deck.split(),
        "prefix": game.prefix.split(),
    }


def encoded_actions(games: Iterable[Game]) -> dict[str, str]:
    """By id, each sealed game's `actions` as JSON. The database writes it, several times faster."""
    if not (ids := [game.pk for game in games if game.is_sealed]):
        return {}
    actions = log.packed(_ACTION_AS_JSON, "game.id")
    rows = fetch_all(
        f"SELECT id, {actions} FROM play_game game WHERE id IN {placeholders(ids)}", *ids
    )
    return {pk: f"[{(text or '').replace(' ', ',')}]" for pk, text in rows}
