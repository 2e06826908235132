"""A club's life in the browser: its organiser at a desk, and a guest on a phone in French."""

from datetime import timedelta

from django.utils import timezone
from playwright.sync_api import expect

from games.accounts.models import User
from games.clubs.models import Club
from tests.browser.axe import assert_accessible
from tests.browser.pseudo import NARROW, overflows
from tests.support.clubs import finished_tournament
from tests.support.dailies import hold_challenge, post_result

NAME = "Mum & Dad's <b>circle</b>"


def press(within, name):
    within.get_by_role("button", name=name, exact=True).click()


def confirm(page, name):
    press(page, name)
    press(page.get_by_role("dialog"), name)


def test_a_club_is_made_joined_by_link_and_run_through_a_season(new_site, new_page):
    site = new_site()
    ann, desk = site.person("Ann"), new_page(timezone_id="Europe/Paris")
    phone = new_page(**NARROW, locale="fr-FR")
    ann.sign_in(desk)
    desk.goto(site.url)
    desk.get_by_role("link", name="Clubs", exact=True).click()
    desk.get_by_label("Club name").fill("!!")
    press(desk, "Make the club")
    expect(desk.get_by_role("alert")).to_contain_text("at least one letter")
    desk.get_by_label("Club name").fill(NAME)
    desk.get_by_role("button", name="Make the club").dblclick()
    expect(desk.get_by_role("heading", level=1)).to_have_text(NAME)
    link = desk.get_by_label("The club’s invitation link")
    old_link = link.input_value()
    expect(desk.locator("main h2")).to_have_text(["Invite people", "Daily challenge"])
    expect(desk.locator("main .primary")).to_have_text(["Share the link"])
    desk.get_by_text("QR code and a new link").click()
    confirm(desk, "Renew the link")
    expect(link).not_to_have_value(old_link)

    phone.goto(link.input_value())
    phone.get_by_label("Votre pseudo").fill("Léa")
    press(phone, "Rejoindre le club")
    expect(phone.get_by_text("Club privé · 2 membres")).to_be_visible()
    with site.database():
        club, lea = Club.objects.get(), User.objects.get(username="Léa")
        post_result(hold_challenge(), ann.user, 3)
        finished_tournament(club, {ann.user: 1, lea: 2.5})
    starts_at = f"{timezone.now().date() + timedelta(2)}T19:30"
    evening = {"name": "Jeudi", "club": club.pk, "starts_at": starts_at, "weekly": True}
    ann.post("/api/v1/tournaments", json=evening | {"time_zone": "Europe/Paris"}).raise_for_status()

    phone.reload()
    expect(phone.locator("#season-table tr.mine td")).to_have_text(["1", "2,5", "1", "1"])
    expect(phone.locator("#daily-table tbody th")).to_have_text(["Ann"])
    assert overflows(phone) == []
    doors = phone.get_by_role("navigation", name="Site")
    assert doors.evaluate("nav => nav.scrollWidth <= nav.clientWidth")
    assert_accessible(phone)
    desk.goto(site.url)
    expect(desk.get_by_role("region", name="Waiting for you")).to_contain_text("19:30")

    desk.get_by_role("navigation", name="Site").get_by_role("link", name="Clubs").click()
    desk.get_by_role("link", name=NAME).click()
    desk.get_by_role("link", name="Full table and seasons").click()
    confirm(desk, "Start a new season")
    expect(desk.get_by_role("heading", name="Season 2")).to_be_visible()
    desk.get_by_role("link", name=NAME).click()
    expect(desk.get_by_role("link", name="Previous season")).to_be_visible()
    expect(desk.get_by_role("heading", name="Season")).to_have_count(0)
    desk.get_by_role("link", name="Members and settings").click()
    desk.get_by_label("Manage Léa").click()
    assert_accessible(desk)
    confirm(desk, "Remove from the club")
    expect(desk.get_by_role("region", name="Removed from the club")).to_contain_text("Léa")
    assert phone.reload().status == 404
    desk.get_by_label("List it, for anyone to join").check()
    press(desk, "Save the changes")
    expect(desk.get_by_text("Listed club · 1 member")).to_be_visible()
    desk.get_by_role("link", name="Members and settings").click()
    confirm(desk, "Close the club")
    expect(desk.get_by_role("region", name="My clubs")).to_contain_text("Closed")
