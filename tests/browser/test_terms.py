"""The page follows a game's terms, whatever its mode."""

import re

from playwright.sync_api import expect

from games.play.models import Game, UndoPolicy
from tests.browser.guest import OPENING, view_after
from tests.browser.table_driver import TableDriver


def test_a_practice_game_with_a_prefix_limited_undo_and_no_coach(site, page):
    player = site.player()
    game = player.new_game(deal="1")
    with site.database():
        Game.objects.filter(pk=game).update(
            prefix=" ".join(OPENING), undo_policy=UndoPolicy.SINCE_REVEAL, coach_allowed=False
        )
    table = TableDriver(page).open(player, game)
    table.board.wait_for_view(view_after(OPENING))
    expect(table.tool("undo")).to_have_attribute("aria-disabled", "true")
    expect(table.tool("hint")).to_have_count(0)
    page.keyboard.press("d")
    expect(table.dialog).to_contain_text("cannot undo a deal")
    table.answer("Deal")
    table.expect_saved(1)
    table.tool("resign").click()
    table.answer("Resign")
    expect(table.result).to_be_visible()

    for address in ("replay", "review"):
        page.goto(f"{site.url}/games/{game}/{address}")
        page.get_by_role("button", name="Go to the start").click()
        expect(page.get_by_role("slider", name="Position")).to_have_attribute(
            "aria-valuetext", re.compile("The game starts here")
        )
        page.get_by_role("button", name="Step forward").click()
        assert table.board.view()["stock"] == view_after([*OPENING, "deal"])["stock"]
