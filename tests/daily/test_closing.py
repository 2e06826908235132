"""A day's open attempts are closed many at a time, with the same outcome as one by one."""

import pytest
from django.db import IntegrityError

from games.accounts.models import User
from games.contests.audit import differences
from games.daily.models import Standing
from games.fair_play.models import Check
from games.play import chores, log
from games.play.models import Action, Game
from games.play.submitting import close_games
from tests.support.dailies import hold_challenge, post_result

pytestmark = pytest.mark.django_db


@pytest.fixture
def leave_open():
    challenge = hold_challenge(3)

    def attempt(name, cards_home, **options):
        player = User.objects.create_user(name)
        return post_result(challenge, player, cards_home, resign=False, **options).game

    return attempt


def test_each_is_counted_checked_and_if_need_be_held(leave_open, settings, monkeypatch):
    settings.AUTO_HOLD = True
    monkeypatch.setattr(chores, "_CLOSED_AT_ONCE", 3)
    games = [leave_open(f"player{cards}", cards) for cards in (0, 1, 2, 3)]
    games.append(leave_open("machine", 20, pace_ms=20))
    post_result(hold_challenge(4, index=1, sealed=True), games[1].player, 1)
    chores.close_overdue_games()
    closed = [Game.objects.get(pk=game.pk) for game in games]
    assert [(game.status, game.held) for game in closed] == [("closed", False)] * 4 + [
        ("closed", True)
    ]
    assert [differences(game) for game in closed] == [[]] * 5
    people = Standing.objects.filter(period=f"{games[0].contest}:people").order_by("score")
    assert [row.score for row in people] == [0, 1, 2, 3]
    assert Standing.objects.get(player=games[1].player, period="all").days == 2
    assert Check.objects.filter(game__in=games).count() == 4


def test_more_attempts_take_no_more_queries(leave_open, django_assert_max_num_queries):
    for index in range(12):
        leave_open(f"player{index}", 1)
    with django_assert_max_num_queries(22):
        chores.close_overdue_games()
    assert not Game.objects.filter(finished_at=None).exists()


def test_all_are_closed_though_moves_keep_getting_in_first(leave_open, monkeypatch):
    games, append = [leave_open(name, 1) for name in ("ada", "ben", "cyd")], log.append
    losses = iter(range(120))

    def lose_often(states, *rest):
        if len(states) > 1 or next(losses, None) is not None:
            raise IntegrityError("A move took that seq.")
        append(states, *rest)

    monkeypatch.setattr(log, "append", lose_often)
    close_games([game.pk for game in games])
    assert [game.status for game in Game.objects.all()] == ["closed"] * 3
    assert Standing.objects.filter(period=f"{games[0].contest}:people").count() == 3


def test_one_damaged_log_holds_up_no_other(leave_open):
    damaged, *_ = (leave_open(name, 1) for name in ("ada", "ben", "cyd"))
    Action.objects.filter(game=damaged, seq=1).update(move="nonsense")
    with pytest.raises(ExceptionGroup, match=damaged.pk):
        chores.close_overdue_games()
    assert list(Game.objects.filter(finished_at=None)) == [damaged]
