import json

import pytest
from django.core.management import CommandError, call_command

from games.coach import winnable
from games.coach.management.commands import bundle_deals
from games.coach.models import GradedDeal
from games.engine import PROFILES, Position
from games.solver import Difficulty, Grade, grade
from tests.coach.known_games import position_after


@pytest.mark.parametrize("difficulty", Difficulty)
@pytest.mark.parametrize("rules", PROFILES)
def test_the_bundled_deals_are_winnable_as_graded(rules, difficulty):
    """If the solver has changed, run `bundle_deals`."""
    number = winnable.bundled()[rules][difficulty][-1]
    graded = grade(Position.deal(number, rules))
    assert graded.difficulty is difficulty
    assert position_after(number, map(str, graded.moves), rules).is_won


def test_a_draw_comes_from_the_bundle_until_a_fresh_deal_is_graded(guest, monkeypatch):
    def draw():
        return guest.send("/winnable-deals/hard?rules=classic-1").json()["deal"]

    grades = iter([None, Grade(Difficulty.EASY, ()), Grade(Difficulty.HARD, ())])
    graded = []
    monkeypatch.setattr(winnable, "grade", lambda start: graded.append(start) or next(grades))
    assert not winnable.grade_one()
    assert draw() in winnable.bundled()["classic-1"]["hard"]
    assert [winnable.grade_one() for _ in range(4)] == [True, True, True, False]
    assert Position.deal(draw(), "classic-1") == graded[-1]
    assert draw() in winnable.bundled()["classic-1"]["hard"]


def test_orders_are_bounded(guest):
    for _ in range(winnable.SHELF + 2):
        guest.send("/winnable-deals/easy")
    assert GradedDeal.objects.count() == winnable.SHELF


def test_the_command_writes_a_list_only_if_every_difficulty_has_a_deal(tmp_path, monkeypatch):
    results = [None, *(Grade(difficulty, ()) for difficulty in Difficulty)]
    decks = [Position.deal(number).stock for number in range(1, 5)]
    monkeypatch.setattr(bundle_deals, "grade", lambda start: results[decks.index(start.stock)])
    output = tmp_path / "list.json"
    with pytest.raises(CommandError, match="Raise --deals"):
        call_command("bundle_deals", deals=3, output=output)
    assert not output.exists()
    call_command("bundle_deals", deals=4, output=output)
    lists = {"easy": ["2"], "medium": ["3"], "hard": ["4"]}
    assert json.loads(output.read_text()) == dict.fromkeys(PROFILES, lists)
