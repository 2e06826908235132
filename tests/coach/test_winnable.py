import json

import pytest

from games.coach import winnable
from games.engine import PROFILES, Position
from games.play import pool
from games.solver import Difficulty, Grade, grade
from tests.coach.known_games import position_after
from tools import bundle_deals


@pytest.mark.parametrize("difficulty", Difficulty)
@pytest.mark.parametrize("rules", PROFILES)
def test_the_bundled_deals_are_winnable_as_graded(rules, difficulty):
    """If the solver has changed, run `python -m tools.bundle_deals`."""
    number = winnable.bundled()[rules][difficulty][-1]
    graded = grade(Position.deal(number, rules))
    assert graded.difficulty is difficulty
    assert position_after(number, map(str, graded.moves), rules).is_won


def test_a_draw_takes_a_fresh_deal_from_the_pool_and_else_a_bundled_one(guest):
    def draw():
        return guest.send("/winnable-deals/hard?rules=classic-1").json()["deal"]

    pool.add_numbered(987654, "classic-1", Difficulty.HARD)
    assert draw() == "987654"
    assert draw() in winnable.bundled()["classic-1"]["hard"]


def test_the_command_writes_a_list_only_if_every_difficulty_has_a_deal(tmp_path, monkeypatch):
    results = [None, *(Grade(difficulty, ()) for difficulty in Difficulty)]
    decks = [Position.deal(number).stock for number in range(1, 5)]
    monkeypatch.setattr(bundle_deals, "grade", lambda start: results[decks.index(start.stock)])
    output = tmp_path / "list.json"
    with pytest.raises(SystemExit, match="Raise --deals"):
        bundle_deals.main(["--deals", "3", "--output", str(output)])
    assert not output.exists()
    bundle_deals.main(["--deals", "4", "--output", str(output)])
    lists = {"easy": ["2"], "medium": ["3"], "hard": ["4"]}
    assert json.loads(output.read_text()) == dict.fromkeys(PROFILES, lists)
