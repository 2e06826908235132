import re

import pytest

from games.coach.course import COURSE, WON_WITHOUT
from games.coach.habits import KINDS
from games.engine import Move, view_of
from games.solver import MistakeKind, objection
from tests.coach.known_games import position_after
from tests.support.programs import ROOT

SYMBOLS = str.maketrans("♣♦♥♠", "CDHS")


@pytest.mark.parametrize("name", COURSE)
def test_each_example_is_a_real_position_with_a_sound_line(name):
    for step in COURSE[name].steps():
        position = position_after(step["deal"], step["before"])
        piles = (*(column.up for column in position.columns), *position.foundations)
        in_sight = {card.code for pile in piles for card in pile}
        for card in re.findall(r"[\dAJQK]+[♣♦♥♠]", f"{step['asks'][0]} {step['moral']}"):
            assert card.replace("10", "T").translate(SYMBOLS) in in_sight
        for move in map(Move.parse, step["line"]):
            assert objection(view_of(position), move) is None, step["deal"]
            position = position.play(move)


def test_the_lessons_quote_the_solvers_page():
    page = (ROOT / "docs/solver.md").read_text(encoding="utf-8")
    won = dict(re.findall(r"^\| ([^|]+) \| ([\d.]+)% \|", page, re.MULTILINE))
    quoted = {str(lesson.title): lesson.won for lesson in COURSE.values()}
    for title, share in {"No habit": WON_WITHOUT, **quoted}.items():
        assert float(won[title]) == pytest.approx(100 * share)


def test_every_kind_of_mistake_leads_to_a_lesson_and_on_to_puzzles(client):
    for kind in MistakeKind:
        assert 'href="/puzzles?goal=' in client.get(str(KINDS[kind]["lesson"])).text
    assert client.get("/guide/lesson/luck").status_code == 404
