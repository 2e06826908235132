"""Undoing what mail, chat and editors do to text, while remembering where each word stood."""

import codecs
import re
import unicodedata
from bisect import bisect_right
from typing import NamedTuple

# UTF-32's marks come first, since one of them begins with UTF-16's.
_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
    (codecs.BOM_UTF8, "utf-8-sig"),
)
_LINE_END = re.compile(r"\r*\n|[\r\x85\u2028\u2029]")
# Quoting, emphasis, invisible characters, and the line ends of quoted-printable mail.
_NOISE = re.compile(
    r"""[>|*_`"“”\x00-\x1f\xad\u200b-\u200f\u202a-\u202e\u2060-\u2069\ufeff]|=20|=$"""
)
_DASH = re.compile(r"[\u2010-\u2015\u2212→]")


def decode(data: bytes) -> str:
    """UTF-8, UTF-16 or UTF-32 by its mark; UTF-16 by its zero bytes; or else Windows-1252."""
    for mark, encoding in _MARKS:
        if data.startswith(mark):
            return data.decode(encoding, "replace")
    if data.count(0) > len(data) // 4:
        order = "be" if data[::2].count(0) > data[1::2].count(0) else "le"
        return data.decode(f"utf-16-{order}", "replace")
    try:
        return data.decode()
    except UnicodeDecodeError:
        return data.decode("cp1252", "replace")


class Word(NamedTuple):
    start: int
    end: int
    line: int
    written: str


class Squeezed:
    """Text in lower case with no spaces at all, so that it matters not where a line was wrapped."""

    def __init__(self, text: str) -> None:
        self._words: list[Word] = []
        pieces, length = [], 0
        for number, line in enumerate(_LINE_END.split(text), 1):
            for written in line.split():
                folded = "".join(unicodedata.normalize("NFKC", written).casefold().split())
                if piece := _DASH.sub("-", _NOISE.sub("", folded)):
                    self._words.append(Word(length, length + len(piece), number, written))
                    pieces.append(piece)
                    length += len(piece)
        self.text = "".join(pieces)

    def word_at(self, offset: int) -> Word:
        """The word that holds this character of `text`."""
        return self._words[bisect_right(self._words, offset, key=lambda word: word.start) - 1]
