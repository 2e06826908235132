from playwright.sync_api import expect

from tests.browser.axe import assert_accessible
from tests.browser.pseudo import NARROW, assert_translated_and_fits, use_pseudo_language
from tests.support.computers import set_results
from tests.support.dailies import hold_challenge, post_result


def test_the_computers_results_are_folded_away_on_the_days_page(new_site, new_page):
    site, page = new_site(), new_page(**NARROW)
    ann = site.person("ann")
    with site.database():
        challenge = hold_challenge()
        post_result(challenge, ann.user, 20)
    ann.sign_in(page)
    page.goto(f"{site.url}/daily")
    expect(page.get_by_text("The computers’ results")).to_have_count(0)

    # As on a new site, they finish only after the player has.
    with site.database():
        set_results(challenge.deal, 3, 8, 15, 90, 104)
    page.reload()
    page.get_by_text("The computers’ results").click()
    expect(page.get_by_role("row", name="3 Beaten 15 500 10:00")).to_be_visible()
    expect(page.get_by_role("row", name="5 104 500 10:00")).to_be_visible()
    assert_accessible(page)
    use_pseudo_language(page, site)
    page.reload()
    page.locator("#computers summary").click()
    assert_translated_and_fits(page, names=["ann"])
