"""The messages in the browser's modules."""

import ast
import re
from collections.abc import Iterator
from typing import NamedTuple

# Babel's own lexer loses its place in nested template strings, and then skips calls in silence.
_STRING = r"""(?:"(?:[^"\\\n]|\\.)*"|'(?:[^'\\\n]|\\.)*')"""
_ARGUMENT = re.compile(rf"\s*({_STRING}(?:\s*\+\s*{_STRING})*)\s*[,)]")
# An empty context marks the calls inside i18n.js itself.
_CALL = re.compile(r"(?<!function )\b(n?)(p?)gettext\((?!\"\")")
_NOTE = re.compile(r"// (Translators:.*)\n.*\Z")
_DOC_COMMENT = re.compile(r"/\*\*.*?\*/", re.DOTALL)


class NotLiteral(ValueError):
    """A message that is worked out as the page runs cannot be put in a catalogue."""


class Found(NamedTuple):
    id: str | tuple[str, ...]
    context: str | None
    notes: list[str]


def messages_in(source: str) -> Iterator[Found]:
    source = _DOC_COMMENT.sub("", source)
    for call in _CALL.finditer(source):
        texts, offset = [], call.end()
        for _ in range(1 + len(call[1]) + len(call[2])):
            if not (argument := _ARGUMENT.match(source, offset)):
                shown = " ".join(source[call.start() : offset + 40].split())
                raise NotLiteral(f"the message must be a quoted string, in {shown}")
            texts.append("".join(map(ast.literal_eval, re.findall(_STRING, argument[1]))))
            offset = argument.end()
        context = texts.pop(0) if call[2] else None
        notes = _NOTE.findall(source, max(0, call.start() - 300), call.start())
        yield Found(tuple(texts) if call[1] else texts[0], context, notes)
