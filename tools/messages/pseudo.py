"""A made-up language that shows what bypasses the catalogues, and what has no room to grow."""

import math
import re
import shutil
import string

from babel.messages import Catalog
from django.conf import settings

from games.core.text.languages import PSEUDO
from rouge_noir import catalogues
from rouge_noir.static_files import collect
from tools.messages.checks import MARKUP, PLACEHOLDER
from tools.messages.files import entries, forms

_ACCENTED = str.maketrans(
    string.ascii_letters, "áƀçðéƒĝĥíĵķĺɱñóþǫŕšţúṽŵẋýžÁƁÇÐÉƑĜĤÍĴĶĹṀÑÓÞǪŔŠŢÚṼŴẊÝŽ"
)
_KEPT = re.compile(f"({PLACEHOLDER.pattern}|{MARKUP.pattern})")
_GROWTH = 0.3


def collect_with_pseudo_language() -> None:
    """Collects the static files afresh, with this language too, for a server to find."""
    languages = catalogues.read_all()
    shutil.rmtree(settings.STATIC_ROOT, ignore_errors=True)
    collect(languages | {PSEUDO: pseudo_catalogue(next(iter(languages.values())))})


def pseudo_catalogue(source: Catalog) -> Catalog:
    catalogue = Catalog("en", fuzzy=False)
    for message in entries(source):
        texts = tuple(map(disguise, forms(message.id)))
        catalogue.add(message.id, texts if texts[1:] else texts[0], context=message.context)
    return catalogue


def disguise(text: str) -> str:
    """Still readable, but with no plain letter, and each word about a third longer."""
    pieces = _KEPT.split(text)
    pieces[::2] = [re.sub("[A-Za-z]+", _lengthened, piece) for piece in pieces[::2]]
    return "".join(pieces)


def _lengthened(word: re.Match[str]) -> str:
    extra = math.floor(len(word[0]) * _GROWTH + 0.5)
    return (word[0] + word[0][-1] * extra).translate(_ACCENTED)
