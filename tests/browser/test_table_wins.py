"""Whole games, won through the real page against the real server."""

import re

from playwright.sync_api import expect

from games.engine import Move, Position, view_of
from tests.browser.table_driver import TableDriver, stop_time, summary
from tests.support.accounts import PASSWORD
from tests.support.chromium import PHONE
from tests.support.deals import NUMBERED_WINS

DEAL = "2"
LINE = NUMBERED_WINS[DEAL]


def view_after(moves):
    position = Position.deal(DEAL)
    for move in moves:
        position = position.play(Move.parse(move))
    return view_of(position)


def type_move(table, move):
    table.board.wait_for_cards()
    table.page.keyboard.insert_text(move.replace("t", "").replace("-", " "))
    table.page.keyboard.press("Enter")


def test_a_newcomer_wins_across_a_reload_and_a_server_restart(new_site, page):
    site, table = new_site(), TableDriver(page)

    def play(start, stop):
        for index in range(start, stop):
            table.board.play(LINE[index], by="drag" if index % 2 else "click")

    page.goto(f"{site.url}/accounts/signup/?next=/deal/{DEAL}")
    page.get_by_label("Name").fill("Odile")
    page.get_by_label("Password", exact=True).fill(PASSWORD)
    page.get_by_role("button", name="Sign up").click()
    page.wait_for_url(re.compile("/games/"))

    play(0, 40)
    table.expect_saved(40)
    page.reload()
    table.board.wait_for_view(view_after(LINE[:40]))

    # A row is dealt while the server is down.
    deal = LINE.index("deal", 60)
    play(40, deal)
    table.expect_saved(deal)
    site.kill()
    table.expect_connection("offline")
    play(deal, deal + 1)
    expect(table.root).to_have_attribute("data-pending", "1")
    expect(table.strip).to_contain_text("The connection is lost")
    site.start()
    table.expect_saved(deal + 1)
    expect(table.strip).not_to_contain_text("The connection is lost")

    page.keyboard.press("t")
    for move in LINE[deal + 1 : -20]:
        type_move(table, move)
    page.keyboard.press("Escape")
    play(len(LINE) - 20, len(LINE))
    table.expect_won()
    page.goto(f"{site.url}/games")
    expect(page.locator(".games li")).to_contain_text(re.compile(f"Won.*{len(LINE)} moves", re.S))


def test_a_win_by_touch_on_a_small_phone(site, new_page):
    player, page = site.player(), new_page(**PHONE)
    game = player.new_game(deal=DEAL)
    table = TableDriver(page).open(player, game)
    for index, move in enumerate(LINE):
        table.board.play(move, by="touch" if index % 3 else "touch-drag")
    table.expect_won()
    assert summary(player, game)["status"] == "won"


def test_a_win_by_keyboard_alone(site, page):
    player = site.player()
    game = player.new_game(deal=DEAL)
    table = TableDriver(page).open(player, game)
    page.keyboard.press("b")
    for move in LINE[:100]:
        assert page.evaluate("document.activeElement.closest('.board') !== null")
        table.board.play(move, by="keyboard")
    page.keyboard.press("t")
    for move in LINE[100:]:
        type_move(table, move)
    expect(table.result.get_by_role("heading", name="You won!")).to_be_focused()
    assert summary(player, game)["status"] == "won"


def test_a_finish_is_stored_before_it_has_been_drawn(site, new_page):
    player, page = site.player(), new_page(reduced_motion="no-preference")
    game = player.new_game(deal=DEAL, moves=LINE[:-12])
    stop_time(page)
    table = TableDriver(page).open(player, game)
    page.clock.run_for(1000)
    table.strip.get_by_role("button", name="Finish the game").click()
    expect(table.root).to_have_attribute("data-status", "won")
    assert any(column["up"] for column in table.board.view()["columns"])
    assert summary(player, game)["status"] == "won"
    page.clock.resume()
    table.expect_won()
