"""Undoing what mail, chat and editors do to text, while remembering where each word stood."""

import contextlib
import re
import unicodedata
from bisect import bisect_right
from email import message_from_bytes
from email.policy import Compat32
from typing import NamedTuple

from charset_normalizer import from_bytes

_ENCODINGS = ["utf_8", "utf_16", "utf_16_le", "utf_16_be", "utf_32", "cp1252", "latin_1"]
# The mail parser's time grows with the square of each of these.
_MOST_PARTS = 20
_LONGEST_HEADER = 1000
_LINE_END = re.compile(r"\r*\n|[\r\x85\u2028\u2029]")
# Quoting, emphasis and invisible characters.
_NOISE = re.compile(r"""[>|*_`"“”\x00-\x1f\xad\u200b-\u200f\u202a-\u202e\u2060-\u2069\ufeff]""")
_DASH = re.compile(r"[\u2010-\u2015\u2212→]")


class _ShortHeaders(Compat32):
    def header_fetch_parse(self, name: str, value: str) -> str:
        return value[:_LONGEST_HEADER]


def text_of(data: bytes | str) -> str:
    """A file or a paste as text. Of a saved mail it is the plain body and the attachments."""
    text = _decode(data) if isinstance(data, bytes) else data
    if 0 < text.lower().count("content-type:") <= _MOST_PARTS:
        # The parser raises these for a malformed boundary.
        with contextlib.suppress(TypeError, ValueError):
            mail = message_from_bytes(text.lstrip().encode(), policy=_ShortHeaders())
            parts = [part for part in mail.walk() if part.get_content_subtype() != "html"]
            bodies = [part.get_payload(decode=True) for part in parts]
            return "\n".join(_decode(body) for body in bodies if isinstance(body, bytes))
    return text


def _decode(data: bytes) -> str:
    return str(from_bytes(data, cp_isolation=_ENCODINGS, threshold=1e9).best() or "")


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
