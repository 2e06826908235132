import itertools
from collections import Counter

import pytest

from games import solver
from games.core.jobs.conditions import Condition, holding
from games.engine import PROFILES, Move
from games.play import pool, workers
from games.play.models import Deal
from games.solver import Difficulty, Grade, Playout

pytestmark = pytest.mark.django_db

EASY, MEDIUM, HARD = Difficulty
LINE = (Move.parse("deal"), *[Move.parse("t1-t2")] * 40)


@pytest.fixture
def steps(monkeypatch):
    """A solver that answers at once, and seldom says easy. It notes when the worker gives way."""
    done = []
    grades = itertools.cycle([MEDIUM, HARD, None] * 10 + [EASY])

    def graded_as(_position, wanted):
        return Grade(found, LINE) if (found := next(grades)) in wanted else None

    monkeypatch.setattr(solver, "graded_as", graded_as)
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


@pytest.mark.parametrize(("day", "grade"), [("02", EASY), ("05", MEDIUM), ("07", HARD)])
def test_a_fresh_install_gets_a_sprint_and_the_days_grade_before_the_worker_gives_way(
    steps, time_machine, day, grade
):
    time_machine.move_to(f"2026-03-{day}T12:00Z")
    for _ in range(2):
        assert workers.Pool().take_turn()
    assert (steps, pool.sprint_deals().count()) == ([], 1)
    assert grades_of(pool.secret_deals()) == {grade: 1}
    assert workers.Pool().take_turn()
    assert steps == ["give way"]


def test_a_slow_machine_settles_for_any_first_deal(steps, time_machine, monkeypatch):
    time_machine.move_to("2026-03-02T12:00Z")
    monkeypatch.setattr(workers, "_FIRST_DAILY_SECONDS", 0)
    for _ in range(2):
        workers.Pool().take_turn()
    assert grades_of(pool.secret_deals()) == {MEDIUM: 1}


def test_the_worker_keeps_some_of_each_grade_and_no_more_than_it_needs(steps):
    for _ in range(2):
        fill()
        assert grades_of(pool.secret_deals()) == {EASY: 6, MEDIUM: 3, HARD: 3}
        assert pool.sprint_deals().count() == 12
        pool.draw_in_turn({}, Difficulty.EASY, sprint=True)
        for rules in PROFILES:
            assert grades_of(pool.numbered_deals(rules)) == dict.fromkeys(Difficulty, 3)
        for grade in (EASY, HARD):
            assert pool.draw(grade=grade).grade == grade
            assert pool.draw_numbered("classic-1", grade).grade == grade


def test_an_older_solvers_unused_deals_are_replaced_and_keep_their_grades(steps):
    fill()
    Deal.objects.update(solver_version=solver.VERSION - 1)
    stored = dict(Deal.objects.values_list("pk", "grade"))
    fill()
    older = Deal.objects.filter(pk__in=stored)
    assert dict(older.values_list("pk", "grade")) == stored
    assert not older.filter(in_pool=True).exists()
    assert (pool.secret_deals().count(), pool.sprint_deals().count()) == (12, 12)


@pytest.mark.parametrize(
    "order", [(EASY, MEDIUM, HARD), (MEDIUM, EASY, HARD), (HARD, MEDIUM, EASY)]
)
def test_a_draw_takes_the_wanted_grade_then_the_nearest(order):
    wanted = order[0]
    add(HARD, EASY, MEDIUM)
    assert [pool.draw(grade=wanted).grade for _ in order] == list(order)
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
