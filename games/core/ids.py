"""Identifiers that appear in addresses."""

import secrets

# No vowels, so no words; nothing that looks like something else.
_ALPHABET = "23456789bcdfghjkmnpqrstvwxz"
ID_LENGTH = 14


def new_id() -> str:
    """66 random bits: too many to guess, so a link can be an invitation."""
    return "".join(secrets.choice(_ALPHABET) for _ in range(ID_LENGTH))


def could_be_id(text: str) -> bool:
    """Checked before a query, since PostgreSQL raises on text with a NUL in it."""
    return len(text) == ID_LENGTH and text.isascii() and text.isalnum()


def key_from_link(copied: str) -> str:
    """A link that ends a sentence is often copied with the full stop."""
    return copied.rstrip(".,;:!?)> ").lower()
