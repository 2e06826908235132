"""Finding the marked messages in Python, templates and JavaScript."""

import io
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from babel.messages import Catalog
from babel.messages.extract import extract
from django.utils.translation import templatize

from tools.messages import scripts
from tools.messages.files import ROOT
from tools.messages.scripts import Found, NotLiteral

_SOURCES = (
    "frontend/static/js/**/*.js",
    "frontend/templates/**/*.html",
    "frontend/templates/**/*.txt",
    "games/**/*.py",
    "rouge_noir/**/*.py",
)
_ARGUMENTS = {
    "gettext": (1,),
    "ngettext": (1, 2),
    "pgettext": ((1, "c"), 2),
    "npgettext": ((1, "c"), 2, 3),
}
_KEYWORDS: dict[str, Any] = {
    **_ARGUMENTS,
    **{f"{name}_lazy": arguments for name, arguments in _ARGUMENTS.items()},
    "_": (1,),
    "gettext_noop": (1,),
    "Phrase": (2,),
    "CountedPhrase": (2, 3),
}


def extract_all(root: Path = ROOT) -> Catalog:
    """Each message with the files that use it. Line numbers would change with every edit."""
    template = Catalog()
    for path in sorted(path for pattern in _SOURCES for path in root.glob(pattern)):
        name = path.relative_to(root).as_posix()
        try:
            for found in _messages_in(path):
                template.add(
                    found.id,
                    locations=[(name, 0)],
                    auto_comments=found.notes,
                    context=found.context,
                )
        except (NotLiteral, SyntaxError) as error:
            raise NotLiteral(f"{name}: {error}") from None
    return template


def _messages_in(path: Path) -> Iterator[Found]:
    source = path.read_text(encoding="utf-8")
    if path.suffix == ".js":
        yield from scripts.messages_in(source)
        return
    if path.suffix != ".py":
        # Django turns a template into gettext calls, whose indentation Python would refuse.
        source = "\n".join(line.strip() for line in templatize(source).splitlines())
    if any(sign in source for sign in ("gettext", "Phrase(", " _(")):
        file = io.BytesIO(source.encode())
        for _, message, notes, context in extract("python", file, _KEYWORDS, ["Translators:"]):
            yield Found(message, context, notes)
