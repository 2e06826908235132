"""The worker puts a game in the queue for staff, and never does more."""

from functools import cache

import pytest
import time_machine
from django.utils import timezone, translation

from benchmarks.fair_play.players import level
from games.accounts.models import User
from games.contests.contest import set_held
from games.core.jobs.queues import LEASE
from games.engine import Move, Position
from games.fair_play import weighing
from games.fair_play.evidence import evidence_in_words
from games.fair_play.models import BrowserMark, Check, Flag
from games.fair_play.turns import Timed, turns_of
from games.fair_play.weighing import Counts, choices_repeated, hints_followed, real_choices
from games.fair_play.workers import Checks
from games.play.practice import numbered_deal
from games.solver.planning import glance
from tests.fair_play.playing import play, play_daily, ranked_game
from tests.support.dailies import hold_challenge

pytestmark = pytest.mark.django_db
DEAL = 1


@cache
def line_of(strength, seed=0):
    return level(strength)(Position.deal(DEAL), seed)


def checked(player, line, ms_a_move=3000):
    game = play(ranked_game(player, numbered_deal(DEAL)), line, ms_a_move)
    assert Checks().take_turn()
    game.refresh_from_db()
    return game


def codes(game):
    return [found["code"] for flag in Flag.objects.filter(game=game) for found in flag.evidence]


def share_a_browser(*games):
    for game in games:
        BrowserMark.objects.create(game=game, digest="one", seen_on=timezone.now())


@pytest.fixture(autouse=True)
def holding(settings):
    settings.AUTO_HOLD = True


@pytest.fixture
def ada():
    return User.objects.create_user("Ada")


@pytest.fixture
def bo():
    return User.objects.create_user("Bo")


def test_the_hints_at_a_persons_pace_are_queued_and_not_held(ada):
    game = checked(ada, line_of(5))
    assert (codes(game), game.held, game.flag.automatic) == (["hints"], False, False)
    [words] = evidence_in_words(game.flag)
    choices = game.fair_play_check.choices
    assert f"the hint {choices} times out of {choices} (100%)" in words
    assert not Checks().take_turn()


def test_an_honest_game_is_counted_and_left_alone(ada):
    game = checked(ada, line_of(3))
    assert codes(game) == []
    assert 0 < game.fair_play_check.agreed < game.fair_play_check.choices


def test_a_pace_near_the_limit_is_only_queued(ada):
    game = checked(ada, line_of(3), ms_a_move=255)
    assert (codes(game), game.held) == (["fast_pace"], False)


def test_short_games_add_up_until_staff_have_weighed_them(ada):
    games = [checked(ada, line_of(5)[:45]) for _ in range(3)]
    assert (codes(games[0]), codes(games[-1])) == ([], ["hints"])
    assert "This adds up the player’s last" in evidence_in_words(games[-1].flag)[0]
    Flag.objects.update(settled_at=timezone.now())
    assert codes(checked(ada, line_of(5)[:45])) == []


def test_earlier_games_do_not_queue_one_that_shows_nothing(ada):
    checked(ada, line_of(5))
    assert codes(checked(ada, line_of(1)[:12])) == []


def test_a_held_games_flag_gains_the_workers_evidence(ada):
    game = checked(ada, line_of(5), ms_a_move=10)
    assert (codes(game), game.flag.automatic) == (["machine_pace", "hints"], True)


def test_a_result_that_staff_cleared_before_the_worker_came_stays_cleared(ada, monkeypatch):
    game = play_daily(hold_challenge(), ada, 10)
    monkeypatch.setattr(weighing, "count", lambda *_: Counts(200, 200))
    Flag.objects.update(settled_at=timezone.now())
    set_held(game, False)
    assert Checks().take_turn()
    game.refresh_from_db()
    assert (game.held, codes(game)) == (False, ["machine_pace"])
    assert game.flag.settled_at is not None


@pytest.mark.parametrize(
    ("same_browser", "second_line", "found"),
    [(True, (3,), ["same_line"]), (False, (3,), []), (True, (1,), [])],
)
def test_a_line_played_first_on_the_same_browser(ada, bo, same_browser, second_line, found):
    first = play(ranked_game(bo, numbered_deal(DEAL)), line_of(3), 2000)
    second = play(ranked_game(ada, numbered_deal(DEAL)), line_of(*second_line), 4000)
    share_a_browser(second, *[first] * same_browser)
    assert [Checks().take_turn(), Checks().take_turn()] == [True, True]
    second.refresh_from_db()
    assert (codes(first), codes(second), second.held) == ([], found, False)
    if found:
        assert "the same browser, Bo, played this deal first" in evidence_in_words(second.flag)[0]


def test_plain_moves_are_no_repeat_even_where_the_hint_differs():
    start = position = Position.deal(1)
    line = []
    for _ in range(40):
        line.append((*glance(position, 400), Move.parse("deal"))[0])
        position = position.play(line[-1])
    first, second = (turns_of(start, 0, [Timed(move, at) for move in line]) for at in (0, 1))
    choices = real_choices(second)
    assert hints_followed(choices) < len(choices)
    assert choices_repeated(choices, first) == 0


def test_luck_adds_up_over_games(ada, monkeypatch):
    monkeypatch.setattr(weighing, "count", lambda *_: Counts(50, 25, rows=6, luck=6))
    first, second = (checked(ada, line_of(1)[:10]) for _ in range(2))
    assert (codes(first), codes(second)) == ([], ["foresight"])
    assert "12 rows" in evidence_in_words(second.flag)[0]
    assert "once in 4,000 tries" in evidence_in_words(second.flag)[0]
    with translation.override("fr"):
        assert "ses 2 dernières parties" in evidence_in_words(second.flag)[0]


def test_a_worker_that_was_taken_for_dead_adds_nothing_twice(ada, monkeypatch):
    game = play(ranked_game(ada, numbered_deal(DEAL)), line_of(1)[:10], 3000)

    def stall(*_):
        monkeypatch.setattr(weighing, "count", lambda *_: Counts(200, 200))
        assert not Checks().take_turn()
        with time_machine.travel(timezone.now() + LEASE):
            assert Checks().take_turn()
        return Counts(200, 199)

    monkeypatch.setattr(weighing, "count", stall)
    assert Checks().take_turn()
    assert (codes(game), Check.objects.get().agreed) == (["hints"], 200)
