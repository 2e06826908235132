"""A visitor becomes a guest, plays the daily, and keeps the account."""

from playwright.sync_api import expect

from games.accounts.models import User
from tests.browser.axe import assert_accessible
from tests.browser.guest import begin_game, saved_game
from tests.browser.pseudo import NARROW, assert_translated_and_fits, pseudo, use_pseudo_language
from tests.browser.table_driver import TableDriver
from tests.support.accounts import PASSWORD
from tests.support.dailies import hold_challenge, post_result

FINISH = "Finish and post my score"


def test_from_a_nickname_to_a_place_in_the_table(new_site, new_page):
    site, page = new_site(), new_page(**NARROW)
    rival = site.player("ann")
    with site.database():
        post_result(hold_challenge(), rival.user, 5)
    begin_game(page, site)
    before = saved_game(page)["moves"]

    page.goto(f"{site.url}/daily")
    field, start = page.get_by_label("Your nickname"), page.get_by_text("Start my attempt")
    offered = field.input_value()
    field.fill("ANN")
    start.click()
    expect(page.get_by_role("alert")).to_have_text("That name is taken.")
    assert_accessible(page)
    field.fill(offered)
    site.player(offered)
    start.dblclick()
    table = TableDriver(page)
    table.expect_connection("online")
    with site.database():
        assert User.objects.get(kind="guest").username != offered

    other = page.context.new_page()
    other.goto(f"{site.url}/")
    TableDriver(other).board.wait_for_cards()
    assert saved_game(other)["moves"] == before
    expect(other.get_by_role("dialog")).to_have_count(0)

    table.tool("resign").click()
    table.answer(FINISH)
    expect(page.get_by_text("It counts if you keep your result by")).to_be_visible()
    page.locator(".table-end").get_by_role("link", name="Keep my result").click()
    page.get_by_label("Name", exact=True).fill("Zoë")
    page.get_by_label("Password", exact=True).fill(PASSWORD)
    page.get_by_role("button", name="Keep my account").click()
    page.get_by_role("button", name="Leave it here").click()
    expect(page.locator("#my-result .daily-figure")).to_have_text("1-day streak2nd of 2")


def test_a_guests_pages_are_translated_and_fit(site, new_page):
    page = new_page(**NARROW)
    use_pseudo_language(page, site)
    page.goto(f"{site.url}/races?against=friends")
    name = page.get_by_label(pseudo("Your nickname")).input_value()
    page.get_by_role("button", name=pseudo("Open a room")).click()
    page.wait_for_url("**/races/*")
    for path in ("account", "games", "accounts/signup/", "accounts/login/", "accounts/logout/"):
        page.goto(f"{site.url}/{path}")
        assert_translated_and_fits(page, names=[name])
