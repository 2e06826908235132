from datetime import date, timedelta

import pytest
from django.utils import timezone

from games.contests.contest import set_held, set_struck
from games.daily.badges import Awards
from games.daily.days import Period
from games.play.models import Game
from games.play.practice import numbered_deal
from tests.support.accounts import own_data
from tests.support.dailies import hold_challenge, post_result

pytestmark = pytest.mark.usefixtures("clock")


def play_days(player, days_ago, **options):
    return [post_result(hold_challenge(n), player.user, 0, **options).game for n in days_ago]


def win(player, days_ago=0, **fields):
    fields = {"status": "won", "finished_at": timezone.now() - timedelta(days_ago), **fields}
    return Game.objects.create(player=player.user, deal=public_deal(), cards_home=104, **fields)


def public_deal():
    return numbered_deal("1", "standard-1")


def milestones(player):
    return {each.name: each.earned_on for each in Awards(player.user).badges.milestones}


def months(player):
    found = Awards(player.user).badges.months
    return [(f"{each.month:%B}", each.days, each.metal, each.earned_on.day) for each in found]


def test_a_month_earns_a_metal_by_its_own_days_in_one_query(ann, clock, django_assert_num_queries):
    clock("2026-02-28 12:00")
    play_days(ann, [*range(4), *range(28, 33)])
    assert months(ann) == [("January", 5, "bronze", 31)]
    play_days(ann, range(4, 14))
    assert months(ann)[0] == ("February", 14, "bronze", 19)
    play_days(ann, [14])
    assert months(ann)[0] == ("February", 15, "silver", 28)
    play_days(ann, range(15, 25))
    with django_assert_num_queries(1):
        assert months(ann) == [("February", 25, "gold", 28), ("January", 5, "bronze", 31)]


def test_the_next_metal_is_named_only_while_the_month_has_room_for_it(ann, clock):
    def progress(key="2026-03"):
        return Awards(ann.user).progress_in(Period.parse(key))

    play_days(ann, [0, 1, 4])
    assert progress() == (2, None, "bronze", 3)
    assert progress("2026-02") == (1, None, None, 0)
    clock("2026-03-29 12:00")
    assert progress() == (2, None, "bronze", 3)
    play_days(ann, [0])
    assert progress() == (3, None, "bronze", 2)
    clock("2026-03-31 12:00")
    assert progress() == (3, None, None, 0)


def test_a_weeks_streak_skips_a_day_with_no_challenge_but_not_a_missed_one(ann, bob):
    play_days(ann, [1, 2, 3, 5, 6, 7, 8, 9])
    play_days(bob, [1, 2, 3, 5, 7, 8, 9])
    assert milestones(ann)["week_streak"] == date(2026, 3, 2)
    assert milestones(bob)["week_streak"] is None


@pytest.mark.parametrize("take_out", [set_struck, set_held])
def test_badges_leave_and_return_with_a_result(ann, clock, take_out):
    clock("2026-03-20 12:00")
    game, *_ = play_days(ann, [3, 0, 1, 2, 4, 5, 6])
    take_out(game, True)
    assert (months(ann)[0][1], milestones(ann)["week_streak"]) == (6, None)
    take_out(game, False)
    assert (months(ann)[0][1], milestones(ann)["week_streak"]) == (7, date(2026, 3, 20))


def test_a_programs_days_earn_nothing(ann, clock):
    clock("2026-03-20 12:00")
    play_days(ann, range(7), by_program=True)
    assert (months(ann), milestones(ann)["week_streak"]) == ([], None)


def test_a_first_win_is_the_earliest_game_that_counts(ann):
    for flag in ("struck", "held", "by_program"):
        win(ann, 9, **{flag: True})
    for source in ("record", "position"):
        win(ann, 9, source=source)
    win(ann, 9, status="resigned")
    assert set(milestones(ann).values()) == {None}
    win(ann, 0)
    win(ann, 1)
    win(ann, 2, used_hint=True)
    assert milestones(ann) == {
        "first_win": date(2026, 3, 2),
        "first_unaided_win": date(2026, 3, 3),
        "week_streak": None,
    }


def test_the_calendar_the_profile_and_the_download_show_them(ann, bob, clock):
    clock("2026-03-10 12:00")
    play_days(ann, range(5))
    win(ann, 1, used_undo=True)
    for page in (ann.get("/players/ann"), bob.get("/players/ann")):
        assert "Bronze badge · 5 days played" in page.text
        assert "First win</b><small>9 Mar 2026" in page.text
    calendar = ann.get("/daily/calendar").text
    assert "Bronze badge · 5 days played" in calendar
    assert "Silver badge: 10 days to go" in calendar
    assert "week’s streak" not in ann.get("/players/ann").text
    assert "Badges" not in ann.get("/players/bob").text
    badges = bob.get("/api/v1/players/ann").json()["badges"]
    assert badges == own_data(ann)["badges"]
    assert badges["months"] == [
        {"month": "2026-03-01", "days": 5, "metal": "bronze", "earned_on": "2026-03-10"}
    ]
