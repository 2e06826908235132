"""What a flag rests on: a code with numbers, worded for whoever reads it.

It holds only counts and times, so staff can read it before the deal is sealed.
"""

from collections.abc import Callable
from enum import StrEnum
from typing import Any

from django.utils.translation import gettext, ngettext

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


def evidence_in_words(flag: Flag) -> list[str]:
    """One plain paragraph for each finding, in the active language."""
    return [_WORDINGS[found["code"]](found) for found in flag.evidence]


def _machine_pace(found: Evidence) -> str:
    text = gettext(
        "%(moves)s separate moves were made within %(seconds)s seconds of seeing the cards. "
        "No person plays that fast. Undo, redo and “Finish the game” are not counted, and a "
        "dropped connection cannot explain it."
    )
    return text % _stretch(found)


def _fast_pace(found: Evidence) -> str:
    text = gettext(
        "%(moves)s separate moves were made within %(seconds)s seconds of seeing the cards. "
        "That is very fast, but a practised player might manage it."
    )
    return text % _stretch(found)


def _stretch(found: Evidence) -> dict[str, object]:
    return {"moves": number(found["moves"]), "seconds": number(found["ms"] / 1000, 2)}


def _hints(found: Evidence) -> str:
    text = gettext(
        "Where there was a real choice, the move was the hint %(agreed)s times out of "
        "%(choices)s (%(share)s). A strong player often agrees with the hints, but seldom so often."
    )
    share = percent(found["agreed"] / found["choices"])
    values = {"agreed": number(found["agreed"]), "choices": number(found["choices"])}
    return _over_games(text % {**values, "share": share}, found)


def _same_line(found: Evidence) -> str:
    text = gettext(
        "Another account on the same browser, %(name)s, played this deal first. This game "
        "repeats its line, with %(moves)s moves that the hints would not have made. People who "
        "share a device may also have watched each other play."
    )
    earlier = Game.objects.filter(pk=found["earlier"]).select_related("player").first()
    return text % {"name": earlier.player if earlier else "?", "moves": number(found["moves"])}


def _foresight(found: Evidence) -> str:
    text = gettext(
        "%(rows)s rows were dealt onto columns that the hints would have arranged differently, "
        "and the hidden cards suited the player’s arrangement unusually well. Luck alone does "
        "that about once in %(times)s tries."
    )
    values = {"rows": number(found["rows"]), "times": number(found["one_in"])}
    return _over_games(text % values, found)


def _over_games(finding: str, found: Evidence) -> str:
    if (games := found["games"]) == 1:
        return finding
    text = ngettext(
        "This adds up the player’s last %(count)s ranked game.",
        "This adds up the player’s last %(count)s ranked games.",
        games,
    )
    return f"{finding} {filled(text, count=games)}"


_WORDINGS: dict[str, Callable[[Evidence], str]] = {
    Code.MACHINE_PACE: _machine_pace,
    Code.FAST_PACE: _fast_pace,
    Code.HINTS: _hints,
    Code.SAME_LINE: _same_line,
    Code.FORESIGHT: _foresight,
}
