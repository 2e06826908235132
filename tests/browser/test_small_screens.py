"""What several features add up to must still fit a phone, upright or on its side."""

import pytest
from playwright.sync_api import expect

from tests.browser.table_driver import TableDriver
from tests.support.chromium import PHONE, SIDEWAYS
from tests.support.deals import NUMBERED_WINS

OPENING_MOVES = NUMBERED_WINS["1"][:3]


def overflow(locator):
    return locator.evaluate(
        "(box) => [box.scrollWidth - box.clientWidth, box.scrollHeight - box.clientHeight]"
    )


@pytest.mark.parametrize("screen", [PHONE, SIDEWAYS], ids=["upright", "sideways"])
def test_the_header_the_menu_and_the_new_game_dialog_need_no_scrolling(site, new_page, screen):
    player = site.player(f"a_long_name_on_a_screen_of_{screen['viewport']['width']}")
    page = new_page(**screen)
    table = TableDriver(page).open(player, player.new_game(deal="1", moves=OPENING_MOVES))
    assert overflow(page.locator(".site-header nav")) == [0, 0]

    table.tool("menu").tap()
    expect(page.locator(".table-menu button").first).to_contain_text("Can I still win?")
    assert overflow(page.locator(".dialog-body")) == [0, 0]
    page.keyboard.press("Escape")

    table.tool("new").tap()
    assert overflow(page.locator(".dialog-body", has_text="By number")) == [0, 0]


def test_a_sideways_review_shows_its_verdict_board_and_controls_together(site, new_page):
    player, page = site.player(), new_page(**SIDEWAYS)
    player.sign_in(page)
    page.goto(f"{site.url}/games/{player.new_game(deal='1', moves=OPENING_MOVES)}/review")
    for part in ("#findings", ".board", ".replay-buttons"):
        expect(page.locator(part)).to_be_in_viewport(ratio=0.99)
