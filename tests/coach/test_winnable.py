import json
from concurrent.futures import ThreadPoolExecutor

import pytest

from games.coach import winnable
from games.engine import PROFILES, Position
from games.play import pool
from games.solver import Difficulty, Grade, autoplay, grade
from tests.coach.known_games import position_after
from tools import bundle_deals


@pytest.mark.parametrize("difficulty", Difficulty)
@pytest.mark.parametrize("rules", PROFILES)
def test_the_bundled_deals_are_winnable_as_graded(rules, difficulty):
    """If the solver has changed, run `python -m tools.bundle_deals`."""
    number = winnable.bundled()[rules][difficulty][-1]
    graded = grade(Position.deal(number, rules))
    assert graded.difficulty is difficulty
    assert graded.moves == autoplay(Position.deal(number, rules)).moves
    assert position_after(number, map(str, graded.moves), rules).is_won


def test_a_draw_takes_a_fresh_deal_from_the_pool_and_else_a_bundled_one(guest):
    def draw():
        return guest.send("/winnable-deals/hard?rules=classic-1").json()["deal"]

    pool.add_numbered(987654, "classic-1", Difficulty.HARD)
    assert draw() == "987654"
    assert draw() in winnable.bundled()["classic-1"]["hard"]


def test_the_command_writes_as_many_of_each_grade(tmp_path, monkeypatch):
    grades = [None, *["hard"] * 3, "easy", "medium", "easy", "medium"]
    decks = [Position.deal(number).stock for number in range(1, 9)]

    def graded_as(start, wanted):
        found = grades[decks.index(start.stock)]
        return Grade(found, ()) if found in wanted else None

    monkeypatch.setattr(bundle_deals, "graded_as", graded_as)
    monkeypatch.setattr(bundle_deals, "ProcessPoolExecutor", ThreadPoolExecutor)
    output = tmp_path / "list.json"
    bundle_deals.main(["--each", "2", "--output", str(output)])
    lists = {"easy": ["5", "7"], "medium": ["6", "8"], "hard": ["2", "3"]}
    assert json.loads(output.read_text()) == dict.fromkeys(PROFILES, lists)
