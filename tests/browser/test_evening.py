"""A club's evening, over plain HTTP under a name on the room's own network.

docs/organising.md tells the same story.
"""

import csv
import io

from playwright.sync_api import expect

from games.engine import Move, view_of
from games.play.models import Deal, Game
from tests.browser.axe import assert_accessible
from tests.browser.table_driver import TableDriver
from tests.browser.tournament_driver import PROJECTOR, confirm, press, table_in, unreadable
from tests.support.chromium import LAN_NAME, PHONE
from tests.support.deals import sprint_line, stock_sprint
from tests.support.races import post, until_first_home
from tests.support.tournaments import line_to

REGULARS = [
    *("Amara", "Bjørn", "Chen Wei", "Dimitri", "Élodie", "Farid", "Greta"),
    *("Hiroshi", "Ingrid", "Mary O'Neill", "Kwame", "Lucía", "Maximilian-Alexander"),
]


class Guest(TableDriver):
    """Someone with a phone and no account."""

    def __init__(self, page, link, name):
        super().__init__(page)
        page.goto(link)
        page.get_by_label("Your nickname").fill(name)
        press(page, "Join the club and the tournament")
        expect(page.locator("#advice")).to_contain_text("You are in.")
        page.evaluate("window.neverReloaded = true")

    def play(self, position, moves):
        self.board.wait_for_view(view_of(position))
        for move in moves:
            self.board.play(move, by="touch")
            position = position.play(Move.parse(move))
            self.board.wait_for_view(view_of(position))
        self.expect_saved(len(moves))

    def finish(self):
        self.tool("resign").tap()
        self.answer("Finish here")


def play_best_first(players, tournament, deal, start):
    """Each gets at least as far as the next, and sooner. All pass the first card home."""
    for player in players:
        ahead = len(REGULARS) - REGULARS.index(player.name)
        game = player.get(f"/api/v1/tournaments/{tournament}").json()["my_game"]
        socket = player.game_socket(game)
        socket.play(*line_to(deal, start.cards_home + 14 + 3 * ahead))
        if socket.last["status"] == "playing":
            socket.act("resign")
        socket.close()


def test_an_evening_for_fifteen_with_a_restart(new_site, new_page):
    site = new_site()
    address = f"http://{LAN_NAME}:{site.port}"
    with site.database():
        Deal.objects.update(in_pool=False)
        deal, _ = stock_sprint(), stock_sprint()
    line = sprint_line(deal)
    host = site.person("Odile")
    club = post(host, "/clubs", name="Les Patients")

    # The organiser makes it, and puts it on the wall.
    desk = new_page()
    cookie = {"name": "rouge_noir_session", "value": host.session_key(), "url": address}
    desk.context.add_cookies([cookie])
    desk.goto(f"{address}/clubs/{club['id']}")
    assert desk.evaluate("isSecureContext") is False
    desk.get_by_role("link", name="Make a tournament").click()
    desk.get_by_label("Name", exact=True).fill("Soirée d’hiver")
    desk.get_by_label("Rounds", exact=True).fill("2")
    desk.get_by_text("More options").click()
    desk.get_by_label("Minutes for each game").fill("30")
    press(desk, "Make the tournament")
    link = desk.get_by_label("This tournament’s link").input_value()
    tournament = desk.url.rpartition("/")[2]
    assert link == f"{address}{club['invitation_url']}?next=/tournaments/{tournament}"
    with desk.context.expect_page() as opened:
        desk.get_by_role("link", name="Open the big screen").click()
    wall = opened.value
    wall.set_viewport_size(PROJECTOR)
    sockets = []
    wall.on("websocket", lambda socket: sockets.append(socket.url))
    expect(wall.get_by_alt_text("A QR code of the link")).to_be_visible()
    old_code = wall.get_by_alt_text("A QR code of the link").get_attribute("src")
    club = post(host, f"/clubs/{club['id']}/invitation")
    link = f"{address}{club['invitation_url']}?next=/tournaments/{tournament}"
    expect(wall.get_by_alt_text("A QR code of the link")).not_to_have_attribute("src", old_code)
    expect(wall.locator(".join-code")).to_contain_text(f"{LAN_NAME}:{site.port}/join")

    zoe, leo = (Guest(new_page(**PHONE), link, name) for name in ("Zoé", "Léo"))
    regulars = [site.person(name) for name in REGULARS]
    for player in regulars:
        post(player, club["invitation_url"].replace("/clubs/join", "/club-invitations"))
        post(player, f"/tournaments/{tournament}/join")
    expect(wall.locator(".screen-names li")).to_have_count(15)
    assert unreadable(wall) == []
    assert_accessible(desk)

    # Round 1 ends by itself, when the last player finishes.
    confirm(desk, "Start round 1")
    expect(zoe.root).to_have_attribute("data-status", "playing")
    with site.database():
        start = Game.objects.get(player__username="Zoé").starting_position()
    zoe.play(start, until_first_home(line))
    leo.play(start, line[:1])
    play_best_first(regulars, tournament, deal, start)
    expect(wall.locator("#count")).to_have_text("13 of 15 have finished")
    expect(wall.locator(".lane")).to_have_count(15)
    assert unreadable(wall) == []
    expect(zoe.page.locator(".lane-name")).to_contain_text(["Amara", "Zoé"])
    assert zoe.page.locator(".rivals").bounding_box()["height"] <= 36
    zoe.finish()
    expect(zoe.result).to_contain_text("14th of 15 so far")
    leo.finish()
    expect(wall.locator("#news")).to_have_text("Amara won round 1.")
    expect(leo.page.locator("#advice")).to_contain_text("You came 15th in round 1, for 1 point.")
    expect(zoe.page.locator("#advice")).to_contain_text("Overall you are 14th, with 2 points.")
    assert unreadable(wall) == []
    press(zoe.page, "Compare with the winner")
    expect(zoe.page.locator(".race-boards figcaption b")).to_have_text(["Zoé", "Amara"])
    assert_accessible(zoe.page)

    # In round 2 the server restarts, and Amara has gone home.
    confirm(desk, "Start round 2")
    leo.play(start, line[:1])
    play_best_first(regulars[1:7], tournament, deal, start)
    site.kill()
    expect(wall.locator("#offline")).to_be_visible()
    site.start()
    expect(wall.locator("#offline")).to_be_hidden()
    zoe.expect_connection("online")
    expect(zoe.page.locator("body[data-race-offline]")).to_have_count(0)
    # A slow restart is an outage, which ends with a countdown.
    expect(zoe.page.locator(".race-countdown")).to_have_count(0)
    zoe.play(start, line[:1])
    leo.page.reload()
    leo.expect_saved(1)
    play_best_first(regulars[7:], tournament, deal, start)
    expect(desk.locator("#count")).to_have_text("12 of 15 have finished")
    confirm(desk, "End round 2")

    first = dict(zip([*REGULARS, "Zoé", "Léo"], range(15, 0, -1), strict=True))
    second = {**first, "Amara": 0, "Zoé": 1.5, "Léo": 1.5}
    totals = sorted(((name, first[name] + second[name]) for name in first), key=lambda row: -row[1])
    expected = [[name, f"{points:g}"] for name, points in totals]
    expect(wall.locator(".steps b")).to_have_text(["Bjørn", "Chen Wei", "Dimitri"])
    expect(zoe.page.locator("#advice")).to_contain_text("You finished 14th, with 3.5 points.")
    assert unreadable(wall) == []
    assert zoe.page.evaluate("window.neverReloaded")
    assert sockets
    assert all("/standings/" in url for url in sockets)
    assert table_in(desk.locator(".sheet")) == expected

    with desk.expect_download() as download:
        desk.get_by_role("link", name="Download as CSV").click()
    _, *rows = csv.reader(io.StringIO(download.value.path().read_text("utf-8-sig")))
    assert [row[1] for row in rows] == [name for name, _ in expected]
    desk.get_by_role("link", name="Les Patients").click()
    desk.get_by_role("link", name="Full table and seasons").click()
    assert table_in(desk.locator("#season-table")) == expected
    assert site.run("audit").returncode == 0
    assert "Traceback" not in site.log
