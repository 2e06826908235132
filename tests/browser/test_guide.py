from playwright.sync_api import expect

from games.coach.course import COURSE
from tests.browser.axe import assert_accessible
from tests.browser.board_driver import BoardDriver
from tests.browser.guest import view_after, wait_until_ready_offline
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
    expect(page.get_by_role("link", name="Play with the coach")).to_be_focused()
    page.get_by_role("link", name="Play alone").tap()
    expect(page.get_by_text("Rows left")).to_be_visible()
    expect(page.get_by_role("link", name="One-minute lesson")).to_be_hidden()
    expect(page.get_by_text("The coach will speak up")).to_be_hidden()


def test_a_habit_is_learnt_offline_and_leads_to_puzzles_of_its_kind(new_page, new_site):
    site, page = new_site(), new_page(**PHONE, service_workers="allow")
    page.goto(f"{site.url}/guide")
    wait_until_ready_offline(page)
    site.kill()
    page.get_by_role("link", name="Clear the short columns first").tap()
    board, words = BoardDriver(page), page.locator(".lesson-words")
    expect(words).to_contain_text("Simulated wins rose from")
    expect(page.locator(".board-number").first).to_be_visible()
    for step in COURSE["columns"].steps():
        page.get_by_role("button", name="Next").tap()
        board.wait_for_view(view_after(step["before"], step["deal"]))
        board.play("deal", by="touch")
        expect(words).to_contain_text("That move is allowed, but")
        for move in step["line"]:
            board.play(move, by="touch")
        expect(words).to_contain_text(str(step["moral"]))
    assert_accessible(page)

    page.get_by_role("link", name="Puzzles").tap()
    for _ in range(2):
        expect(page.get_by_role("heading")).to_contain_text("Empty a column in")
        page.wait_for_timeout(700)  # A press straight after Next is taken for a double one.
        page.get_by_role("button", name="Show the answer").tap()
        page.reload()
        page.get_by_role("button", name="Next puzzle").tap()
    page.goto(f"{site.url}/guide")
    done = page.get_by_role("listitem").filter(has=page.locator(".badge:visible"))
    expect(done).to_contain_text("Clear the short columns first")
    expect(page.get_by_text("0 of 2 solved")).to_be_visible()


def test_a_lessons_moves_can_come_in_any_order_that_ends_alike(page, site):
    page.goto(f"{site.url}/guide/lesson/tidy")
    page.get_by_role("button", name="Next").click()
    step = COURSE["tidy"].steps()[0]
    for move in reversed(step["line"]):
        BoardDriver(page).play(move)
    expect(page.locator(".lesson-words")).to_contain_text(str(step["moral"]))
