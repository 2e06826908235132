"""The table and its server, when the line between them is slow, shared, dead or closed."""

import re

import pytest
from playwright.sync_api import expect

from games.engine import Move, Position, view_of
from tests.browser.table_driver import TableDriver, Wire, summary

OPENING = Position.deal(1)
MOVED = OPENING.play(Move.parse("t5-t6"))


@pytest.fixture
def player(site):
    return site.player()


@pytest.fixture
def game(player):
    return player.new_game(deal="1")


def test_two_tabs_stay_in_step_and_one_wins_a_clash(player, game, page):
    wire = Wire(page)
    first = TableDriver(page).open(player, game)
    second = TableDriver(page.context.new_page()).open(player, game)
    first.board.play("t5-t6", by="drag")
    second.board.wait_for_view(view_of(MOVED))
    second.tool("undo").click()
    first.board.wait_for_view(view_of(OPENING))

    wire.hold()
    first.board.play("deal")
    second.board.play("t5-t6", by="drag")
    expect(first.strip).to_contain_text("moved on in another tab")
    wire.release()
    first.board.wait_for_view(view_of(MOVED))
    first.board.play("deal")
    second.board.wait_for_view(view_of(MOVED.play(Move.parse("deal"))))
    assert summary(player, game)["moves"] == 3


def test_moves_show_at_once_and_a_refusal_rolls_them_back(player, game, page):
    wire = Wire(page)
    table = TableDriver(page).open(player, game)
    wire.hold()
    table.board.play("t5-t6", by="drag")
    page.keyboard.press("d")
    expect(table.root).to_have_attribute("data-pending", "2")
    assert table.board.view()["columns"][4] == {"down": 2, "up": ["??", "??"]}

    wire.release(lambda message: {**message, "move": "t1-t10"})
    expect(table.toasts).to_have_text("Only a King can fill an empty column.")
    table.board.wait_for_view(view_of(OPENING))
    table.expect_saved(0)


def test_the_heartbeat_finds_a_dead_link_and_the_board_catches_up(player, game, page):
    wire = Wire(page)
    table = TableDriver(page).open(player, game)
    wire.cut()
    player.game_socket(game).play("t5-t6")
    page.clock.fast_forward(10_000)
    page.clock.fast_forward(5_000)
    expect(table.root.get_by_text("Offline")).to_be_visible()
    page.clock.resume()
    table.expect_connection("online")
    table.board.wait_for_view(view_of(MOVED))


def test_a_row_dealt_over_a_dead_link_says_that_it_waits_for_the_connection(player, game, page):
    wire = Wire(page)
    table = TableDriver(page).open(player, game)
    wire.cut()
    page.keyboard.press("d")
    expect(table.root).to_have_attribute("data-pending", "1")
    page.clock.run_for(2000)
    expect(table.strip).to_contain_text("The connection is slow, or lost. The new cards will turn")
    page.keyboard.type("t1 2\n")
    expect(table.toasts).to_contain_text("it is waiting for the connection")
    page.clock.fast_forward(3000)
    expect(table.strip).to_contain_text("we are trying again. The new cards will turn over")

    page.clock.resume()
    table.board.wait_for_view(view_of(OPENING.play(Move.parse("deal"))))
    expect(table.strip).to_be_empty()


def test_unsent_moves_outlive_a_reload_and_a_sign_in_and_hold_up_an_export(player, game, page):
    wire = Wire(page)
    table = TableDriver(page).open(player, game)
    wire.hold()
    table.board.play("t5-t6", by="drag")
    page.keyboard.press("d")
    expect(table.root).to_have_attribute("data-pending", "2")
    cookies = page.context.cookies()
    page.reload()
    expect(table.figure("moves")).to_have_text("2")

    page.context.clear_cookies()
    page.clock.fast_forward(5_000)
    table.expect_connection("offline")
    table.choose("Export a record")
    expect(table.toasts).to_contain_text("would miss 2 unsent moves")
    page.clock.resume()
    expect(table.strip).to_contain_text("signed out. Sign in to carry on with this game. This")
    assert summary(player, game)["moves"] == 0

    wire.held = None
    page.context.add_cookies(cookies)
    page.goto(f"{player.site.url}/account")
    expect(page.get_by_text("Deal 1 has 2 moves waiting in this browser")).to_be_visible()
    page.get_by_role("link", name="Open the game").click()
    table.choose("Export a record")
    expect(page.get_by_role("textbox", name="Record")).to_have_value(re.compile("t5-t6 deal"))
    assert "unsent" not in page.evaluate("Object.keys(localStorage).join()")


def test_only_its_player_hears_that_a_game_ended_with_a_move_unsent(site, player, game, page):
    wire = Wire(page)
    table = TableDriver(page).open(player, game)
    wire.hold()
    table.board.play("deal")
    expect(table.root).to_have_attribute("data-pending", "1")
    site.player().sign_in(page)
    with page.expect_response("**/api/v1/games?*"):
        page.goto(f"{site.url}/games")
    player.game_socket(game).act("resign")
    expect(page.get_by_text("Deal 1")).to_have_count(0)

    player.sign_in(page)
    page.reload()

    expect(page.get_by_text("Deal 1 ended before the server had confirmed 1 move")).to_be_visible()
    assert "unsent" not in page.evaluate("Object.keys(localStorage).join()")


def test_leaving_asks_first_only_while_a_move_would_be_lost(player, game, page):
    page.add_init_script("Storage.prototype.setItem = () => { throw new Error('Blocked'); }")
    wire = Wire(page)
    table = TableDriver(page).open(player, game)
    wire.hold()
    table.board.play("t5-t6", by="drag")
    page.once("dialog", lambda dialog: dialog.dismiss())
    with page.expect_event("dialog", lambda dialog: dialog.type == "beforeunload"):
        page.close(run_before_unload=True)
    wire.release()
    table.expect_saved(1)
    with page.expect_event("close"):
        page.on("dialog", lambda dialog: dialog.dismiss())
        page.close(run_before_unload=True)


def test_signing_out_elsewhere_stops_the_table_and_says_why(site, player, game, page):
    table = TableDriver(page).open(player, game)
    other = page.context.new_page()
    other.goto(f"{site.url}/accounts/logout/")
    other.get_by_role("main").get_by_role("button", name="Sign out").click()
    expect(table.strip).to_contain_text("You have been signed out")
    expect(table.strip.get_by_role("link", name="Sign in")).to_have_attribute(
        "href", f"/accounts/login/?next=%2Fgames%2F{game}"
    )
    table.board.play("deal")
    expect(table.toasts).to_contain_text("no longer connected")
    table.board.wait_for_view(view_of(OPENING))
