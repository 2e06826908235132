import pytest
from playwright.sync_api import expect

from games.engine import Position, view_of
from tests.browser.axe import assert_accessible
from tests.browser.board_driver import BoardDriver
from tests.engine.boards import play
from tests.support.chromium import PHONE
from tests.support.deals import NUMBERED_WINS

WIN = NUMBERED_WINS["1"]


@pytest.fixture
def winner(site):
    player = site.person()
    player.game = player.new_game(deal="1", moves=WIN, seconds=600)
    for deal in ("2", "4"):
        player.game_socket(player.new_game(deal=deal)).act("resign")
    return player


def after(moves):
    return view_of(play(Position.deal(1), *WIN[:moves]))


def test_a_player_goes_from_their_profile_to_a_replay_and_steps_and_scrubs(site, winner, page):
    winner.sign_in(page)
    page.goto(f"{site.url}/players/{winner.name}")
    expect(page.get_by_role("img", name="Cards home in the last 3 games")).to_be_visible()
    assert_accessible(page)
    page.get_by_role("region", name="Latest games").get_by_role("link", name="Deal 1").click()
    board = BoardDriver(page)
    board.wait_for_view(after(0))
    page.get_by_role("button", name="Step forward").click()
    board.wait_for_view(after(1))
    page.get_by_role("slider").fill(str(len(WIN) - 2))
    board.wait_for_view(after(len(WIN) - 2))
    page.get_by_role("button", name="Play", exact=True).click()
    expect(page.locator("#figures")).to_have_text(f"Move {len(WIN)} · 104 home")


def test_my_games_leads_to_a_review_then_the_replay_and_imports_a_record(site, winner, page):
    winner.sign_in(page)
    page.goto(f"{site.url}/games")
    assert_accessible(page)
    page.get_by_role("link", name="Review").click()
    page.get_by_role("link", name="Watch the replay").click()
    expect(page).to_have_url(f"{site.url}/games/{winner.game}/replay")

    page.goto(f"{site.url}/games")
    page.get_by_role("button", name="Import a record").click()
    record = winner.get(f"/api/v1/games/{winner.new_game(deal='1', moves=WIN[:3])}/record").text
    page.get_by_label("Paste a record").fill(record)
    page.get_by_role("button", name="Import", exact=True).click()
    BoardDriver(page).wait_for_view(after(3))


def test_a_shared_address_opens_at_its_moment(site, winner, new_page):
    page = new_page(**PHONE)
    page.goto(f"{site.url}/games/{winner.game}/replay?at=40")
    BoardDriver(page).wait_for_view(after(40))
    assert_accessible(page)


def test_a_player_resumes_from_the_front_page_and_can_delete_the_account(site, winner, page):
    game = winner.new_game(deal="3")
    winner.sign_in(page)
    for path in (f"/players/{winner.name}/games", "/"):
        page.goto(site.url + path)
        assert_accessible(page)
    expect(page.get_by_role("link", name="Resume")).to_have_attribute("href", f"/games/{game}")
    tab = winner.game_socket(game)
    page.goto(f"{site.url}/account/delete")
    assert_accessible(page)
    page.get_by_label("Your name").fill(winner.name)
    page.get_by_role("button", name="Delete my account for good").click()
    expect(page.get_by_text("Your game is saved only in this browser.")).to_be_visible()
    assert tab.close_code() in (4401, 4404)
