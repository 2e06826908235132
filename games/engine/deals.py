"""Shuffles: public numbered deals, and secret ones made from a seed."""

import hashlib
import itertools
import random
import re
import secrets
import unicodedata
from collections.abc import Callable

from games.engine.cards import FRESH_DECK, Deck
from games.engine.errors import BadNotation, quoted
from games.engine.reasons import Phrase

MAX_DEAL_NUMBER = 10**20 - 1
SEED_BYTES = 32

_FIRST_MERSENNE_DEAL = 32000
# PySolFC drops these wherever they stand. Apostrophes group digits in Switzerland.
_SEPARATORS = re.compile(r"[#_.,'’\u2010-\u2015-]")
_NUMBER = re.compile(r"(?:deal|game)?(?:number|no)?:?(?P<ms>ms)?\+?(?P<digits>\d+)l?")

_DEAL_OUT_OF_RANGE = Phrase(
    "deal_out_of_range", "Deal numbers run from 1 to 99,999,999,999,999,999,999."
)
_NOT_A_DEAL_NUMBER = Phrase(
    "not_a_deal_number", "%(text)s is not a deal number. Use digits, as in 12345."
)
_OTHER_MS_DEAL = Phrase(
    "other_ms_deal",
    "In PySolFC, ms%(number)s is a different deal from %(number)s. Only ms1 to ms31999 can "
    "be played here.",
)
_NOT_A_SEED = Phrase("not_a_seed", "A seed is %(digits)s hexadecimal digits.")


def parse_deal_number(text: int | str) -> int:
    """Read a deal number as people paste it and PySolFC reads it: `Deal 12,345`, `#ms123`."""
    number = _read_digits(text) if isinstance(text, str) else text
    if not 1 <= number <= MAX_DEAL_NUMBER:
        raise BadNotation(_DEAL_OUT_OF_RANGE())
    return number


def _read_digits(text: str) -> int:
    visible = "".join(
        char
        for char in unicodedata.normalize("NFKC", text).lower()
        if not char.isspace() and unicodedata.category(char) != "Cf"
    )
    found = _NUMBER.fullmatch(_SEPARATORS.sub("", visible))
    if found is None:
        raise BadNotation(_NOT_A_DEAL_NUMBER(text=quoted(text)))
    digits = "".join(str(int(digit)) for digit in found["digits"]).lstrip("0")
    if len(digits) > len(str(MAX_DEAL_NUMBER)):
        raise BadNotation(_DEAL_OUT_OF_RANGE())
    number = int(digits or "0")
    if found["ms"] and number >= _FIRST_MERSENNE_DEAL:
        raise BadNotation(_OTHER_MS_DEAL(number=str(number)))
    return number


def numbered_deck(number: int | str) -> Deck:
    """The same cards as the same number in PySolFC."""
    state = parse_deal_number(number)
    if state >= _FIRST_MERSENNE_DEAL:
        generator = random.Random(state)
        return _shuffled(lambda choices: int(generator.random() * choices))

    def congruential(choices: int) -> int:
        nonlocal state
        state = (214013 * state + 2531011) % 2**32
        return (state >> 16 & 0x7FFF) % choices

    return _shuffled(congruential)


def new_seed() -> str:
    """256 random bits, in hexadecimal."""
    return secrets.token_hex(SEED_BYTES)


def fingerprint(seed: str) -> str:
    """The SHA-256 of the seed's 32 bytes: shown before play, it commits to the deal."""
    return hashlib.sha256(_seed_bytes(seed)).hexdigest()


def secret_deck(seed: str) -> Deck:
    """Shuffle with the bytes of SHA-256(seed + counter); docs/formats.md gives the recipe."""
    key = _seed_bytes(seed)
    stream = itertools.chain.from_iterable(
        hashlib.sha256(key + counter.to_bytes(4, "big")).digest() for counter in itertools.count()
    )

    def unbiased(choices: int) -> int:
        # Bytes past the last whole multiple would favour the low indices.
        limit = 256 - 256 % choices
        return next(byte for byte in stream if byte < limit) % choices

    return _shuffled(unbiased)


def _seed_bytes(seed: str) -> bytes:
    if not re.fullmatch(f"[0-9a-fA-F]{{{2 * SEED_BYTES}}}", seed):
        raise BadNotation(_NOT_A_SEED(digits=2 * SEED_BYTES))
    return bytes.fromhex(seed)


def _shuffled(pick: Callable[[int], int]) -> Deck:
    cards = list(FRESH_DECK)
    for index in range(len(cards) - 1, 0, -1):
        other = pick(index + 1)
        cards[index], cards[other] = cards[other], cards[index]
    return tuple(cards)
