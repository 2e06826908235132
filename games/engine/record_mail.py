"""The words in a saved mail, or in a piece copied from a mail's source."""

import html
import itertools
import quopri
import re
from email import message_from_bytes
from email.message import Message
from email.policy import Compat32

from games.engine.record_text import decode

# The standard parser's time grows with the square of each of these.
_MOST_PARTS = 20
_LONGEST_HEADER = 1000

_SOFT_BREAK = re.compile(r"=\r?\n")
_ESCAPES = re.compile(r"(?:=[0-9A-F]{2})+")
_SIGN_OF_HTML = re.compile(r"<br\b[^<>]*>|</(?:div|p|pre|span|td)>", re.IGNORECASE)
_TAG = re.compile(r"</?[a-z][^<>]*>", re.IGNORECASE)
# A reply to a reply may have been escaped twice.
_ENTITY = re.compile(r"&(?:amp;)*(#?\w{1,10};)")


class _TooManyParts(Exception):
    pass


class _ShortHeaders(Compat32):
    def header_fetch_parse(self, name: str, value: str) -> str:
        return value[:_LONGEST_HEADER]


def without_mail_encoding(text: str) -> str:
    """Text that has none comes back as it is, so that its lines keep their numbers."""
    return "\n".join(_without_html(_unquoted(part)) for part in _parts(text) or [text])


def _parts(text: str) -> list[str]:
    """The bodies and attachments of a MIME mail; nothing for any other text."""
    made = itertools.count(1)

    def new_part(**options: Compat32) -> Message:
        if next(made) > _MOST_PARTS + 1:  # The parser makes one more, to try this function.
            raise _TooManyParts
        return Message(**options)

    data = text.lstrip().encode(errors="replace")
    try:
        mail = message_from_bytes(data, new_part, policy=_ShortHeaders())
    except (_TooManyParts, TypeError, ValueError):  # A malformed boundary raises the last two.
        return []
    if "Content-Type" not in mail and "Content-Transfer-Encoding" not in mail:
        return []
    bodies = [part.get_payload(decode=True) for part in mail.walk()]
    return [decode(body) for body in bodies if isinstance(body, bytes)]


def _unquoted(text: str) -> str:
    """Only the escapes are decoded, since the text around them may be in another encoding."""
    joined = _SOFT_BREAK.sub("", text)
    return _ESCAPES.sub(lambda run: decode(quopri.decodestring(run[0].encode())), joined)


def _without_html(text: str) -> str:
    if _SIGN_OF_HTML.search(text):
        text = _TAG.sub(lambda tag: "\n" if _SIGN_OF_HTML.match(tag[0]) else "", text)
    return _ENTITY.sub(lambda entity: html.unescape(f"&{entity[1]}"), text)
