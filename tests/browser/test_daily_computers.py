from playwright.sync_api import expect

from tests.browser.axe import assert_accessible
from tests.browser.pseudo import NARROW, assert_translated_and_fits, use_pseudo_language
from tests.browser.table_driver import TableDriver
from tests.support.computers import set_results
from tests.support.dailies import hold_challenge, post_result

TOLD = "You beat levels 1 to 3."


def test_the_first_player_of_a_day_is_measured_against_the_computers(new_site, new_page):
    site, page = new_site(), new_page(**NARROW)
    ann = site.person("ann")
    with site.database():
        challenge = hold_challenge()
        post_result(challenge, ann.user, 20, resign=False)
    ann.sign_in(page)
    page.goto(f"{site.url}/daily/{challenge.day}/play")
    TableDriver(page).expect_connection("online")
    ann.game_socket(ann.post("/api/v1/daily/attempt").json()["id"]).act("resign")
    expect(page.get_by_text("You are 1st of 1")).to_be_visible()

    # As on a new site, they finish only after the player has.
    with site.database():
        set_results(challenge.deal, 3, 8, 15, 90, 104)
    expect(page.get_by_text(TOLD)).to_be_in_viewport()
    page.get_by_text("The computers’ results").click()
    expect(page.get_by_role("row", name="3 Beaten 15 500 10:00")).to_be_visible()
    assert_accessible(page)

    page.get_by_role("link", name="See the standings").click()
    expect(page.get_by_text(TOLD)).to_be_visible()
    expect(page.get_by_role("row", name="5 104 500 10:00")).to_be_visible()
    assert_accessible(page)
    page.goto(f"{site.url}/players/ann")
    page.goto(f"{site.url}/daily")
    use_pseudo_language(page, site)
    page.reload()
    expect(page.locator("#computers tbody tr")).to_have_count(5)
    assert_translated_and_fits(page, names=["ann"])
