"""A held player is told why and whom to ask, and nobody else is."""

import pytest
from django.test import Client

from games.accounts.models import User
from games.contests.contest import set_held
from tests.fair_play.playing import play_daily
from tests.support.dailies import hold_challenge
from tests.support.play import seal

pytestmark = pytest.mark.django_db
WHY = "faster than a person can play"


@pytest.fixture
def game(client, settings):
    settings.AUTO_HOLD = True
    player = User.objects.create_user("Ada O'Neil")
    client.force_login(player)
    return play_daily(hold_challenge(), player, 10)


def test_each_page_that_lists_the_result_tells_its_player_until_it_is_cleared(client, game):
    seal(game.deal)
    profile = "/players/Ada O'Neil"
    paths = ["/", "/games", profile, f"{profile}/games", f"/games/{game.pk}/replay"]

    def telling(browser):
        return [path for path in paths if WHY in browser.get(path, follow=True).text]

    assert (telling(client), telling(Client())) == (paths, [])
    set_held(game, False)
    assert telling(client) == []


@pytest.mark.parametrize(
    ("contact", "said"),
    [("host@example.org", 'clear it: <a href="mailto:host@example.org">'), ("", "whoever runs")],
)
def test_they_are_told_how_to_ask(client, game, settings, contact, said):
    settings.CONTACT = contact
    assert [said in client.get(path).text for path in ("/", "/games")] == [True, True]
