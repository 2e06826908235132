from playwright.sync_api import expect

from tests.browser.axe import assert_accessible
from tests.browser.board_driver import BoardDriver
from tests.browser.guest import view_after
from tests.support.chromium import PHONE


def test_the_guide_is_drawn_with_real_cards_and_fits_a_phone(new_page, site):
    page = new_page(**PHONE)
    page.goto(f"{site.url}/guide")

    BoardDriver(page).wait_for_view(view_after([]))
    expect(page.locator("[data-cards]:empty:not([data-pile])")).to_have_count(0)
    expect(page.get_by_role("img", name="Ace of clubs").first).to_be_visible()
    assert page.evaluate("document.documentElement.scrollWidth") == 360
    assert_accessible(page)


def test_the_lesson_teaches_each_move_and_leads_to_a_game(new_page, site):
    page = new_page(**PHONE)
    page.goto(f"{site.url}/guide/lesson")
    board = BoardDriver(page)
    board.wait_for_cards()
    start = board.view()

    board.play("t3-t1", by="touch-drag")
    expect(page.get_by_text("The 7♥ needs a black 8.")).to_be_visible()
    board.play("deal", by="touch")
    expect(page.get_by_text("That move is allowed, but")).to_be_visible()
    assert board.view() == start
    assert_accessible(page)

    for moves in ("t3-t5", "t5-t3", "t5-t9", "t5-f3 t3-f3 t4-f3", "deal"):
        for move in moves.split():
            board.play(move, by="touch")
        page.get_by_role("button", name="Next").tap()
    board.play("t4-t2", by="keyboard")
    board.play("t2-s", by="keyboard")

    expect(page.get_by_text("You are ready")).to_be_visible()
    assert len(board.view()["sequences"]) == 1
    expect(page.get_by_role("link", name="Play a game")).to_be_focused()
    page.keyboard.press("Enter")
    expect(page.get_by_text("Rows left")).to_be_visible()
    expect(page.get_by_role("link", name="One-minute lesson")).to_be_hidden()
