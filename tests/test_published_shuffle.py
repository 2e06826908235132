"""The recipe that docs/formats.md gives to sceptical players is the one that the engine uses."""

import re

from games.engine import fingerprint, secret_deck
from tests.support.programs import ROOT


def test_the_published_shuffle_gives_the_engines_deck():
    page = (ROOT / "docs" / "formats.md").read_text(encoding="utf-8")
    [source] = re.findall(r"```python\n(.*?)```", page, re.DOTALL)
    recipe = {}
    exec(source, recipe)

    for seed in ("00" * 32, "ff" * 32, "0123456789abcdef" * 4):
        assert recipe["secret_deck"](seed) == [card.code for card in secret_deck(seed)]
        assert recipe["fingerprint"](seed) == fingerprint(seed)
