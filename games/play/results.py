"""The one message that tells a player all about their finished game."""

from typing import NamedTuple, Protocol, runtime_checkable

from django.utils import translation

from games.core.realtime.feeds import Message, Source
from games.play.access import games_by_id
from games.play.models import Game
from games.play.modes import Place, mode_named
from games.play.summaries import summary_at, summary_of


class Ending(NamedTuple):
    place: Place | None
    facts: Message
    """These are more fields of the message."""
    source: Source
    """The game's socket follows this from then on."""


@runtime_checkable
class TellsEnding(Protocol):
    """A mode that has more to say of a finished game than its summary does."""

    def ending(self, game: Game) -> Ending: ...


def result_message(game_id: str, player_id: int, language: str) -> tuple[Message, Source | None]:
    """The message's `game` is null until the game is over."""
    game = next(iter(games_by_id([game_id])), None)
    # A guest's game may have moved to an account since its socket opened.
    if game is None or game.player_id != player_id or not game.is_finished:
        return {"type": "result", "game": None}, None
    with translation.override(language):
        mode = mode_named(game.mode)
        if not isinstance(mode, TellsEnding):
            return {"type": "result", "game": summary_of(game).model_dump(mode="json")}, None
        place, facts, source = mode.ending(game)
        summary = summary_at(game, place).model_dump(mode="json")
    return {"type": "result", "game": summary, **facts}, source
