"""The keyboard and screen readers."""

from playwright.sync_api import expect

from tests.browser.axe import assert_accessible
from tests.browser.board_harness import Harness, table
from tests.support.chromium import PHONE


def press(page, *keys):
    for key in keys:
        page.keyboard.press(key)


def test_piles_are_named_and_a_column_is_read_card_by_card(page):
    board = Harness(page, table("3|KD 9S 8H", "TH", "9C", ""))
    for name in (
        "Column 1: 8 of hearts, on 9 of spades, King of diamonds, 3 face down",
        "Column 4: empty",
        "Foundation 1: empty, needs the Ace of clubs",
        "Sequence foundations: 0 of 4 filled",
        "Stock: 7 rows left",
    ):
        expect(page.get_by_role("button", name=name, exact=True)).to_have_count(1)
    voice = page.locator(".board-voice[aria-live]")
    press(page, "Tab")
    expect(board.pile("t1")).to_be_focused()
    expect(page.locator(".board-cursor")).to_be_visible()
    press(page, "ArrowUp")
    expect(voice).to_have_text("9 of spades, card 2 of 3")
    press(page, "Space")
    expect(voice).to_have_text(
        "9 of spades and 1 more card selected. Can go to column 2, column 3 with 1 card."
    )
    press(page, "Escape")
    expect(voice).to_have_text("Selection cleared.")
    press(page, "Enter", "ArrowRight", "Enter", "c")
    assert board.attempts() == [["t1", 2, "t2", "t1-t2"]]
    expect(voice).to_have_text("Column 2: 8 of hearts, on 9 of spades, 10 of hearts")
    press(page, "Tab")
    assert not board.root.evaluate("(board) => board.contains(document.activeElement)")


def test_letters_send_cards_but_warn_of_a_final_move(page):
    board = Harness(page, table("AC", "9S", "TH", "1|AS"), ranked=True)
    press(page, "Tab", "Control+f", "s")
    assert board.attempts() == []
    press(page, "f", "ArrowRight", "m", "ArrowRight", "ArrowRight", "f")
    assert [attempt[3] for attempt in board.attempts()] == ["t1-f1", "t2-t3"]
    expect(page.locator(".board-voice[aria-live]")).to_contain_text(
        "foundation 2 (cannot be undone)"
    )
    press(page, "f")
    assert board.attempts() == [["t4", 1, "f2", "t4-f2"]]


def test_a_screen_readers_clicks_play_a_move(page):
    board = Harness(page, table("9S 8H", "TH"))
    for pile in ("t1", "t2", "stock"):
        board.pile(pile).evaluate("(pile) => pile.click()")
    assert [attempt[3] for attempt in board.attempts()] == ["t1-t2", "deal"]


def test_axe_finds_nothing_on_a_played_or_a_watched_board(new_page):
    page = new_page(**PHONE)
    position = table("2|9S", "TH")
    board = Harness(page, position, ranked=True)
    board.tap("t1", 1)
    assert_accessible(page, high_contrast=True)
    page.evaluate("mount({interactive: false})")
    board.show(position)
    assert_accessible(page)
