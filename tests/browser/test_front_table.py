"""The front page of a visitor or a guest: the cards, and one line that leads on."""

import pytest
from playwright.sync_api import expect

from games.accounts.models import User
from tests.browser.axe import assert_accessible
from tests.browser.table_driver import TableDriver
from tests.support.chromium import PHONE
from tests.support.dailies import hold_challenge, post_result
from tests.support.races import post, stock_only

RED = """() => [...document.querySelectorAll("a, button")]
  .filter((each) => each.checkVisibility())
  .filter((each) => {
    const [red, green] = getComputedStyle(each).backgroundColor.match(/\\d+/g);
    return red > 120 && green < 60;
  })
  .map((each) => each.innerText.split("\\n")[0])"""


def visit(page, address):
    page.goto(address)
    table = TableDriver(page)
    table.board.wait_for_cards()
    return table


def sign_in_as_guest(site, page):
    player = site.player()
    player.sign_in(page)
    with site.database():
        User.objects.filter(pk=player.user.pk).update(kind="guest")
        return User.objects.get(pk=player.user.pk)


def test_a_visitors_phone_is_nearly_all_cards_with_the_daily_one_tap_away(site, new_page):
    page = new_page(**{**PHONE, "viewport": {"width": 390, "height": 844}})
    table = visit(page, site.url)
    assert page.evaluate(RED) == ["Today’s challenge"]
    assert table.tool("menu").bounding_box()["y"] >= 0.9 * 844
    assert table.board.root.bounding_box()["height"] >= 0.77 * 844
    assert_accessible(page)

    link = page.get_by_role("link", name="Today’s challenge")
    expect(link).to_be_in_viewport(ratio=0.99)
    link.tap()
    page.wait_for_url("**/daily")


def test_the_daily_gives_way_to_the_tables_own_main_button(site, page):
    table = visit(page, site.url)
    assert page.evaluate(RED) == ["Today’s challenge"]
    table.choose("Resign")
    table.answer("Resign")
    expect(table.result).to_be_visible()
    assert page.evaluate(RED) == ["New game"]


@pytest.mark.parametrize("size", [(1280, 720), (1440, 900), (1280, 1024), (820, 1180)])
def test_the_piles_lie_alike_on_the_front_page_and_at_play(site, new_page, size):
    page = new_page(viewport={"width": size[0], "height": size[1]})
    front, play = (
        visit(page, site.url + path).board.pile("f1").bounding_box() for path in ("/", "/play")
    )
    assert front == play


def test_a_guest_who_comes_back_finds_the_daily_and_their_streak(new_site, new_page):
    site, page = new_site(), new_page(**PHONE)
    guest = sign_in_as_guest(site, page)
    with site.database():
        post_result(hold_challenge(days_ago=1), guest, 1)
        today = hold_challenge(index=1)
    link = page.locator(".guest-next")

    visit(page, site.url)
    expect(link).to_have_text("Today’s challenge 1-day streak")
    expect(link).to_be_in_viewport(ratio=0.99)
    assert page.evaluate(RED) == ["Today’s challenge"]
    assert_accessible(page)

    with site.database():
        game = post_result(today, guest, 0, resign=False).game
    visit(page, site.url)
    expect(link).to_contain_text("Continue today’s challenge")
    link.tap()
    page.wait_for_url(site.url + game.get_absolute_url())
    table = TableDriver(page)
    table.expect_connection("online")
    table.tool("resign").tap()
    table.answer("Finish and post my score")
    expect(table.result).to_be_visible()

    visit(page, site.url)
    expect(link).to_have_text("Today’s result 2-day streak")
    assert page.evaluate(RED) == []


def test_a_guest_who_missed_a_day_is_led_to_make_it_up(new_site, new_page):
    site, page = new_site(), new_page(**PHONE)
    guest = sign_in_as_guest(site, page)
    with site.database():
        post_result(hold_challenge(days_ago=2), guest, 1)
        hold_challenge(days_ago=1, index=1, sealed=True)
        hold_challenge(index=2)
    visit(page, site.url)
    page.get_by_role("link", name="Today’s challenge Save your streak").tap()
    expect(page.get_by_role("button", name="Play yesterday’s deal")).to_be_visible()


def test_a_guest_finds_the_tournament_that_they_are_in(new_site, new_page):
    site, page = new_site(), new_page(**PHONE)
    stock_only(site)
    host = site.person()
    address = f"/tournaments/{post(host, '/tournaments', name='<Friday>', format='full')['id']}"
    post(host, f"{address}/join")
    page.goto(site.url + address)
    page.get_by_role("button", name="Join the tournament").tap()
    expect(page.locator("#advice")).not_to_be_empty()
    link = page.get_by_role("link", name="<Friday>")

    visit(page, site.url)
    expect(link).to_be_in_viewport(ratio=0.99)
    post(host, f"{address}/start-round")
    visit(page, site.url)
    assert page.evaluate(RED) == ["<Friday>"]
    assert_accessible(page)
    page.set_viewport_size({"width": 640, "height": 360})
    expect(link).to_be_in_viewport(ratio=0.9)
    link.tap()
    expect(page.locator(".lane")).to_have_count(2)
