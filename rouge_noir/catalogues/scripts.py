"""The messages in the browser's modules, and the bundles in which a page loads them."""

import ast
import posixpath
import re
from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

from rouge_noir.release import FRONTEND

STATIC = FRONTEND / "static"

# Babel's own lexer loses its place in nested template strings, and then skips calls in silence.
_STRING = r"""(?:"(?:[^"\\\n]|\\.)*"|'(?:[^'\\\n]|\\.)*')"""
_ARGUMENT = re.compile(rf"\s*({_STRING}(?:\s*\+\s*{_STRING})*)\s*[,)]")
_CALL = re.compile(r"(?<!function )\b(n?)(p?)gettext\(")
_NOTE = re.compile(r"// (Translators:.*)\n.*\Z")
_DOC_COMMENT = re.compile(r"/\*\*.*?\*/", re.DOTALL)
_OTHER_MODULE = re.compile(r'"(\.\.?/[\w./-]+\.js)"')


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


def bundle_of(module: str) -> str:
    """A folder's modules share a bundle, except that each page's script has its own."""
    folder, _, rest = module.removeprefix("js/").removesuffix(".js").partition("/")
    return f"page-{rest}" if folder == "pages" else folder


@cache
def bundles_for(entry: str) -> tuple[str, ...]:
    """Those that `entry` may need, at once or after an `import()`."""
    modules, bundles = [entry], set()
    for name in modules:
        source = _DOC_COMMENT.sub("", (STATIC / name).read_text(encoding="utf-8"))
        if _CALL.search(source):
            bundles.add(bundle_of(name))
        for relative in _OTHER_MODULE.findall(source):
            other = posixpath.normpath(posixpath.join(posixpath.dirname(name), relative))
            if other not in modules and (STATIC / other).is_file():
                modules.append(other)
    return tuple(sorted(bundles))
