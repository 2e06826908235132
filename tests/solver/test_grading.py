import json

import pytest

from games.engine import STANDARD, Position
from games.solver import Difficulty, autoplay, grade, graded_as, play_as
from tests.solver.positions import last_ace_trap
from tools.bundle_deals import BUNDLE

EASY, MEDIUM, HARD = Difficulty
BUNDLED = json.loads(BUNDLE.read_text())[STANDARD.name]


def test_fallible_players_win_easy_deals_most_and_hard_ones_least():
    def share_won(difficulty, level):
        starts = map(Position.deal, BUNDLED[difficulty][:20])
        return sum(play_as(level, start, seed).won for start in starts for seed in (1, 2)) / 40

    easy, medium, hard = (share_won(each, 2) + share_won(each, 3) for each in Difficulty)
    assert easy > 0.35 + 0.7 > medium > hard


def test_a_deal_that_the_hints_lose_is_hard_and_is_kept_from_contests():
    start = next(each for each in map(Position.deal, range(1, 40)) if not autoplay(each).won)
    found = grade(start)
    assert found.difficulty is HARD
    assert start.play_all(found.moves).is_won
    assert graded_as(start, Difficulty) is None


@pytest.mark.parametrize("difficulty", Difficulty)
def test_a_search_for_one_grade_takes_that_grade_alone_with_the_hints_line(difficulty):
    start = Position.deal(BUNDLED[difficulty][-1])
    assert graded_as(start, [difficulty]).moves == autoplay(start).moves
    assert graded_as(start, set(Difficulty) - {difficulty}) is None


def test_a_lost_position_has_no_grade():
    position, trap = last_ace_trap()
    assert grade(position.play(trap)) is None
