"""What the board shows, and how it moves."""

from dataclasses import replace

from playwright.sync_api import expect

from games.engine import Move, Position, view_of
from games.engine.cards import FRESH_DECK
from tests.browser.board_harness import Harness, table, with_long_column
from tests.support.chromium import PHONE

OUTSIDE = """() => [...document.querySelectorAll(".board .playing-card")].filter((card) => {
  const {left, top, right, width} = card.getBoundingClientRect();
  return left < 0 || top < 0 || right > innerWidth || top + width / 2 > innerHeight;
}).length"""
FINISH = "document.getAnimations().forEach((animation) => animation.finish())"
ANIMATED = """[...new Set(document.getAnimations().map(({effect}) => effect.target.dataset.card))]
  .filter(Boolean).sort()"""


def test_a_long_column_stays_on_screen_as_the_window_changes(page):
    board = Harness(page, with_long_column(Position.deal(1)))
    for width, height in [(360, 520), (640, 280), (1920, 1000), (768, 950)]:
        page.set_viewport_size({"width": width, "height": height})
        page.evaluate("new Promise((done) => requestAnimationFrame(() => setTimeout(done)))")
        for flipped in (False, True):
            board.call("configure", {"leftHanded": flipped, "stockAtBottom": flipped})
            assert page.evaluate(OUTSIDE) == 0
            x, y = board.point("stock")
            assert (x < width / 2, y > height / 2) == (flipped, flipped)


def test_a_move_glides_and_the_uncovered_card_flips_once_it_is_known(new_page):
    page = new_page(**PHONE, reduced_motion="no-preference")
    start = table("1|9S", "TH")
    board = Harness(page, start)
    board.call("configure", {"speed": 100})
    page.evaluate(FINISH)
    board.tap("t1", 1)
    assert board.view()["columns"][0] == {"down": 0, "up": ["??"]}
    assert page.evaluate(ANIMATED) == ["9S"]
    board.show(start.play(Move.parse("t1-t2")))
    assert page.evaluate(ANIMATED) == ["9S", "AC"]

    face = page.locator('[data-in="t1"][data-depth="0"] svg')
    page.evaluate(FINISH)
    face.wait_for(state="attached")

    board.show(start)
    page.evaluate(FINISH)
    face.wait_for(state="detached")
    board.wait_for_view(view_of(start))


def test_a_tapped_card_sets_off_at_once_and_the_next_input_finds_its_move_made(new_page):
    page = new_page(**PHONE, reduced_motion="no-preference")
    board = Harness(page, table("1|9S", "TH"))
    page.evaluate(FINISH)
    page.evaluate("void (window.requestAnimationFrame = () => 0)")
    before = board.point("t1", 1)
    page.touchscreen.tap(*before)
    assert (board.point("t1", 1)[0] > before[0], board.attempts()) == (True, [])
    page.keyboard.press("Shift")
    assert board.attempts() == [["t1", 1, "t2", "t1-t2"]]


def test_a_card_that_set_off_returns_if_the_page_holds_its_move_back(new_page):
    page = new_page(**PHONE, reduced_motion="no-preference")
    start = table("1|9S", "TH")
    board = Harness(page, start)
    page.evaluate("mount({onAttempt: () => attempts.push('held back')})")
    board.show(start)
    before = board.point("t1", 1)
    board.tap("t1", 1)
    assert (board.point("t1", 1), board.attempts()) == (before, ["held back"])


def test_a_deal_ends_with_ten_more_cards_face_up_and_its_undo_takes_them_away(new_page):
    page = new_page(**PHONE, reduced_motion="no-preference")
    start = Position.deal(1)
    board = Harness(page, start)
    faces = page.locator(".board-cards .card-face:visible")
    board.show(start.play(Move.parse("deal")))
    expect(faces).to_have_count(19)
    board.show(start)
    expect(faces).to_have_count(9)


def test_nothing_moves_under_reduced_motion(page):
    board = Harness(page, table("1|9S", "TH"))
    page.evaluate("board.hint(scene.options.find(({move}) => move === 't1-t2'))")
    board.tap("t1", 1)
    board.tap("stock")
    board.call("celebrate")
    assert page.evaluate("document.getAnimations().length") == 0


def test_hint_last_move_dimming_and_needs_are_marked(page):
    board = Harness(page, table("KD 9S 8H", "TH", "AC"))
    board.call("configure", {"dim": True})
    assert board.marked("dim") == ["KD", "TH"]
    page.evaluate("board.hint(scene.options.find(({move}) => move === 't1-t2'))")
    assert board.marked("hinted") == ["8H", "9S", "t2"]
    board.play("t1-t2")
    assert board.marked("hinted") == []
    assert (board.marked("left"), board.marked("last")) == (["t1"], ["8H", "9S"])
    board.play("t3-f1")
    assert board.pile("f1").locator("[data-need]").get_attribute("data-need") == "2 red"


def test_the_celebration_uses_every_card_and_ends_at_a_touch(new_page):
    page = new_page(**PHONE, reduced_motion="no-preference")
    runs = [FRESH_DECK[start : start + 13] for start in range(0, 104, 13)]
    won = replace(table(*[""] * 10, stock=0), foundations=runs[:4], sequences=runs[4:])
    board = Harness(page, won)
    board.call("configure", {"speed": 100})
    board.call("celebrate")
    board.call("hint", None)
    assert page.evaluate("document.getAnimations().length") == 104
    page.mouse.click(300, 300)
    assert page.evaluate("document.getAnimations().length") == 0
