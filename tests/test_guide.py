import re
from itertools import pairwise

from games.engine import CLASSIC, STANDARD
from games.engine.cards import parse_cards
from rouge_noir.views import climb


def test_the_pictured_foundations_follow_each_profile():
    assert climb(STANDARD, 0) == "AC 2H 3S 4D 5C"
    assert climb(CLASSIC, 2) == "AH 2H 3D 4D 5H"


def test_the_guide_names_its_profile_and_pictures_only_sound_runs(client):
    html = client.get("/guide").text

    assert "This guide describes <code>standard-1</code>" in html
    runs = [parse_cards(text) for text in re.findall(r'whole" data-cards="([^"]+)"', html)]
    assert len(runs) == 3
    for run in runs:
        falling = sorted(run, key=lambda card: -card.rank)
        assert all(card.builds_on(under) for under, card in pairwise(falling))
