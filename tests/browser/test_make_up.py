from datetime import timedelta

import pytest
from playwright.sync_api import expect

from games.daily.days import start_of, today
from tests.browser.axe import assert_accessible
from tests.browser.table_driver import TableDriver
from tests.support.chromium import PHONE
from tests.support.clock import clock_set_to
from tests.support.dailies import hold_challenge, post_result

KEPT = "Your streak is 2 days."


def site_with_a_missed_day(new_site, directory, hour):
    site = new_site(**clock_set_to(start_of(today()) + timedelta(hours=hour), directory))
    player = site.player()
    with site.database():
        post_result(hold_challenge(2), player.user, 1)
        hold_challenge(1, sealed=hour >= 2)
        hold_challenge()
    return site, player


@pytest.mark.parametrize("hour", [1, 23], ids=["before sealing", "after sealing"])
def test_a_make_up_ends_on_the_kept_streak_and_leads_to_today(new_site, new_page, tmp_path, hour):
    site, player = site_with_a_missed_day(new_site, tmp_path, hour)
    page = new_page(**PHONE)
    player.sign_in(page)
    page.goto(f"{site.url}/daily/calendar")
    expect(page.get_by_text("Make up yesterday to keep your 1-day streak.")).to_be_visible()
    page.get_by_role("button", name="Play yesterday’s deal").click()
    table = TableDriver(page)
    table.expect_connection("online")
    expect(page.locator(".table-strip")).to_contain_text(KEPT)
    expect(table.tool("hint")).to_have_count(int(hour >= 2))
    table.tool("resign").click()
    table.answer("Finish here")
    expect(page.locator(".table-end")).to_contain_text(KEPT)
    expect(page.locator(".table-strip")).not_to_contain_text(KEPT)
    assert_accessible(page)
    page.get_by_role("link", name="Go to today’s challenge").click()
    expect(page).to_have_url(f"{site.url}/daily")
    expect(page.get_by_text("Make up yesterday")).to_have_count(0)
