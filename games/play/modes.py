"""All that `play` asks of a way to play. The setting CONTESTS names the class for each mode."""

from collections.abc import Mapping, Sequence
from functools import cache
from typing import TYPE_CHECKING, Any, Literal, NamedTuple

from django.conf import settings
from django.utils.module_loading import import_string
from django.utils.translation import gettext
from pydantic import BaseModel, Field

from games.core.errors import NotFound

if TYPE_CHECKING:
    from games.core.realtime.feeds import Message, Source
    from games.play.models import Deal, Game

PRACTICE = "practice"

Criterion = Literal["cards", "moves", "time"]
Outcome = Literal["beaten", "tied", "lost"]


class AgainstComputer(BaseModel):
    level: int
    outcome: Outcome = Field(description="From the player's side.")


class Place(BaseModel):
    rank: int = Field(description="Equal scores share a rank.")
    of: int
    joint: bool
    decided_by: Criterion | None = Field(
        description="What parts it from the result just ahead or, in first place, just behind."
    )
    final: bool
    computers: list[AgainstComputer] = Field(
        default=[], description="Lowest level first. They are in neither `rank` nor `of`."
    )


class Ending(NamedTuple):
    """What a mode has to say of a finished game, beyond its summary."""

    place: Place | None
    facts: "Message"
    """These are more fields of the message."""
    source: "Source"
    """The game's socket follows this from then on."""


class Mode:
    """As it stands, this is plain practice."""

    name = PRACTICE
    reviewed_at_once = False
    """Whether a finished game is judged for its player before sealing, on the cards shown."""

    def title(self, game: "Game") -> str:
        """In the active language, like `deal_title`, so neither may be stored."""
        if game.deal is not None and game.deal.origin and not game.ranked:
            return gettext("Practice: %(deal)s") % {"deal": game.deal}
        return str(game.deal)

    def deal_title(self, origin: Mapping[str, Any]) -> str:
        """Of a secret deal that this mode drew, from the facts that it stored then."""
        return gettext("Secret deal")

    def sealed_deal(self, key: str) -> "Deal":
        """Give the deal that anyone can play by the name MODE-KEY, or refuse."""
        raise NotFound(gettext("There is no deal of that name."))

    def public_page(self, game: "Game") -> str:
        """Where a link to the game leads anyone but its player. No private game is asked about."""
        return f"/games/{game.pk}"

    def places(self, games: Sequence["Game"]) -> dict[str, Place]:
        """By game id, for those that have one."""
        return {}

    def own_places(self, games: Sequence["Game"]) -> dict[str, Place]:
        """The same for their player, who may be told more."""
        return self.places(games)

    def ending(self, game: "Game") -> Ending | None:
        """Give more for the one message that tells a player about their finished game."""
        return None

    def lock_for(self, games: Sequence["Game"]) -> None:
        """Lock what `finished` will change, before these games of one contest are ended."""

    def finished(self, game: "Game") -> None:
        """Called once for each game, inside the transaction that commits its result."""

    def all_finished(self, games: Sequence["Game"]) -> None:
        """In place of `finished`, for a mode that can count many results faster together."""
        for game in games:
            self.finished(game)


@cache
def mode_named(name: str) -> Mode:
    """A mode that is not in the table is taken for practice, so its games still open."""
    mode: Mode = import_string(settings.CONTESTS[name])() if name in settings.CONTESTS else Mode()
    return mode


def deal_title(deal: "Deal") -> str:
    if deal.number:
        return gettext("Deal %(number)s") % {"number": deal.number}
    if deal.origin:
        return mode_named(deal.origin["mode"]).deal_title(deal.origin)
    return gettext("Imported deal") if deal.is_public else gettext("Secret deal")
