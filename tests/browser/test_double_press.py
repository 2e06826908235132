"""A second press makes nothing, even while the next page is still loading."""

import pytest

from tests.support.dailies import hold_challenge
from tests.support.deals import NUMBERED_WINS

PRESS_AGAIN = """async (button) => {
  // Time for the page to act on the first answer, and then on this press.
  await new Promise((resume) => setTimeout(resume, 100));
  button.click();
  await new Promise((resume) => setTimeout(resume, 100));
}"""


def posts_from_two_presses(page, name):
    """The second press comes after the server has answered, and before the page has changed."""
    posts = []
    page.on("request", lambda request: request.method == "POST" and posts.append(request.url))

    def stay(route):
        # A page stays as it is when told that the next one has no content.
        if route.request.is_navigation_request():
            route.fulfill(status=204)
        else:
            route.continue_()

    page.route("**/*", stay)
    button = page.get_by_role("button", name=name).last
    with page.expect_response(lambda response: response.request.is_navigation_request()):
        button.click()
    first = len(posts)
    button.evaluate(PRESS_AGAIN)
    return first, len(posts) - first


@pytest.fixture
def me(site, page):
    player = site.player()
    player.sign_in(page)
    return player


@pytest.mark.parametrize(
    ("path", "name", "requests"),
    [
        ("/races?against=friends", "Open a room", 2),
        ("/races/ghost/{game}", "Start the race", 1),
        ("/games/{game}", "Play it again", 1),
    ],
)
def test_a_button_that_makes_something_makes_one(site, me, page, path, name, requests):
    game = me.new_game(deal="1")
    me.game_socket(game).act("resign")
    page.goto(site.url + path.format(game=game))
    assert posts_from_two_presses(page, name) == (requests, 0)


def test_practise_starts_one_game(site, me, page):
    with site.database():
        day = hold_challenge(400, sealed=True).day
    page.goto(f"{site.url}/daily/calendar?month={day:%Y-%m}")
    assert posts_from_two_presses(page, "Practise") == (1, 0)


def test_a_record_is_imported_once(site, me, page):
    game = me.new_game(deal="1", moves=NUMBERED_WINS["1"][:3])
    page.goto(f"{site.url}/games")
    page.get_by_role("button", name="Import a record").click()
    page.get_by_label("Paste a record").fill(me.get(f"/api/v1/games/{game}/record").text)
    assert posts_from_two_presses(page, "Import") == (1, 0)
