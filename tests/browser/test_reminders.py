"""The reminder's page, the offer to install, and moments in the reader's time."""

from datetime import timedelta
from zoneinfo import ZoneInfo

import pytest
from icalendar import Calendar
from playwright.sync_api import expect

from tests.browser.axe import assert_accessible
from tests.support.chromium import PHONE
from tests.support.dailies import hold_challenge, post_result

# Chromium makes no offer of its own in a profile that a test drives.
OFFER_INSTALL = """() => {
  const offer = new Event("beforeinstallprompt", { cancelable: true });
  offer.prompt = async () => { window.prompted = true };
  return dispatchEvent(offer);
}"""
AS_AN_IPHONE = "Object.defineProperty(navigator, 'standalone', { value: %s })"


def test_a_reminder_starts_in_the_readers_zone_and_can_be_copied(site, new_page):
    page = new_page(**PHONE, timezone_id="Asia/Kolkata", permissions=["clipboard-read"])
    site.person().sign_in(page)
    page.goto(f"{site.url}/account")
    page.get_by_role("link", name="Daily reminder").click()
    page.get_by_label("Every day at").fill("07:45")
    page.get_by_role("button", name="Continue").click()
    page.get_by_role("button", name="Copy the address").click()
    expect(page.locator("#toasts")).to_contain_text("Copied")
    url = page.evaluate("navigator.clipboard.readText()")
    add = page.get_by_role("link", name="Add to my calendar")
    expect(add).to_have_attribute("href", url.replace("http:", "webcal:"))
    path = url[url.index("/reminder/") :]
    start = Calendar.from_ical(site.visitor().get(path).content).events[0].start
    assert f"{start:%H:%M %z}" == "07:45 +0530"
    assert_accessible(page)
    page.get_by_role("button", name="Stop the reminder").click()
    expect(page.get_by_text("The reminder has stopped")).to_be_visible()
    assert site.visitor().get(path).status_code == 404


def test_a_deadline_is_in_the_readers_time_or_else_names_its_zone(new_site, new_page):
    site = new_site()
    with site.database():
        challenge = hold_challenge()
    closes, zone = challenge.closes_at, "Pacific/Kiritimati"
    url = f"{site.url}/daily/{challenge.day}/check"
    page, plain = new_page(timezone_id=zone), new_page(java_script_enabled=False)
    page.clock.set_fixed_time(closes - timedelta(days=1))
    page.goto(url)
    hour = f"{closes.astimezone(ZoneInfo(zone)):%H:%M}"
    expect(page.locator("main")).to_contain_text(f"Secret until tomorrow at {hour}.")
    page.clock.set_fixed_time(closes - timedelta(hours=1))
    page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
    expect(page.locator("main")).to_contain_text(f"Secret until today at {hour}.")
    plain.goto(url)
    expect(plain.locator("time")).to_contain_text(f"{closes.day} {closes:%B %Y} at 02:00 UTC")


@pytest.fixture
def own_site(new_site):
    return new_site()


@pytest.fixture
def after_playing(own_site, new_page):
    site = own_site

    def open_daily(days, script=""):
        page, player = new_page(**PHONE), site.person()
        with site.database():
            for ago in range(days):
                post_result(hold_challenge(ago, ago), player.user, 3)
        page.add_init_script(script)
        player.sign_in(page)
        page.goto(f"{site.url}/daily")
        expect(page.get_by_role("link", name="Remind me each day")).to_be_visible()
        return page, page.get_by_role("complementary", name="Install the app")

    return open_daily


def test_nothing_offers_the_app_on_the_first_day(after_playing):
    page, offer = after_playing(1, AS_AN_IPHONE % "false")
    browser_may_offer = page.evaluate(OFFER_INSTALL)
    assert not browser_may_offer
    expect(offer).to_have_count(0)


@pytest.mark.parametrize("answer", ["Install the app", "No, thanks"])
def test_the_browsers_prompt_is_offered_once_after_a_second_day(after_playing, answer):
    page, offer = after_playing(2)
    expect(offer).to_have_count(0)
    page.evaluate(OFFER_INSTALL)
    expect(offer).not_to_contain_text("Home Screen")
    assert_accessible(page)
    offer.get_by_role("button", name=answer).click()
    expect(offer).to_have_count(0)
    assert page.evaluate("window.prompted ?? false") == (answer == "Install the app")
    page.reload()
    page.evaluate(OFFER_INSTALL)
    expect(offer).to_have_count(0)


def test_an_iphone_is_told_how_and_its_app_keeps_the_streak(own_site, new_page, after_playing):
    site = own_site
    page, offer = after_playing(2, AS_AN_IPHONE % "false")
    expect(offer).to_contain_text("Add to Home Screen")
    offer.get_by_role("button", name="Get my link").click()
    link = page.locator(".secret code").inner_text()

    app = new_page(**PHONE)
    app.add_init_script(AS_AN_IPHONE % "true")
    app.goto(f"{site.url}/accounts/link/")
    app.get_by_role("textbox").fill(link)
    app.get_by_role("button", name="Continue").click()
    app.get_by_role("button", name="Yes, sign in").click()
    expect(app.get_by_text("Signed in as")).to_be_visible()
    app.goto(f"{site.url}/daily")
    assert app.request.get(f"{site.url}/api/v1/daily").json()["streak"]["current"] == 2
    expect(app.get_by_role("link", name="Remind me each day")).to_be_visible()
    expect(app.get_by_role("complementary", name="Install the app")).to_have_count(0)
