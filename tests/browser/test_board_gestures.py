"""Taps, holds and drags, by mouse and by touch."""

import pytest
from playwright.sync_api import expect

from games.engine import Move, view_of
from tests.browser.board_harness import Harness, table, with_long_column
from tests.support.chromium import PHONE

RUN = "KS QH JC TD 9S 8H 7C 6D 5S 4H 3C 2D AS"
LANDSCAPE = {**PHONE, "viewport": {"width": 640, "height": 240}}


@pytest.mark.parametrize("by", ["click", "drag", "touch", "touch-drag", "keyboard"])
def test_every_kind_of_move_can_be_made_while_cards_are_still_gliding(new_page, by):
    page = new_page(**{**PHONE, "is_mobile": "touch" in by}, reduced_motion="no-preference")
    position = table("9S 8H 7C", "TH", "AC", RUN, "", "5D KD")
    board = Harness(page, position)
    board.call("configure", {"speed": 50})
    for move in ("t1-t2", "t3-f1", "t4-s", "t6-t5"):
        board.play(move, by=by)
        position = position.play(Move.parse(move))
        assert [attempt[3] for attempt in board.attempts()] == [move]
    assert page.evaluate("document.getAnimations().length") > 0
    board.wait_for_view(view_of(position))
    board.play("t2-t1", by=by)
    board.play("deal", by=by)
    assert [attempt[3] for attempt in board.attempts()] == [None, "deal"]


def test_one_tap_plays_only_an_obvious_column_move(page):
    start = table("5C 9S", "TH", "AC", "2H", "4D", "6H")
    board = Harness(page, start)
    page.mouse.dblclick(*board.point("t1", 1))
    assert board.attempts() == [["t1", 1, "t2", "t1-t2"]]

    for _ in range(2):
        board.tap("t3", 1)
        assert board.marked("target") == ["f1", "t4"]
        board.tap("t3", 1)
        assert board.marked("held") == []
    board.call("configure", {"oneTap": False})
    board.tap("t5", 1)
    assert board.marked("held") == ["4D"]
    assert board.attempts() == []


TAP_TWICE = """([x, y, pause, apart]) => {
  const board = document.querySelector(".board");
  const start = (window.clock = (window.clock ?? 0) + 10_000);
  [0, 1].forEach((second) => ["pointerdown", "pointerup"].forEach((type) => {
    const event = new PointerEvent(type, {
      pointerType: "touch", isPrimary: true, bubbles: true, clientX: x, clientY: y + second * apart,
    });
    Object.defineProperty(event, "timeStamp", {value: start + second * pause});
    board.dispatchEvent(event);
  }));
  return new Promise((done) => requestAnimationFrame(() => setTimeout(done)));
}"""


def test_a_double_tap_sends_a_card_home_and_never_plays_twice(new_page):
    page = new_page(**PHONE, reduced_motion="no-preference")
    start = table("9C 9S", "TH", "AH AC", RUN, "TD", "2H", "4D", "8D")
    board = Harness(page, start)

    def moves_of(pile, count, pause=150, apart=4):
        board.show(start)
        page.evaluate(TAP_TWICE, [*board.point(pile, count), pause, apart])
        return [attempt[3] for attempt in board.attempts()]

    assert moves_of("t3", 1) == ["t3-f1"]
    assert moves_of("t3", 1, pause=300, apart=18) == ["t3-f1"]
    assert moves_of("t3", 1, pause=500) == []
    assert moves_of("stock", 0) == ["deal"]
    assert moves_of("stock", 0, pause=500) == ["deal", "deal"]
    # Its 7 could go to column 8, which one tap would otherwise do.
    assert moves_of("t4", 7) == moves_of("t4", 13) == ["t4-s"]
    assert moves_of("t7", 1) == []
    assert page.locator(".board-voice").inner_text() == "No foundation takes this card."
    start = table("5C 9S", "TH", "6H")
    assert moves_of("t1", 1, apart=-4) == ["t1-t2"]
    assert board.marked("held") == []


def test_a_double_click_or_a_right_click_sends_a_card_home(page):
    board = Harness(page, table("AH AC", "2H", "9S", "TH"))
    page.mouse.dblclick(*board.point("t1", 1))
    for pile in ("t3", "stock", "t1"):
        page.mouse.click(*board.point(pile, 1), button="right")
    assert [attempt[3] for attempt in board.attempts()] == ["t1-f1", "t1-f3"]


def test_a_drag_survives_a_change_of_the_screen(page):
    board = Harness(page, table("5D 9S", "3C", "4C", "4S", "TH"))
    board.press(board.point("t1", 1))
    x, y = board.point("t2")
    board.slide((x, y))
    page.set_viewport_size({"width": 500, "height": 900})
    expect(page.locator("[data-carried]")).to_have_css("width", "46px")
    card = page.locator("[data-carried]").bounding_box()
    assert card["x"] + card["width"] / 2 == pytest.approx(x, abs=2)
    assert card["y"] + card["height"] / 2 == pytest.approx(y, abs=2)
    board.slide(board.point("t5"))
    board.release()
    assert board.attempts() == [["t1", 1, "t5", "t1-t5"]]


def test_a_hold_or_a_tap_below_the_column_picks_up_an_obvious_card(page):
    board = Harness(page, table("9S", "TH"))
    board.hold("t1")
    assert board.marked("held") == ["9S"]
    page.keyboard.press("Escape")
    assert board.marked("held") == []
    x, y = board.point("t1", 1)
    page.mouse.click(x, y + 200)
    assert board.marked("held") == ["9S"]
    assert board.attempts() == []


def test_the_target_may_be_tapped_first(page):
    board = Harness(page, table("AC", "2H"))
    board.tap("f1")
    assert board.marked("offered") == ["AC"]
    board.tap("t1", 1)
    assert board.attempts() == [["t1", 1, "f1", "t1-f1"]]


def test_a_drag_is_generous_about_aim_but_exact_about_cards(page):
    board = Harness(page, table("9S 8H", "3C", "TH", "3S"))
    home, wrong, right = board.point("t1", 2), board.point("t2"), board.point("t3")
    board.drag("t1", 1, "t3")
    board.drag("t1", 2, "t2")
    assert board.attempts() == [["t1", 1, "t3", None], ["t1", 2, "t2", None]]

    board.press(home)
    board.slide(right)
    assert board.marked("over") == ["t3"]
    board.slide(home)
    board.release()
    board.press(home)
    board.slide(right)
    page.keyboard.press("Escape")
    board.release()
    assert board.attempts() == []
    assert board.marked("carried") == []

    board.press(home)
    board.slide((wrong[0] * 0.6 + right[0] * 0.4, 600))
    board.release()
    assert board.attempts() == [["t1", 2, "t3", "t1-t3"]]


def test_a_drag_survives_a_change_elsewhere_but_not_in_its_own_column(page):
    board = Harness(page, table("9S", "TH"))
    for update, made in [(table("9S", "TH", "4C"), ["t1-t2"]), (table("9C", "TH"), [])]:
        board.show(table("9S", "TH"))
        board.press(board.point("t1", 1))
        board.slide(board.point("t2"))
        board.show(update)
        board.release()
        assert [attempt[3] for attempt in board.attempts()] == made
        assert board.marked("carried") == []


def test_a_move_that_cannot_be_undone_is_marked_first(page):
    board = Harness(page, table("2|9S", "TH", "9C"), ranked=True)
    assert board.marked("final") == ["stock"]
    board.tap("t1", 1)
    assert board.marked("final") == ["stock", "t2"]
    assert board.attempts() == []


def test_a_crowded_column_is_magnified_and_any_card_can_be_picked(new_page):
    page = new_page(**LANDSCAPE)
    position = with_long_column(table("TC", "8D"))
    board = Harness(page, position)
    board.tap("t4", 15, touch=True)
    cells = page.locator(".board-loupe-card")
    boxes = cells.evaluate_all("(all) => all.map((cell) => cell.getBoundingClientRect().toJSON())")
    assert len(boxes) == 23
    for box in boxes:
        assert box["height"] >= 24
        assert 0 <= box["left"] < box["right"] <= 640
        assert 0 <= box["top"] < box["bottom"] <= 240
    cells.nth(17).tap()
    assert len(board.marked("held")) == 6
    board.tap("t2", touch=True)
    assert board.attempts() == [["t4", 6, "t2", "t4-t2"]]

    board.show(position)
    board.press(board.point("t4", 9), touch=True)
    cells.first.wait_for()
    box = cells.nth(11).bounding_box()
    board.slide((box["x"] + 9, box["y"] + 9), touch=True)
    board.release(touch=True)
    assert board.marked("held") == sorted(RUN.split()[:12])


def test_a_watched_board_takes_no_move_but_magnifies(new_page):
    page = new_page(**LANDSCAPE)
    position = with_long_column(table("9S", "TH"))
    board = Harness(page, position)
    page.evaluate("mount({interactive: false})")
    board.show(position)
    board.tap("t1", 1)
    board.tap("stock")
    board.tap("t4", 9)
    assert board.attempts() == []
    assert page.locator(".board-loupe-card:visible").count() == 23
    assert page.get_by_role("button").count() == 0
