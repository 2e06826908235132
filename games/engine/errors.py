"""The two ways to be wrong. `str()` of either is a Reason, fit to show to a player."""

from games.engine.reasons import Phrase

_LONGEST_QUOTE = 30
_QUOTED = Phrase("quoted", "“%(text)s”")


class BadNotation(ValueError):
    """Text that names no card, move, deal or rules profile."""


class IllegalMove(ValueError):
    """A well-formed move that the position does not allow."""


def quoted(text: str) -> str:
    """Someone's input, made short and printable for an error message."""
    shown = "".join(char if char.isprintable() else "?" for char in text[:_LONGEST_QUOTE])
    return _QUOTED(text=f"{shown}…" if len(text) > _LONGEST_QUOTE else shown)
