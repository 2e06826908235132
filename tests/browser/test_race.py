"""One race from the lobby to its rematch, with three players and a spectator."""

import re

from playwright.sync_api import expect

from games.engine import Move, view_of
from games.play.models import Deal
from games.races.models import Race
from tests.browser.axe import assert_accessible
from tests.browser.board_driver import BoardDriver
from tests.support.chromium import PHONE
from tests.support.races import post, stock_only, until_first_home


def press(page, name):
    page.get_by_role("button", name=name, exact=True).last.click()


def play(page, moves, by):
    board = BoardDriver(page)
    for move in moves:
        stock = board.view()["stock"]
        board.play(move, by=by)
        if move == "deal":
            if stock == 67:  # only the first row is asked about
                press(page, "Deal")
            expect(board.pile("stock")).not_to_have_attribute("data-cards", str(stock))
        expect(page.locator(".table")).to_have_attribute("data-pending", "0")


def finish(page):
    page.locator("[data-action=resign]").click()
    page.get_by_role("dialog").get_by_role("button", name="Finish here").click()


def row(page, name):
    return page.locator(f'[data-player="{name}"]').last


def test_three_race_while_a_fourth_watches_across_a_reload_and_a_restart(new_site, new_page):
    site = new_site()
    line = stock_only(site)
    opening = until_first_home(line)
    with site.database():
        position = Deal.objects.first().opening_position()
    for move in opening:
        position = position.play(Move.parse(move))
    ada, ben, cy, watcher = new_page(), new_page(**PHONE), new_page(), new_page()
    program = site.player("ada")
    program.sign_in(ada)
    site.player("cy").sign_in(cy)

    cy.goto(f"{site.url}/races")
    ada.goto(f"{site.url}/races")
    expect(cy.get_by_role("heading", name="Open rooms")).to_have_count(0)
    ada.get_by_label("Friends").check()
    ada.get_by_label("Full game").check()
    ada.get_by_text("More options").click()
    ada.get_by_label("Seats").select_option("3")
    ada.get_by_label("List it here").check()
    press(ada, "Open a room")
    link = ada.get_by_label("This room’s link").input_value()
    expect(cy.get_by_role("link", name="Enter · ada’s race")).to_be_visible()
    assert_accessible(cy)
    cy.get_by_role("link", name="Enter · ada’s race").click()
    cy.get_by_role("button", name="Take a seat").press("Enter")
    expect(cy.get_by_role("button", name="I’m ready")).to_be_focused()
    cy.keyboard.press("Enter")

    ben.goto(link)
    ben.get_by_label("Your nickname").fill("ben")
    press(ben, "Take a seat")
    press(ben, "I’m ready")
    watcher.goto(link)
    expect(ada.get_by_text("Everyone is ready.")).to_be_visible()
    expect(watcher.get_by_text("Every seat is taken.")).to_be_visible()
    assert_accessible(ada)

    press(ada, "Start the race")
    expect(ada.locator(".race-countdown")).to_be_visible()
    BoardDriver(ben).wait_for_cards()
    assert BoardDriver(ben).root.bounding_box()["height"] > 0.7 * 640
    play(ben, opening, by="touch")
    expect(row(watcher, "ben").locator(".lane-home")).to_have_text("1 home")
    expect(row(cy, "ben")).to_contain_text(f"1 home{position.face_down} face down")
    ben.reload()
    BoardDriver(ben).wait_for_view(view_of(position))
    assert_accessible(ben)
    assert_accessible(watcher)

    site.kill()
    expect(watcher.get_by_text("The connection is lost")).to_be_visible()
    site.start()
    expect(ada.locator(".table")).to_have_attribute("data-connection", "online")
    # A slow restart counts as an outage, after which a countdown covers the cards.
    expect(ada.locator("[data-race-offline], .race-countdown")).to_have_count(0)
    play(ada, opening, by="click")
    expect(row(watcher, "ada").locator(".lane-home")).to_have_text("1 home")
    expect(watcher.locator(".lane")).to_contain_text(["ben", "ada", "cy"])
    expect(watcher.get_by_role("img", name="Connected", exact=True)).to_have_count(3)

    race = link.rsplit("/", 1)[1]
    other_device = program.game_socket(post(program, f"/races/{race}/join")["game"])
    BoardDriver(ada).wait_for_view(other_device.play(*line[len(opening) : -1])["view"])
    play(ada, line[-1:], by="drag")
    expect(ada.locator(".table-end")).to_contain_text("Still racing: ben and cy.")
    finish(cy)
    expect(row(watcher, "cy")).to_contain_text("Stopped")
    expect(watcher.locator("[data-card]")).to_have_count(0)
    finish(ben)

    expect(ben.locator(".table-end")).to_contain_text("ada won the race.")
    expect(ben.locator(".table-end h2")).to_have_text("2nd of 3")
    expect(ada.locator(".table-end h2")).to_have_text("You won the race!")
    assert_accessible(ben)
    expect(watcher.locator("td.race-home")).to_have_text(["104", "1", "0"])
    expect(watcher.locator(".chart-canvas .chart-series")).to_have_count(3)
    press(watcher, "Go to the end")
    expect(watcher.locator("figcaption")).to_contain_text(["104 home", "1 home", "0 home"])
    BoardDriver(watcher, "figure:nth-child(2) .board").wait_for_view(view_of(position))
    assert_accessible(watcher)

    press(ben, "Rematch")
    expect(ben.get_by_role("heading", level=1)).to_have_text("Rematch")
    expect(ben.get_by_text("once it is accepted by ada and cy.")).to_be_visible()
    press(cy, "Results and replays")
    expect(cy.get_by_text("ben wants a rematch.")).to_be_visible()
    press(cy, "Rematch")
    press(ada, "Rematch")
    for page in (ada, ben, cy):
        expect(page.locator(".table")).to_have_attribute(
            "data-status", re.compile("waiting|playing")
        )
    with site.database():
        assert Race.objects.get(follows=race).seats.count() == 3
