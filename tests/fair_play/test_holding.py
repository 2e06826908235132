"""A pace that no person can reach keeps a result off the people's tables, with no worker."""

import pytest

from games.accounts.models import User, account_for
from games.daily.attempts import create_attempt
from games.daily.contest import Daily
from games.fair_play.evidence import evidence_in_words
from games.fair_play.models import Check, Flag
from games.play.practice import numbered_deal, start_practice
from tests.fair_play.playing import play, play_daily, ranked_game
from tests.support.dailies import hold_challenge
from tests.support.deals import NUMBERED_WINS, sprint_line, stock_sprint
from tests.support.guests import new_guest
from tests.support.play import act

pytestmark = pytest.mark.django_db


@pytest.fixture(autouse=True)
def holding(settings):
    settings.AUTO_HOLD = True


@pytest.fixture
def ada():
    return User.objects.create_user("Ada")


def test_a_machine_paced_result_is_held_before_its_contest_hears_of_it(ada, monkeypatch):
    heard = []
    monkeypatch.setattr(Daily, "all_finished", lambda _, games: heard.append(games[0].held))
    game = play_daily(hold_challenge(), ada, 10)
    assert (heard, game.held, game.flag.automatic) == ([True], True, True)
    assert "No person plays that fast" in evidence_in_words(game.flag)[0]


def test_a_persons_pace_is_only_left_for_the_worker(ada):
    game = play_daily(hold_challenge(), ada, 900)
    assert (game.held, Flag.objects.count(), Check.objects.get().game) == (False, 0, game)


def test_a_guest_is_held_too():
    assert play_daily(hold_challenge(), new_guest().user, 10).held


def test_a_sprint_is_timed_from_its_own_start(ada):
    deal = stock_sprint()
    quick, slow = (
        play(ranked_game(ada, deal, prefix=deal.prefix), sprint_line(deal), ms) for ms in (10, 900)
    )
    assert (quick.status, quick.held, slow.held) == ("won", True, False)


def test_leaving_the_deadline_to_close_the_game_does_not_escape(ada):
    challenge = hold_challenge()
    game = create_attempt(challenge, ada).game
    act(game.pk, *challenge.deal.solution.split()[:80])
    act(game.pk, "close")
    game.refresh_from_db()
    assert (game.status, game.held) == ("closed", True)


def test_programs_computers_and_practice_are_not_checked(ada):
    challenge, (number, line) = hold_challenge(), next(iter(NUMBERED_WINS.items()))
    games = [
        play_daily(challenge, ada, 10, by_program=True),
        play(ranked_game(account_for(5), challenge.deal), challenge.deal.solution.split(), 10),
        play(start_practice(ada, numbered_deal(number)), line, 10),
    ]
    assert [(game.status, game.held) for game in games] == [("won", False)] * 3
    assert (Check.objects.count(), Flag.objects.count()) == (0, 0)


def test_a_host_can_have_such_games_only_queued(ada, settings):
    settings.AUTO_HOLD = False
    game = play_daily(hold_challenge(), ada, 10)
    assert (game.held, game.flag.automatic) == (False, False)
