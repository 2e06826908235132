import re

from playwright.sync_api import expect

from tests.browser.axe import assert_accessible
from tests.browser.guest import OPENING, begin_game, saved_game, view_after


def games_of(player):
    return player.get("/api/v1/games").json()["games"]


def sign_up(page, name):
    page.get_by_role("banner").get_by_role("link", name="Sign up").click()
    page.get_by_label("Name").fill(name)
    page.locator("[name=password1]").fill("red on black on red")
    page.keyboard.press("Enter")


def test_signing_up_from_a_review_comes_back_to_it(page, site):
    page.goto(f"{site.url}/review#deal=1&moves={','.join(OPENING)}")
    expect(page.get_by_role("heading", name="Deal 1")).to_be_visible()
    address = page.url
    sign_up(page, "was-reviewing")
    expect(page.get_by_role("banner")).to_contain_text("was-reviewing")
    expect(page.get_by_role("heading", name="Deal 1")).to_be_visible()
    expect(page.locator(".review-caption")).to_contain_text("3. Deal")
    assert page.url == address


def test_a_guest_signs_up_and_plays_on_in_the_account_with_no_other_game(page, site):
    board = begin_game(page, site)
    sign_up(page, "was-a-guest")
    page.wait_for_url(re.compile(r"/games"))

    page.get_by_role("dialog").get_by_role("button", name="Bring it along").click()

    page.wait_for_url(re.compile(r"/games/\w+"))
    board.wait_for_view(view_after(OPENING))
    assert saved_game(page)["status"] == "imported"
    [game] = page.request.get(f"{site.url}/api/v1/games").json()["games"]
    assert (game["mode"], game["deal"], game["moves"]) == ("practice", "1", 3)


def test_a_lost_answer_neither_loses_the_game_nor_imports_it_twice(page, site):
    def lose_the_answer(route):
        route.fetch()
        route.abort()

    board = begin_game(page, site)
    player = site.player()
    player.sign_in(page)
    page.goto(f"{site.url}/guide")
    page.route("**/api/v1/games", lose_the_answer, times=1)
    bring = page.get_by_role("button", name="Bring it along")

    bring.click()
    expect(page.get_by_role("alert")).to_contain_text("still saved in this browser")
    assert_accessible(page)
    assert (saved_game(page)["status"], len(games_of(player))) == ("playing", 1)
    page.reload()
    bring.click()

    page.wait_for_url(re.compile(r"/games/\w+"))
    board.wait_for_view(view_after(OPENING))
    assert len(games_of(player)) == 1


def test_a_game_left_behind_is_kept_and_only_mentioned_in_my_games(page, site):
    begin_game(page, site)
    player = site.player()
    player.sign_in(page)
    page.goto(f"{site.url}/games")
    page.get_by_role("button", name="Leave it here").click()
    reminder = page.get_by_text("Deal 1: your game is saved")
    expect(reminder).to_be_visible()

    page.reload()

    expect(reminder).to_be_visible()
    expect(page.get_by_role("dialog")).to_have_count(0)
    assert (saved_game(page)["moves"], games_of(player)) == (OPENING, [])
