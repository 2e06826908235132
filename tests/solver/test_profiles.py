from dataclasses import replace
from functools import reduce

import pytest

from games import solver
from games.engine import CLASSIC, PROFILES, BadNotation, Position, Rules, view_of
from games.engine.rules import Need

BY_SUIT = Rules("suits-1", "Suits", lambda suit, height: Need(height + 1, suit.colour, suit))
ENTRIES = {
    "solve": lambda start: solver.solve(start, 0),
    "graded_as": lambda start: solver.graded_as(start, ["hard"]),
    "hint": lambda start: solver.hint(view_of(start), start.rules),
    "winning_chance": lambda start: solver.winning_chance(view_of(start), start.rules),
    "autoplay": solver.autoplay,
    "grade": solver.grade,
    "review": lambda start: next(solver.review(start, [], 0)),
    "judge": lambda start: solver.judge(start, []),
    "last_winnable": lambda start: solver.last_winnable(start, [], 0),
}


@pytest.mark.parametrize("entry", ENTRIES)
def test_a_profile_that_the_search_cannot_play_is_refused(entry):
    with pytest.raises(BadNotation, match="The solver cannot play suits-1"):
        ENTRIES[entry](Position.deal(1, BY_SUIT))


def test_counting_aces_proves_nothing_about_a_profile_that_starts_with_kings():
    downward = Rules("down-1", "Down", lambda suit, height: Need(13 - height, suit.colour))
    with pytest.raises(BadNotation, match="The solver cannot play down-1"):
        solver.solve(Position.deal(1, downward), 0)


def test_the_coach_refuses_it_before_queueing(client, db, monkeypatch):
    monkeypatch.setitem(PROFILES, BY_SUIT.name, BY_SUIT)
    for path in ("coach/hint", "winnable-deals/easy?rules=suits-1"):
        body = {"deal": 1, "rules": "suits-1"}
        answer = client.post(f"/api/v1/{path}", body, content_type="application/json")
        assert (answer.status_code, "cannot play suits-1" in answer.json()["detail"]) == (422, True)


def test_a_profile_is_played_by_its_rules_and_not_by_its_name():
    start = Position.deal(2003, replace(CLASSIC, name="renamed-1"))
    line = solver.solve(start, 200).moves
    assert line == solver.solve(Position.deal(2003, CLASSIC), 200).moves
    assert reduce(Position.play, line, start).is_won


def test_the_version_goes_with_the_search():
    """If the count has changed, raise VERSION, so that stored reviews are worked out afresh."""
    assert (solver.VERSION, solver.solve(Position.deal(2003), 200).nodes) == (4, 10759)
