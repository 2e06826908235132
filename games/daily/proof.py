"""Checking a sealed day's seed against what was published before play."""

import re
from typing import NamedTuple

from games.daily.models import Challenge
from games.engine import fingerprint, secret_deck
from games.engine.cards import format_cards


class Proof(NamedTuple):
    seed: str
    recomputed: str
    deck: str
    fingerprint_matches: bool
    deck_matches: bool


def proof_of(challenge: Challenge) -> Proof | None:
    """None until the day is sealed."""
    if not challenge.is_sealed:
        return None
    seed, deck = challenge.deal.seed, challenge.deal.deck
    return Proof(
        seed=seed,
        recomputed=fingerprint(seed),
        deck=deck,
        fingerprint_matches=fingerprint(seed) == challenge.fingerprint,
        deck_matches=format_cards(secret_deck(seed)) == deck,
    )


def read_fingerprint(text: str) -> str | None:
    """As pasted: in any case, wrapped or grouped, perhaps after a label. None if there is none."""
    digits = re.sub(r"[\W_]", "", text.lower().rpartition("fingerprint")[2])
    return digits if re.fullmatch(r"[0-9a-f]{64}", digits) else None
