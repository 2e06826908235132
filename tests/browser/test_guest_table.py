from playwright.sync_api import expect

from tests.browser.axe import assert_accessible
from tests.browser.board_driver import BoardDriver
from tests.browser.guest import OPENING, SAVE_KEY, begin_game, saved_game, view_after
from tests.support.chromium import PHONE

SAVED = "saved only in this browser"


def test_a_first_visit_deals_a_game_and_points_to_the_lesson_until_dismissed(new_page, site):
    page = new_page(**PHONE)
    page.goto(site.url)
    board = BoardDriver(page)
    board.play("deal", by="touch")
    expect(page.get_by_text(SAVED)).to_be_visible()
    expect(page.get_by_role("link", name="One-minute lesson")).to_be_visible()
    assert page.evaluate("document.documentElement.scrollWidth") == 360
    assert_accessible(page)

    page.get_by_role("button", name="Dismiss how to play").tap()
    page.reload()

    board.wait_for_view(view_after(["deal"], saved_game(page)["deal"]))
    expect(page.get_by_role("link", name="One-minute lesson")).to_be_hidden()


def test_a_shared_deal_asks_before_it_ends_an_unfinished_game(page, site):
    board = begin_game(page, site)
    link = f"{site.url}/deal/{'9' * 20}?rules=classic-1"

    page.goto(link)
    page.get_by_role("button", name="Keep my game").click()
    expect(page).to_have_url(f"{site.url}/play")
    board.wait_for_view(view_after(OPENING))

    page.goto(link)
    page.get_by_role("button", name=f"Play deal {'9' * 20}").click()
    board.wait_for_view(view_after([], "9" * 20, "classic-1"))
    assert saved_game(page)["rules"] == "classic-1"
    page.get_by_role("button", name="Statistics").click()
    expect(page.get_by_role("row", name="1 Not won 0 3")).to_be_visible()
    assert_accessible(page)


def test_two_tabs_are_told_and_stay_in_step(page, site):
    first = begin_game(page, site)
    other = page.context.new_page()
    other.goto(f"{site.url}/play")
    expect(other.get_by_text("also open in another tab")).to_be_visible()

    BoardDriver(other).play("deal")

    first.wait_for_view(view_after([*OPENING, "deal"]))
    other.get_by_role("button", name="New game").click()
    other.get_by_label("Deal number").fill("#2")
    other.keyboard.press("Enter")
    expect(page.get_by_text("started in another tab")).to_be_visible()
    first.wait_for_view(view_after([], "2"))
    expect(page).to_have_url(f"{site.url}/play")


def test_damaged_and_full_storage_are_explained_and_play_goes_on(page, site):
    page.goto(f"{site.url}/offline")
    page.evaluate('(key) => localStorage.setItem(key, \'{"version":1,"de\')', SAVE_KEY)
    board = begin_game(page, site)
    expect(page.get_by_text("saved game was damaged")).to_be_visible()

    page.evaluate("""() => {
      for (let size = 1 << 23, index = 0; size >= 1; ) {
        try { localStorage.setItem(`filler${index++}`, "x".repeat(size)); } catch { size >>= 1; }
      }
    }""")
    for _ in range(4):
        board.play("deal")
    expect(page.get_by_text("storage is full")).to_be_visible()
    expect(page.get_by_text(SAVED)).to_be_hidden()

    page.evaluate(
        "Object.keys(localStorage).forEach((k) => /filler/.test(k) && delete localStorage[k])"
    )
    board.play("deal")
    expect(page.get_by_text(SAVED)).to_be_visible()
    assert saved_game(page)["moves"] == OPENING + ["deal"] * 5


def test_blocked_storage_is_explained_and_play_goes_on(page, site):
    page.add_init_script("""Object.defineProperty(window, "localStorage", {
      get() { throw new DOMException("Access is denied.", "SecurityError"); },
    })""")

    begin_game(page, site)

    expect(page.get_by_text("blocks storage")).to_be_visible()
    expect(page.get_by_text("This game is not being saved.", exact=True)).to_be_visible()
    expect(page.get_by_text(SAVED)).to_be_hidden()
