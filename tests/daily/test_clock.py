"""Midnight, sealing and missed days, on a controlled clock."""

from datetime import date

import pytest

from games.daily.chores import reserve_deals, seal_finished_days
from games.daily.models import Challenge, ReservedDeal
from games.play.models import Deal, Game
from tests.support.dailies import hold_challenge, post_result
from tests.support.deals import stock_deal

FIRST_CARD_HOME = 5
"""The first deal's winning line sends a card home with this move."""


@pytest.fixture
def deals(clock):
    return [stock_deal(index) for index in range(4)]


@pytest.fixture
def opening(deals):
    return deals[0].solution.split()[:FIRST_CARD_HOME]


def test_the_clock_starts_when_the_cards_are_first_shown_and_stops_at_the_last_card_home(
    clock, opening, ann
):
    game = ann.post("/api/v1/daily/attempt").json()["id"]
    clock("2026-03-04 13:00")
    assert ann.start() == game
    clock("2026-03-04 13:01:30")
    ann.play(game, opening)
    clock("2026-03-04 14:00")
    ann.play(game, ["deal"])
    assert ann.table()["entries"] == []
    ann.act(game, "resign")
    [entry] = ann.table()["entries"]
    assert (entry["cards_home"], entry["moves"], entry["seconds"]) == (1, FIRST_CARD_HOME, 90)
    assert ann.start() == game


def test_an_attempt_keeps_its_day_across_midnight_and_does_not_block_the_next(
    clock, deals, opening, ann, run_chores
):
    clock("2026-03-04 23:59:59")
    late = ann.start()
    clock("2026-03-05 00:00")
    run_chores()
    assert ann.get("/api/v1/daily").json()["unfinished"]["game"] == late
    assert 'href="/daily/2026-03-04/play"' in ann.get("/daily").text
    fresh = ann.start()
    assert [Game.objects.get(pk=game).deal for game in (late, fresh)] == deals[:2]
    assert ann.get("/daily/2026-03-04/play").context["game"]["id"] == late

    clock("2026-03-05 01:59:59")
    run_chores()
    ann.play(late, opening)
    ann.act(late, "resign")
    assert [entry["cards_home"] for entry in ann.table("2026-03-04")["entries"]] == [1]
    assert ann.table()["entries"] == []
    assert ann.get("/api/v1/daily").json()["unfinished"] is None
    assert ann.get("/api/v1/daily/days/2026-03-04").json()["seed"] is None


def test_a_start_button_left_overnight_spends_no_attempt(clock, deals, ann):
    assert 'action="/daily/2026-03-04/start"' in ann.get("/daily").text
    clock("2026-03-05 00:00:01")
    page = ann.post("/daily/2026-03-04/start", follow=True)
    assert "That day has ended" in page.text
    assert not Game.objects.exists()


def test_at_two_open_attempts_count_as_they_stand_and_then_the_day_is_sealed(
    clock, deals, opening, ann, bob, client, run_chores
):
    game = ann.start()
    ann.play(game, opening)
    bob.post("/api/v1/daily/attempt")
    fingerprint = client.get("/api/v1/daily").json()["fingerprint"]

    clock("2026-03-05 02:00")
    assert ann.act(game, "move", "deal").code == "finished"
    seal_finished_days()
    assert not client.get("/api/v1/daily/days/2026-03-04").json()["sealed"], "games are still open"

    run_chores()
    day = client.get("/api/v1/daily/days/2026-03-04").json()
    assert (day["sealed"], day["seed"], day["fingerprint"]) == (True, deals[0].seed, fingerprint)
    entries = ann.table("2026-03-04")["entries"]
    assert [(entry["player"], entry["cards_home"]) for entry in entries] == [("ann", 1), ("bob", 0)]
    replay = client.get(f"/api/v1/games/{entries[0]['game']}/replay").json()
    assert [action["move"] or action["type"] for action in replay["actions"]] == [*opening, "close"]
    line = client.get("/api/v1/daily/days/2026-03-04/solution").json()
    assert [action["move"] for action in line["actions"]] == deals[0].solution.split()
    assert not client.get("/api/v1/daily").json()["sealed"]


def test_days_of_downtime_are_sealed_late_shown_as_missed_and_break_no_streak(
    clock, deals, opening, ann, run_chores
):
    game = ann.start()
    ann.play(game, opening)
    clock("2026-03-07 09:00")
    run_chores()

    assert [challenge.day.day for challenge in Challenge.objects.order_by("day")] == [4, 7]
    assert Game.objects.get(pk=game).elapsed_ms == 14 * 3600 * 1000, "it stopped at 02:00"
    assert ann.table("2026-03-04")["sealed"]
    missed = ann.get("/daily/2026-03-05")
    assert (missed.status_code, "There was no challenge that day" in missed.text) == (404, True)
    assert ann.post("/api/v1/daily/days/2026-03-05/practice").status_code == 404
    assert ann.get("/daily/calendar").text.count(">No challenge<") == 2
    ann.start()
    assert ann.get("/api/v1/daily").json()["streak"] == {"current": 2, "best": 2, "days_played": 2}


def test_a_day_that_the_player_misses_ends_the_streak(clock, deals, ann, run_chores):
    def streak_on(day, *, playing):
        clock(f"2026-03-0{day} 12:00")
        run_chores()
        if playing:
            ann.start()
        streak = ann.get("/api/v1/daily").json()["streak"]
        return streak["current"], streak["best"]

    assert streak_on(4, playing=True) == (1, 1)
    assert streak_on(5, playing=True) == (2, 2)
    assert streak_on(6, playing=False) == (2, 2), "today can still be played"
    assert streak_on(7, playing=False) == (0, 2)
    assert streak_on(7, playing=True) == (1, 2)


def test_the_week_is_gentle_on_monday_and_hardest_on_saturday(clock, ann):
    grades = []
    for day in range(2, 9):
        clock(f"2026-03-0{day} 12:00")
        for grade in ("hard", "medium", "easy") * 2:
            stock_deal(grade=grade)
        reserve_deals()
        grades.append(ann.get("/api/v1/daily").json()["grade"])
    assert grades == ["easy", "easy", "easy", "medium", "medium", "hard", "medium"]


def test_an_older_solvers_reserve_is_replaced_once_there_is_a_newer_deal(clock):
    old = stock_deal(0)
    Deal.objects.update(in_pool=False, solver_version=0)
    ReservedDeal.objects.create(slot=0, deal=old)
    reserve_deals()
    assert ReservedDeal.objects.get().deal == old
    new = [stock_deal(1) for _ in range(5)]
    reserve_deals()
    assert ReservedDeal.objects.get().deal == new[0]


def test_deals_are_reserved_and_open_their_day_when_races_have_emptied_the_stock(clock, ann):
    kept = [stock_deal(0, "easy"), stock_deal(1, "medium")]
    reserve_deals()
    assert not ReservedDeal.objects.exists(), "races need so small a stock"
    for _ in range(6):
        stock_deal(2)
    reserve_deals()
    assert [reserved.deal for reserved in ReservedDeal.objects.order_by("slot")] == kept
    assert not Challenge.objects.exists()

    Deal.objects.update(in_pool=False)
    for day, deal in zip((5, 9), reversed(kept), strict=True):
        clock(f"2026-03-0{day} 00:00")
        today = ann.get("/api/v1/daily").json()
        assert (today["fingerprint"], today["grade"]) == (deal.fingerprint, deal.grade)
    assert str(Challenge.objects.get(day=date(2026, 3, 9)).deal) == "Daily, 9 March 2026"


def test_the_front_page_turns_with_the_day(clock, ann):
    post_result(hold_challenge(), ann.user, 1)
    assert "1-day streak" in ann.get("/").text
    clock("2026-03-05 00:00")
    stock_deal(1)
    page = ann.get("/")
    assert "1-day streak" in page.text
    assert page.context["day"].challenge.key == "2026-03-05"
    assert "Start my attempt" in page.text


def test_yesterdays_open_attempt_is_shown_with_its_deadline(clock, ann):
    post_result(hold_challenge(), ann.user, 1, resign=False)
    clock("2026-03-05 00:30")
    stock_deal(1)
    for path in ("/", "/daily"):
        _, _, after = ann.get(path).text.partition("Yesterday’s attempt is open until ")
        assert after.startswith('<time data-local="time" datetime="2026-03-05T02:00:00+00:00">')
