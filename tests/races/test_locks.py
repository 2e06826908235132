"""A change to an account, at the worst moment of a race. Only PostgreSQL runs two at once."""

import threading
from concurrent.futures import ThreadPoolExecutor

import pytest
from django.db import connection

from games.daily.contest import Daily
from games.play.models import Game
from games.players import deletion
from games.races import models, racing, rooms
from games.races.contest import Races
from games.races.models import Race
from tests.support.accounts import PASSWORD, sign_in_and_bring_guest, sign_up
from tests.support.deals import stock_deal
from tests.support.guests import new_guest
from tests.support.races import until_first_home

pytestmark = [
    pytest.mark.django_db(transaction=True),
    pytest.mark.skipif(connection.vendor != "postgresql", reason="set TEST_DATABASE=postgresql"),
]


@pytest.fixture
def meanwhile(monkeypatch):
    """When `at` is first called, `work` runs on another connection as far as `until`."""
    threads, reached, started = ThreadPoolExecutor(1), threading.Event(), []

    def before(owner, name, hook):
        original = getattr(owner, name)

        def hooked(*args, **kwargs):
            hook()
            return original(*args, **kwargs)

        monkeypatch.setattr(owner, name, hooked)

    def run(work):
        try:
            return work()
        finally:
            connection.close()
            reached.set()

    def arrange(work, *, at, until=None):
        def start():
            if not started:
                started.append(threads.submit(run, work))
                assert reached.wait(20), "It waits for the account."

        before(*at, start)
        if until:
            before(*until, reached.set)
        return lambda: started[0].result()

    yield arrange
    threads.shutdown()


def test_an_account_is_deleted_as_its_rival_ends_their_match(ada, ben, quick_match, meanwhile):
    race = quick_match(ada, ben)
    ben.act(race, *until_first_home(Race.objects.get().deal.solution.split()))
    refusal = meanwhile(
        lambda: ben.act(race, "resign"), at=(deletion, "anonymise"), until=(Race, "locked")
    )
    deletion.delete_account(ada.user)
    assert (refusal(), Race.objects.get().status) == (None, "finished")


def test_a_guest_signs_in_as_the_host_starts(ada, ben, meanwhile):
    stock_deal(1)
    ben.user.set_password(PASSWORD)
    ben.user.save()
    race, guest = ada.room(), new_guest()
    game = rooms.join(race, guest.user).game
    done = meanwhile(
        lambda: racing.start(race, ada.user), at=(Daily, "hand_over"), until=(models.Races, "find")
    )
    sign_in_and_bring_guest(guest, "ben")
    done()
    game.refresh_from_db()
    assert (game.player, game.deal) == (ben.user, Race.objects.get().deal)


def test_a_contest_can_enter_a_guest_who_is_keeping_the_account(meanwhile):
    """A contest that starts holds its own lock, which keeping goes on to take."""
    guest = new_guest()
    entered = meanwhile(lambda: Game.objects.create(player=guest.user), at=(Races, "recount"))
    sign_up(guest, "Cleo")
    assert Game.objects.get(player__username="Cleo") == entered()
