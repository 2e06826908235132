"""The two ways to be wrong. Both messages are fit to show to a player."""

_LONGEST_QUOTE = 30


class BadNotation(ValueError):
    """Text that names no card, move, deal or rules profile."""


class IllegalMove(ValueError):
    """A well-formed move that the position does not allow."""


def quoted(text: str) -> str:
    """Someone's input, made short and printable for an error message."""
    shown = "".join(char if char.isprintable() else "?" for char in text[:_LONGEST_QUOTE])
    return f"“{shown}…”" if len(text) > _LONGEST_QUOTE else f"“{shown}”"
