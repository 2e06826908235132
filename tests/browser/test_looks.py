"""Forced dark mode, and the looks that a player can choose."""

import pytest
from playwright.sync_api import expect

from tests.browser.board_driver import BoardDriver
from tests.browser.pseudo import large_text, overflows
from tests.browser.test_settings import open_settings
from tests.support.chromium import PHONE

HIDE_CLOCK = '{"hideClock": true, "theme": "%s"}'


def force_dark(page):
    page.context.new_cdp_session(page).send("Emulation.setAutoDarkModeOverride", {"enabled": True})


@pytest.mark.parametrize("theme", ["light", "dark"])
def test_forced_dark_mode_repaints_nothing(site, new_page, theme):
    page = new_page(**PHONE, color_scheme="dark")
    page.add_init_script(f"localStorage.setItem('rouge-noir.settings', '{HIDE_CLOCK % theme}')")
    page.goto(f"{site.url}/guide/lesson")
    BoardDriver(page).wait_for_cards()
    page.wait_for_load_state("networkidle")
    before = page.screenshot()

    force_dark(page)
    assert page.screenshot() == before
    # Without the site's refusal, it would.
    page.evaluate("""() => {
      for (const each of document.querySelectorAll("html, .felt")) each.style.colorScheme = "light";
    }""")
    assert page.screenshot() != before


def test_each_deck_felt_and_back_changes_the_table_at_once(site, new_page):
    page = new_page(**PHONE)
    page.goto(f"{site.url}/deal/1")
    board = BoardDriver(page)
    board.wait_for_cards()
    choices = ["Large print", "Blue", "Wine", "Slate", "Lattice", "Sunburst", "Plain"]
    looks = set()

    dialog = open_settings(page)
    for choice in ["Green", *choices]:
        dialog.get_by_role("radio", name=choice).check()
        looks.add(
            board.root.evaluate("""(board) => board.querySelector(".card-face").innerHTML +
              [board, board.querySelector(".playing-card")].map(
                (each) => getComputedStyle(each).backgroundImage)""")
        )

    assert len(looks) == 1 + len(choices)
    with large_text(page):
        expect(dialog.get_by_role("button", name="Close")).to_be_in_viewport(ratio=1)
        assert overflows(page) == []
