"""The first deal, the next ones, and a browser that is too old for any."""

import re

import pytest
from playwright.sync_api import expect

from games.coach.winnable import bundled
from tests.browser.board_driver import BoardDriver
from tests.browser.guest import saved_game
from tests.browser.table_driver import TableDriver, summary
from tests.support.programs import eventually


def choose_hard_classic(page):
    page.keyboard.press("n")
    expect(page.get_by_label("Winnable, easy")).to_be_checked()
    page.get_by_label("Winnable, hard").check()
    page.get_by_label("Classic").check()
    TableDriver(page).answer("Deal")


def test_a_visitor_starts_with_an_easy_deal_and_then_gets_the_kind_chosen(site, page):
    page.goto(site.url)
    BoardDriver(page).wait_for_cards()
    assert saved_game(page)["deal"] in bundled()["standard-1"]["easy"]

    choose_hard_classic(page)
    eventually(lambda: saved_game(page)["rules"] == "classic-1", "the new game")
    page.evaluate("localStorage.removeItem('rouge-noir.guest.game')")
    page.goto(f"{site.url}/play")
    BoardDriver(page).wait_for_cards()
    assert saved_game(page)["rules"] == "classic-1"
    assert saved_game(page)["deal"] in bundled()["classic-1"]["hard"]
    page.keyboard.press("n")
    expect(page.get_by_label("Winnable, hard")).to_be_checked()


def test_an_account_gets_the_kind_chosen_on_another_device(site, new_page):
    ada, laptop, phone = site.player(), new_page(), new_page()

    def dealt(page):
        ada.sign_in(page)
        page.goto(f"{site.url}/deal")
        TableDriver(page).expect_connection("online")
        return summary(ada, page.url.rpartition("/")[2])

    assert dealt(laptop)["deal"] in bundled()["standard-1"]["easy"]
    choose_hard_classic(laptop)
    eventually(lambda: len(ada.get("/api/v1/settings").json()["settings"]) == 2, "both choices")
    game = dealt(phone)
    assert game["rules"] == "classic-1"
    assert game["deal"] in bundled()["classic-1"]["hard"]


def test_a_reload_keeps_the_place_in_the_lesson(site, page):
    page.goto(f"{site.url}/guide/lesson")
    board, words = BoardDriver(page), page.locator(".lesson-words")
    page.get_by_role("button", name="Skip").click()
    board.wait_for_cards()
    start = board.view()
    board.play("t5-t3")
    eventually(lambda: board.view() != start, "the move")
    view, text = board.view(), words.inner_text()

    page.reload()
    board.wait_for_view(view)
    expect(words).to_have_text(text, use_inner_text=True)
    expect(words).to_contain_text("Step 2 of")


@pytest.mark.parametrize(
    ("locale", "words"), [("en", "too old"), ("fr", "trop ancien")], ids=["en", "fr"]
)
def test_a_browser_that_is_too_old_is_told_so(site, new_page, locale, words):
    page = new_page(locale=locale)
    page.goto(f"{site.url}/play")
    notice = page.locator("#old-browser")
    expect(notice).to_be_hidden()

    page.add_init_script("delete AbortSignal.timeout")
    page.reload()
    expect(notice).to_be_visible()
    expect(notice).to_have_text(re.compile(rf"{words}.*Safari.*16\.4"))
