"""What a flag rests on: a code with numbers, worded for whoever reads it.

It holds only counts and times, so staff can read it before the deal is sealed.
"""

from enum import StrEnum
from typing import Any

from django.utils.translation import gettext_lazy as _
from django.utils.translation import ngettext_lazy

from games.core.text.words import filled, number, percent
from games.fair_play.models import Flag
from games.play.models import Game

Evidence = dict[str, Any]


class Code(StrEnum):
    MACHINE_PACE = "machine_pace"
    """With `moves` and `ms`, like FAST_PACE."""
    FAST_PACE = "fast_pace"
    HINTS = "hints"
    """With `agreed`, `choices` and `games`."""
    SAME_LINE = "same_line"
    """With `moves`, and the id of the `earlier` game."""
    FORESIGHT = "foresight"
    """With `rows`, `games` and `one_in`."""


_WORDINGS = {
    Code.MACHINE_PACE: _(
        "%(moves)s separate moves were made within %(seconds)s seconds of seeing the cards. "
        "No person plays that fast. Undo, redo and “Finish the game” are not counted, and a "
        "dropped connection cannot explain it."
    ),
    Code.FAST_PACE: _(
        "%(moves)s separate moves were made within %(seconds)s seconds of seeing the cards. "
        "That is very fast, but a practised player might manage it."
    ),
    Code.HINTS: _(
        "Where there was a real choice, the move was the hint %(agreed)s times out of "
        "%(choices)s (%(share)s). A strong player often agrees with the hints, but seldom so often."
    ),
    Code.SAME_LINE: _(
        "Another account on the same browser, %(name)s, played this deal first. This game "
        "repeats its line, with %(moves)s moves that the hints would not have made. People who "
        "share a device may also have watched each other play."
    ),
    Code.FORESIGHT: _(
        "%(rows)s rows were dealt onto columns that the hints would have arranged differently, "
        "and the hidden cards suited the player’s arrangement unusually well. Luck alone does "
        "that about once in %(times)s tries."
    ),
}
_OVER_GAMES = ngettext_lazy(
    "This adds up the player’s last %(count)s ranked game.",
    "This adds up the player’s last %(count)s ranked games.",
    "count",
)


def evidence_in_words(flag: Flag) -> list[str]:
    """One plain paragraph for each finding, in the active language."""
    return list(map(_in_words, flag.evidence))


def _in_words(found: Evidence) -> str:
    values = {name: number(value) for name, value in found.items() if isinstance(value, int)}
    match found["code"]:
        case Code.MACHINE_PACE | Code.FAST_PACE:
            values["seconds"] = number(found["ms"] / 1000, 2)
        case Code.HINTS:
            values["share"] = percent(found["agreed"] / found["choices"])
        case Code.SAME_LINE:
            earlier = Game.objects.filter(pk=found["earlier"]).select_related("player").first()
            values["name"] = str(earlier.player) if earlier else "?"
        case Code.FORESIGHT:
            values["times"] = values["one_in"]
    finding, games = _WORDINGS[found["code"]] % values, found.get("games", 1)
    return finding if games == 1 else f"{finding} {filled(_OVER_GAMES, count=games)}"
