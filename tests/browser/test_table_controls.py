"""The toolbar, dialogs, announcements and layout of a practice table."""

import re

import pytest
from playwright.sync_api import expect

from games.engine import Move, Position, view_of
from tests.browser.axe import assert_accessible
from tests.browser.table_driver import TableDriver
from tests.support.chromium import PHONE

OPENING = Position.deal(1)
MOVED = OPENING.play(Move.parse("t5-t6"))


@pytest.fixture
def player(site):
    return site.player()


@pytest.fixture
def table(player, page):
    return TableDriver(page).open(player, player.new_game(deal="1"))


def test_undo_and_redo_reach_back_past_a_reload_and_are_announced(table, page):
    table.board.play("t5-t6")
    expect(table.spoken).to_contain_text(
        re.compile(r"from column 5 to column 6\..*Column 5 shows the \w+ of \w+\.")
    )
    table.board.play("deal")
    table.expect_saved(2)
    page.reload()
    table.expect_connection("online")
    table.tool("undo").click()
    table.expect_saved(2)
    page.keyboard.press("Control+z")
    table.board.wait_for_view(view_of(OPENING))
    expect(table.spoken).to_contain_text("Undid the move from column 5 to column 6.")
    page.keyboard.press("y")
    table.board.wait_for_view(view_of(MOVED))

    expect(table.tool("redo")).to_be_enabled()
    table.tool("undo").click()
    table.board.play("deal")
    expect(table.tool("redo")).to_be_disabled()


def test_a_refused_gesture_or_typed_move_gives_its_reason(table, page):
    table.board.play("t1-t10", by="drag")
    expect(table.toasts).to_contain_text("Only a King can fill an empty column.")
    page.keyboard.type("tfive six\n")
    expect(table.toasts).to_contain_text("is not a move")
    expect(page.get_by_label("Move", exact=True)).to_have_value("five six")
    assert_accessible(page)
    page.keyboard.type("5 6\n")
    table.board.wait_for_view(view_of(MOVED))


def test_a_new_game_by_number_then_restart_and_share(site, table, page):
    page.keyboard.press("n")
    page.get_by_label("Deal number").fill("12x5")
    table.answer("Deal")
    expect(table.dialog.get_by_role("alert")).to_contain_text("is not a deal number")
    assert_accessible(page)
    page.get_by_label("Deal number").fill(" #12,345 ")
    page.get_by_label("Classic").check()
    table.answer("Deal")
    expect(page.locator(".table-title")).to_have_text("Deal 12345 Classic")
    opening = view_of(Position.deal(12345, "classic-1"))
    table.board.wait_for_view(opening)

    table.board.play("deal")
    table.expect_saved(1)
    table.tool("restart").click()
    with page.expect_navigation():
        table.answer("Restart")
    table.board.wait_for_view(opening)

    page.context.grant_permissions(["clipboard-read", "clipboard-write"])
    table.choose("Share this deal")
    expect(table.toasts).to_have_text("Link copied.")
    link = page.evaluate("navigator.clipboard.readText()")
    assert link == f"{site.url}/deal/12345?rules=classic-1"


def test_the_clock_can_be_hidden_and_stops_at_the_end(player, page):
    page.clock.install()
    game = player.new_game(deal="1", moves=["deal"], seconds=600)
    table = TableDriver(page).open(player, game)
    expect(table.figure("time")).to_have_text(re.compile(r"10:\d\d"))
    table.tool("resign").click()
    table.answer("Resign")
    expect(table.result.get_by_role("heading")).to_have_text("Game over")
    stopped = table.figure("time").inner_text()
    page.clock.run_for(3000)
    assert table.figure("time").inner_text() == stopped
    assert_accessible(page, high_contrast=True)

    table.choose("Settings")
    page.get_by_label("Hide the clock").check()
    expect(table.figure("time")).to_be_hidden()


def test_the_menu_the_shortcut_sheet_and_my_games_are_accessible(table, page):
    assert_accessible(page)
    table.tool("menu").click()
    assert_accessible(page)
    table.answer("Keyboard shortcuts")
    expect(table.dialog).to_contain_text("Typed moves")
    assert_accessible(page)
    page.keyboard.press("d")
    page.keyboard.press("Escape")
    table.choose("My games")
    expect(page.locator(".games li")).to_contain_text("0 moves")
    assert_accessible(page)


def test_a_touch_menu_has_no_keyboard_items_unless_a_key_opened_it(site, new_page):
    page = new_page(**PHONE)
    page.goto(f"{site.url}/play")
    table = TableDriver(page)
    items = table.dialog.get_by_role("button", name=re.compile("Keyboard|Type a move|Deal a row"))
    table.tool("menu").tap()
    expect(table.dialog).to_contain_text("Settings")
    expect(items).to_have_count(0)
    page.reload()
    table.tool("menu").press("Enter")
    expect(items).to_have_count(3)


def test_a_deal_link_that_fails_says_why_and_can_be_tried_again(site, player, page):
    player.sign_in(page)
    page.route("**/api/v1/games", lambda route: route.abort(), times=1)
    page.goto(f"{site.url}/deal/1")
    expect(page.locator("#failure")).to_contain_text("The server cannot be reached")
    assert_accessible(page)
    page.get_by_role("button", name="Try again").click()
    page.wait_for_url(re.compile("/games/"))
    TableDriver(page).board.wait_for_view(view_of(OPENING))


def test_a_line_of_moves_is_played_until_the_player_steps_in(table, page):
    page.evaluate(
        """async () => {
          const { mountOnlineTable } = await import("/static/js/sync/online-table.js");
          const { playLine } = await import("/static/js/coach/consultation.js");
          window.playLine = (moves) => playLine(handle, moves);
          const game = JSON.parse(document.getElementById("game").textContent);
          window.handle = mountOnlineTable(document.getElementById("table"), game);
        }"""
    )
    table.expect_connection("online")
    assert page.evaluate("playLine(['t5-t6', 'deal', 'deal'])") is True
    table.expect_saved(3)
    interrupted = """() => {
      const line = playLine(["deal", "deal"]);
      handle.session.undo();
      return line;
    }"""
    assert page.evaluate(interrupted) is False
    table.expect_saved(4)
    expect(table.figure("rows")).to_have_text("5")


@pytest.mark.parametrize(("width", "height"), [(360, 640), (640, 360)])
def test_a_phone_shows_every_control_and_gives_the_board_the_rest(player, new_page, width, height):
    page = new_page(**{**PHONE, "viewport": {"width": width, "height": height}})
    table = TableDriver(page).open(player, player.new_game(deal="1"))
    board = table.board.root.bounding_box()
    assert board["width"] * board["height"] > 0.8 * width * height
    for control in table.root.locator(
        ".table-tool:visible, [data-figure=time], [data-figure=home]"
    ).all():
        expect(control).to_be_in_viewport(ratio=0.99)
    assert page.evaluate("document.documentElement.scrollWidth") == width
    assert_accessible(page)


def test_the_tools_never_cover_the_figures(site, page):
    page.goto(site.url)
    table = TableDriver(page)
    table.board.wait_for_cards()
    for width in (1600, 1280, 1230, 1100, 1000, 700):
        page.set_viewport_size({"width": width, "height": 800})
        rows, undo = table.figure("rows").bounding_box(), table.tool("undo").bounding_box()
        assert rows["x"] + rows["width"] <= undo["x"] or rows["y"] + rows["height"] <= undo["y"]
