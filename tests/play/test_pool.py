import itertools
from collections import Counter
from types import SimpleNamespace

import pytest

from games import solver
from games.core.jobs.conditions import Condition, holding
from games.engine import PROFILES, Move
from games.play import pool, workers
from games.solver import Difficulty, Grade, Playout

pytestmark = pytest.mark.django_db

EASY, MEDIUM, HARD = Difficulty
LINE = (Move.parse("deal"), *[Move.parse("t1-t2")] * 40)


@pytest.fixture
def steps(monkeypatch):
    """A solver that answers at once, and mostly says medium. It notes what the worker does."""
    done = []
    grades = itertools.cycle([MEDIUM] * 13 + [EASY, None, HARD])

    def grade(_position):
        done.append("grade")
        return (found := next(grades)) and Grade(found, LINE)

    monkeypatch.setattr(solver, "grade", grade)
    monkeypatch.setattr(solver, "quick_win", lambda _: done.append("quick") or LINE)
    monkeypatch.setattr(solver, "solve", lambda *_: SimpleNamespace(moves=LINE))
    monkeypatch.setattr(solver, "autoplay", lambda _: Playout(True, LINE, 104))
    monkeypatch.setattr(workers, "give_way", lambda: done.append("give way"))
    return done


def fill():
    """As the supervisor would: it must ask for the worker until, and only until, it rests."""
    wanted = Condition(workers.Pool().has_work())
    for _ in range(1000):
        asked = bool(holding([wanted]))
        if not workers.Pool().take_turn():
            assert not asked
            return
        assert asked
    raise AssertionError("The worker never rests.")


def grades_of(deals):
    return Counter(deals.values_list("grade", flat=True))


def add(*grades):
    for number, grade in enumerate(grades):
        pool.add_secret(f"{number:064x}", LINE, grade)


def test_the_worker_gives_way_only_once_a_fresh_install_has_its_first_deals(steps):
    for _ in range(3):
        assert workers.Pool().take_turn()
    assert (steps, pool.sprint_deals().count()) == (["quick", "quick"], 1)
    assert workers.Pool().take_turn()
    assert steps[-1] == "give way"


def test_the_worker_keeps_some_of_each_grade_and_no_more_than_it_needs(steps):
    for _ in range(2):
        fill()
        assert grades_of(pool.secret_deals()) == {EASY: 6, MEDIUM: 6, HARD: 3}
        assert pool.sprint_deals().count() == 12
        pool.draw_in_turn({}, Difficulty.EASY, sprint=True)
        for rules in PROFILES:
            assert grades_of(pool.numbered_deals(rules)) == dict.fromkeys(Difficulty, 3)
        for grade in (EASY, HARD):
            assert pool.draw(grade=grade).grade == grade
            assert pool.draw_numbered("classic-1", grade).grade == grade


def test_replacing_an_easy_deal_takes_no_long_search(steps):
    fill()
    steps.clear()
    pool.draw(grade=EASY)
    fill()
    assert (grades_of(pool.secret_deals())[EASY], "grade" in steps) == (6, False)


@pytest.mark.parametrize(
    ("wanted", "order"),
    [
        (EASY, [EASY, "", MEDIUM, HARD]),
        (MEDIUM, [MEDIUM, "", EASY, HARD]),
        (HARD, [HARD, MEDIUM, "", EASY]),
        (None, [MEDIUM, "", HARD, EASY]),
    ],
)
def test_a_draw_takes_the_wanted_grade_then_the_nearest(wanted, order):
    add("", HARD, EASY, MEDIUM)
    assert [pool.draw(grade=wanted).grade for _ in order] == order
    with pytest.raises(pool.NoDealReady) as refusal:
        pool.draw(grade=wanted)
    assert (refusal.value.status, refusal.value.headers) == (503, {"Retry-After": "2"})


def test_a_contest_never_gets_a_numbered_deal_nor_practice_a_secret_one():
    pool.add_numbered(5, "standard-1", EASY)
    with pytest.raises(pool.NoDealReady):
        pool.draw(grade=EASY)
    add(EASY, HARD)
    assert pool.draw_numbered("classic-1", EASY) is None
    assert pool.draw_numbered("standard-1", HARD) is None
    assert pool.draw_numbered("standard-1", EASY).number == "5"
    assert pool.draw_numbered("standard-1", EASY) is None


def test_a_rush_on_sprints_does_not_stop_other_deals_being_made(steps):
    fill()
    pool.secret_deals().update(in_pool=False)
    pool.sprint_deals().update(in_pool=False)
    for _ in range(6):
        workers.Pool().take_turn()
    assert (pool.secret_deals().count(), pool.sprint_deals().count()) == (3, 3)


def test_a_deal_in_play_is_graded_before_the_pool_is_refilled(steps):
    for _ in range(3):
        workers.Pool().take_turn()
    drawn = pool.draw()
    workers.Pool().take_turn()
    drawn.refresh_from_db()
    assert drawn.grade == MEDIUM
