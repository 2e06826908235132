"""What a player reads when the page or the server fails."""

import re

from playwright.sync_api import expect

from tests.browser.guest import OPENING, begin_game, view_after
from tests.browser.table_driver import TableDriver
from tests.support.programs import ROOT

OUTDATED = "The site may have been updated."


def test_a_tab_left_open_over_an_upgrade_offers_a_reload(page, site):
    board, table = begin_game(page, site), TableDriver(page)
    table.tool("new").click()
    expect(table.dialog).to_be_visible()
    page.route("**/static/**", lambda route: route.fulfill(status=404))
    page.get_by_label("Winnable, medium").check()
    table.answer("Deal")
    expect(table.dialog.get_by_role("alert")).to_contain_text(f"{OUTDATED} Reload")
    page.keyboard.press("Escape")

    for button in page.locator("[data-action=hint], #open-settings, [data-guest=statistics]").all():
        table.toasts.evaluate("(toasts) => toasts.replaceChildren()")
        button.click()
        expect(table.toasts).to_contain_text(OUTDATED)

    page.unroute("**/static/**")
    with page.expect_navigation():
        table.toasts.get_by_role("button", name="Reload").click()
    board.wait_for_view(view_after(OPENING))


def test_a_request_after_a_sign_out_offers_to_sign_in(page, site):
    player = site.player()
    table = TableDriver(page).open(player, player.new_game())
    page.context.clear_cookies()
    table.tool("restart").click()
    expect(table.toasts).to_have_text("You have been signed out. Sign in, and try again.Sign in")
    table.toasts.get_by_role("link", name="Sign in").click()
    expect(page).to_have_url(re.compile(r"/accounts/login/\?next=%2Fgames%2F"))


def test_only_one_module_reads_the_message_of_a_caught_error():
    reading = re.compile(r"\b(?:error|failure)\)?\??\.message\b|String\((?:error|failure)\)")
    scripts = (ROOT / "frontend/static/js").rglob("*.js")
    readers = {path.name for path in scripts if reading.search(path.read_text(encoding="utf-8"))}
    # The rules' own `whyNot` catches only the rules' own errors.
    assert readers == {"failures.js", "scene.js"}
