import json

from django.db import transaction
from playwright.sync_api import expect

from tests.browser.axe import assert_accessible
from tests.browser.pseudo import NARROW, assert_translated_and_fits, use_pseudo_language
from tests.support.computers import set_results
from tests.support.dailies import hold_challenge, post_result
from tests.support.play import seal


def test_the_end_panel_follows_my_place_and_past_days_stay_in_reach(new_site, new_page):
    site, page = new_site(), new_page(**NARROW)
    ann, bob = site.person("ann"), site.person("bob")
    with site.database(), transaction.atomic():  # or the server would close the past games
        for days_ago in range(6, 0, -1):
            yesterday = hold_challenge(days_ago, 1)
            reviewed = post_result(yesterday, ann.user, 5 if days_ago == 1 else 0).game_id
            seal(yesterday.deal)
        challenge = hold_challenge()
        set_results(challenge.deal, 3, 8, 15, 90, 104)
        post_result(challenge, ann.user, 20)
    ann.sign_in(page)
    page.goto(f"{site.url}/daily/{challenge.day}/play")
    expect(page.get_by_text("Nobody else has a place yet.")).to_be_visible()
    with site.database():
        post_result(challenge, bob.user, 0, resign=False)
    bob.game_socket(bob.post("/api/v1/daily/attempt").json()["id"]).act("resign")
    expect(page.get_by_text("1st of 2")).to_be_visible()
    expect(page.get_by_text("A week’s streak")).to_be_visible()
    expect(page.get_by_text("7-day streak")).to_be_visible()
    expect(page.get_by_text("Next deal in")).to_be_in_viewport()
    assert_accessible(page)

    page.goto(site.url + yesterday.get_absolute_url())
    expect(page.locator("#my-result h2")).to_have_text("5 cards home")
    page.get_by_role("link", name="Check the deal").click()
    with page.expect_download() as download:
        page.get_by_role("link", name="download every game").click()
    _, game, end = map(json.loads, download.value.path().read_text().splitlines())
    assert (game["id"], end["games"]) == (reviewed, 1)

    use_pseudo_language(page, site)
    for path in ("/", "/daily", "/daily/calendar", "/players/ann"):
        page.goto(site.url + path)
        expect(page.locator("#countdown b, .award").first).to_be_visible()
        assert_translated_and_fits(page, names=["ann", "bob"])


def test_after_a_missed_day_the_result_offers_to_mend_the_streak(new_site, new_page):
    site, page = new_site(), new_page(**NARROW)
    ann = site.person("ann")
    with site.database(), transaction.atomic():
        before = hold_challenge(2)
        post_result(before, ann.user, 0)
        for challenge in (before, hold_challenge(1)):
            seal(challenge.deal)
        today = post_result(hold_challenge(), ann.user, 1).challenge
    ann.sign_in(page)
    for path in (f"/daily/{today.day}/play", "/daily", "/"):
        page.goto(site.url + path)
        expect(page.get_by_text("Next deal in")).to_be_visible()
        expect(page.get_by_text("1 card home", exact=True)).to_be_visible()
        expect(page.get_by_text("-day streak")).to_have_text(
            ["Make up yesterday to keep your 1-day streak."]
        )
        if path != "/":
            expect(page.locator("main .primary:visible")).to_have_text(["Play yesterday’s deal"])


def test_an_open_page_follows_a_result_from_another_tab_and_the_turn_of_the_day(new_site, page):
    site = new_site()
    ann = site.person("ann")
    with site.database():
        hold_challenge()
    ann.sign_in(page)
    page.clock.install()
    page.goto(f"{site.url}/daily")
    expect(page.get_by_role("button", name="Start my attempt")).to_be_visible()
    ann.game_socket(ann.post("/api/v1/daily/attempt").json()["id"]).act("resign")
    expect(page.get_by_role("heading", name="0 cards home")).to_be_visible()

    page.goto(site.url)
    expect(page.get_by_text("Next deal in")).to_be_visible()
    page.clock.fast_forward("25:00:00")
    with page.expect_request(f"{site.url}/"):
        page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
