"""One phone and several names, in the pseudo-language, since no address alone shows these pages."""

from datetime import timedelta

import pytest
from django.utils import timezone
from playwright.sync_api import expect

from games.accounts.models import NAME_LENGTH
from games.play.models import Game
from tests.browser.axe import assert_accessible
from tests.browser.pseudo import NARROW, assert_translated_and_fits, pseudo, use_pseudo_language
from tests.browser.table_driver import TableDriver
from tests.support.accounts import PASSWORD, submit
from tests.support.races import post, stock_only

GUEST = "Otter".ljust(NAME_LENGTH, "W")


@pytest.fixture
def site(new_site):
    site = new_site()
    stock_only(site)
    submit(site.visitor(), "/accounts/signup/", username="Ann", password1=PASSWORD)
    return site


@pytest.fixture
def page(site, new_page):
    page = new_page(**NARROW)
    use_pseudo_language(page, site)
    return page


def press(within, english):
    within.get_by_role("button", name=pseudo(english), exact=True).last.click()


def check(page, english):
    expect(page.get_by_text(pseudo(english)).filter(visible=True).first).to_be_visible()
    assert_translated_and_fits(page, [GUEST, "Ann", "Friday", "Host"])
    assert_accessible(page)


def look_as_a_guest(page, *buttons):
    page.get_by_label(pseudo("Your nickname")).fill(GUEST)
    for button in buttons:
        press(page, button)
    TableDriver(page).board.wait_for_cards()


def sign_in_as_ann(site, page, onward):
    page.goto(f"{site.url}/accounts/login/?next={onward}")
    page.locator("[name=login]").fill("Ann")
    page.locator("[name=password]").fill(PASSWORD)
    press(page, "Sign in")
    check(page, "No, that is someone else")


def test_a_member_disowns_the_guest_who_saw_the_daily_and_plays_a_second_look(site, page):
    table = TableDriver(page)
    page.goto(f"{site.url}/daily")
    look_as_a_guest(page, "Start my attempt")
    sign_in_as_ann(site, page, "/daily")
    page.get_by_role("link", name=pseudo("No, that is someone else")).click()
    check(page, "You can play it here as a second look, which is not ranked.")

    press(page, "Play a second look")
    table.board.wait_for_cards()
    table.tool("resign").click()
    press(table.dialog, "Finish here")
    for address in ("/daily", "/"):
        check(page, "This was a second look, so it is not ranked.")
        page.goto(site.url + address)
    check(page, "This was a second look, so it is not ranked.")
    for address, words in (("/games", "Is that you?"), ("/daily/calendar", "No rank")):
        page.goto(site.url + address)
        check(page, words)
    assert site.visitor().get("/api/v1/daily/leaderboard").json()["entries"] == []


def test_a_member_brings_their_guest_along_and_goes_on_with_the_attempt(site, page):
    page.goto(f"{site.url}/daily")
    look_as_a_guest(page, "Start my attempt")
    sign_in_as_ann(site, page, "/daily")
    press(page, "Yes, bring them along")
    check(page, "Continue my attempt")
    with site.database():
        assert list(Game.objects.values_list("player__username", "second_look")) == [("Ann", False)]


def test_an_open_round_that_a_guest_saw_is_offered_as_a_second_look(site, page):
    host = site.player("Host")
    rules = {"format": "full", "pace": "open", "deadline": str(timezone.now() + timedelta(2))}
    event = post(host, "/tournaments", name="Friday", **rules)["id"]
    page.goto(f"{site.url}/tournaments/{event}")
    look_as_a_guest(page, "Join the tournament", "Start my clock")
    sign_in_as_ann(site, page, f"/tournaments/{event}")
    page.get_by_role("link", name=pseudo("No, that is someone else")).click()
    press(page, "Join the tournament")
    check(page, "You can play it here as a second look, which is not ranked.")
    press(page, "Play a second look")
    TableDriver(page).board.wait_for_cards()
    with site.database():
        assert Game.objects.get(player__username="Ann").second_look
