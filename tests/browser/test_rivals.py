"""The lanes beside a race or a round."""

import re

from playwright.sync_api import expect

from tests.browser.table_driver import TableDriver
from tests.support.races import post, running, stock_only


def test_a_round_gives_no_place_until_a_rival_has_one(site, page):
    stock_only(site)
    me, rival = site.person(), site.person()
    address = f"/tournaments/{post(me, '/tournaments', name='Friday', format='full')['id']}"
    for player in (me, rival):
        post(player, f"{address}/join")
    post(me, f"{address}/start-round")
    me.sign_in(page)
    page.goto(site.url + address)
    TableDriver(page).board.wait_for_cards()

    def deal(player):
        player.game_socket(player.get(f"/api/v1{address}").json()["my_game"]).play("deal")

    deal(me)
    place = page.locator("[data-figure=place]")
    expect(page.locator(".lane")).to_have_count(2)
    expect(place).to_have_text(re.compile("Even|Ahead|Behind"))
    deal(rival)
    expect(place).to_contain_text("of 2")


def test_a_programs_badge_cuts_no_name_short(site, new_page):
    page = new_page(locale="de", viewport={"width": 1280, "height": 800})
    me = site.person()
    race, _, _ = running(me, site.player("Maximiliane"))
    me.sign_in(page)
    page.goto(f"{site.url}/races/{race}")
    lane = page.locator(".lane:not(.mine)")
    expect(lane.get_by_text("Programm")).to_be_in_viewport(ratio=1)
    name = lane.get_by_text("Maximiliane")
    assert name.evaluate("name => name.scrollWidth <= name.clientWidth")
