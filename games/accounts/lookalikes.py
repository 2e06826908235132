"""One spelling for all text that looks the same, from Unicode's table of confusables (UTS 39)."""

import re
import unicodedata
from functools import cache

_MOST_ROUNDS = 8


def skeleton(text: str) -> str:
    """Blind to case too, so an I is an i here, and never an l. See `outline`."""
    text = _folded(text)
    for _ in range(_MOST_ROUNDS):
        before, text = text, _folded(text.translate(_replacements()))
        if text == before:
            break
    # A dot above an i or a j hides in the letter's own.
    return re.sub("(?<=[ilj])\u0307", "", text)


def outline(text: str) -> str:
    """Like `skeleton`, but a capital I is the l that it looks like, and a capital L is neither."""
    strokes = "".join(
        "l" if each.isupper() and skeleton(each) == "i" else each
        for each in unicodedata.normalize("NFKD", text)
    )
    return "L".join(map(skeleton, strokes.split("L")))


def _folded(text: str) -> str:
    return unicodedata.normalize("NFKD", unicodedata.normalize("NFKD", text).casefold())


@cache
def _replacements() -> dict[int, str]:
    """For text in lower case. A letter whose capital passes for a Latin one follows its capital."""
    prototypes = _prototypes()
    table = {ord(letter): prototype for letter, prototype in prototypes.items()}
    for capital, prototype in prototypes.items():
        small = capital.casefold()
        is_capital = small != capital and len(small) == 1 and small.upper() == capital
        if not (is_capital and prototype[0].isascii()):
            continue
        prototype = "i" if prototype == "l" else prototype
        table[ord(small)] = prototype
        # What the small letter looks like must go the same way, or the two would part.
        own = prototypes.get(small, "")
        if len(own) == 1 and not own.isascii():
            table.setdefault(ord(own), prototype)
    return table


def _prototypes() -> dict[str, str]:
    """The library lists each pair both ways round. A prototype is the one with many partners."""
    # Imported late, as it takes a tenth of a second.
    from confusable_homoglyphs.confusables import confusables_data

    def bare(text: str) -> str:
        return text.replace("\u200e", "")  # it wraps right-to-left letters in this mark

    def rank(text: str) -> tuple[int, int, str]:
        return -len(confusables_data[text]), -len(bare(text)), bare(text)

    return {
        bare(letter): bare(partners[0]["c"])
        for letter, partners in confusables_data.items()
        if len(bare(letter)) == 1 and len(partners) == 1 and rank(partners[0]["c"]) < rank(letter)
    }
