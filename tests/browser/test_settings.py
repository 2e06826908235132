import pytest
from playwright.sync_api import expect

from tests.browser.axe import assert_accessible
from tests.browser.table_driver import TableDriver
from tests.support.programs import eventually

QUIET_PAGE = "/accounts/login/"
DEFAULTS = {
    **dict.fromkeys(["leftHanded", "stockAtBottom", "sound", "hideClock", "dim"], False),
    "coach": False,
    "oneTap": True,
    "shortcuts": True,
    "speed": 0,
    "theme": "system",
    "contrast": "system",
    "deck": "classic",
    "letters": "local",
    "felt": "green",
    "back": "harlequin",
    "dealKind": "easy",
    "rules": "standard-1",
}


def open_settings(page):
    page.get_by_role("button", name="Settings").click()
    return page.get_by_role("dialog", name="Settings")


def current(page):
    return page.evaluate("""async () => {
      const links = [...document.querySelectorAll("link[rel=modulepreload]")];
      const chunks = await Promise.all(links.map(({ href }) => import(href)));
      // The page's own store, under whatever name the bundler gave it.
      return chunks.flatMap(Object.values).find((each) => each?.all && each.subscribe).all();
    }""")


def test_every_setting_is_remembered_and_reaches_other_tabs(site, page):
    other = page.context.new_page()
    for tab in (other, page):
        tab.goto(site.url + QUIET_PAGE)
    assert current(other) == DEFAULTS
    dialog = open_settings(page)
    for choice in ("Dark", "High", "Distinct red and black", "Slow", "Wine", "Lattice"):
        dialog.get_by_role("radio", name=choice).check()
    for switch in dialog.get_by_role("checkbox").all():
        switch.click()
    assert_accessible(page, high_contrast=True)

    expected = {key: not value for key, value in DEFAULTS.items()}
    expected |= {"theme": "dark", "contrast": "high", "deck": "distinct", "speed": 2}
    expected |= {"felt": "wine", "back": "lattice"}
    not_offered = ("coach", "letters", "dealKind", "rules")
    expected |= {key: DEFAULTS[key] for key in not_offered}
    expect(open_settings(other).get_by_label("Sound")).to_be_checked()
    assert current(other) == expected
    expect(other.locator("html")).to_have_attribute("data-deck", "distinct")
    page.keyboard.press("Escape")
    expect(page.get_by_role("button", name="Settings")).to_be_focused()
    page.reload()
    assert current(page) == expected


def test_the_theme_follows_the_system_until_chosen_and_needs_no_module(site, new_page):
    page = new_page(color_scheme="dark", reduced_motion="no-preference")
    page.goto(site.url + QUIET_PAGE)
    root = page.locator("html")
    expect(root).to_have_attribute("data-theme", "dark")
    assert current(page)["speed"] == 1
    page.emulate_media(color_scheme="light", contrast="more")
    expect(root).to_have_attribute("data-theme", "light")
    expect(root).to_have_attribute("data-contrast", "high")

    open_settings(page).get_by_role("radio", name="Dark").check()
    page.route("**/dist/**/*.js", lambda route: route.abort())
    page.reload()
    expect(root).to_have_attribute("data-theme", "dark")


@pytest.mark.parametrize("stored", ["{broken", "null", '{"theme": 7, "speed": "x", "dim": []}'])
def test_damaged_storage_gives_the_defaults(site, page, stored):
    page.add_init_script(f"localStorage.setItem('rouge-noir.settings', {stored!r})")
    page.goto(site.url + QUIET_PAGE)
    assert current(page) == DEFAULTS
    expect(page.locator("html")).to_have_attribute("data-theme", "light")


def test_with_blocked_storage_a_setting_holds_for_the_page_and_says_so(site, page):
    page.add_init_script(
        "Object.defineProperty(window, 'localStorage', { get() { throw new DOMException() } })"
    )
    page.goto(site.url + QUIET_PAGE)
    dialog = open_settings(page)
    dialog.get_by_role("radio", name="Dark").check()
    expect(page.locator("html")).to_have_attribute("data-theme", "dark")
    expect(dialog.get_by_role("alert")).to_contain_text("only for this page")


def on_account(player):
    return player.get("/api/v1/settings").json()["settings"]


def test_settings_follow_an_account_between_devices(site, new_page):
    ada, laptop, phone = site.player(), new_page(), new_page()
    laptop.goto(f"{site.url}/about")
    open_settings(laptop).get_by_role("radio", name="Dark").check()
    phone.goto(f"{site.url}/about")
    for choice in ("Light", "Blue"):
        open_settings(phone).get_by_role("radio", name=choice).check()
        phone.keyboard.press("Escape")

    ada.sign_in(laptop)
    laptop.reload()
    eventually(lambda: on_account(ada) == {"theme": "dark"}, "the first device's choice")
    ada.sign_in(phone)
    phone.reload()
    eventually(lambda: on_account(ada) == {"theme": "dark", "felt": "blue"}, "the gap filled")
    expect(phone.locator("html")).to_have_attribute("data-theme", "dark")

    # The look needs no module, so the first paint has it.
    laptop.route(
        "**/*.js",
        lambda route: route.fallback() if "appearance" in route.request.url else route.abort(),
    )
    laptop.reload()
    expect(laptop.locator("html")).to_have_attribute("data-felt", "blue")

    bo = site.player()
    phone.context.clear_cookies()
    bo.sign_in(phone)
    phone.reload()
    expect(phone.locator("html")).to_have_attribute("data-theme", "light")
    assert on_account(bo) == {}


def test_a_change_reaches_a_table_that_is_open_on_another_device(site, new_page):
    ada, laptop, phone, tablet = site.player(), new_page(), new_page(), new_page()
    TableDriver(phone).open(ada, ada.new_game(deal="1"))
    for page, address in ((laptop, "about"), (tablet, "puzzles")):
        ada.sign_in(page)
        page.goto(f"{site.url}/{address}")
    open_settings(laptop).get_by_role("radio", name="Wine").check()
    expect(phone.locator("html")).to_have_attribute("data-felt", "wine")
    expect(tablet.locator("html")).to_have_attribute("data-felt", "wine")


def test_a_visitors_choice_comes_along_in_a_browser_that_someone_else_has_used(site, page):
    ada, bo = site.player(), site.player()
    ada.patch("/api/v1/settings", json={"felt": "blue"})
    ada.sign_in(page)
    page.goto(f"{site.url}/about")
    page.context.clear_cookies()
    page.reload()
    open_settings(page).get_by_role("radio", name="Dark").check()
    bo.sign_in(page)
    page.reload()
    eventually(lambda: on_account(bo) == {"theme": "dark"}, "the visitor's own choice")


def test_a_setting_that_could_not_be_sent_is_kept_and_sent_later(site, page):
    ada = site.player()
    ada.patch("/api/v1/settings", json={"felt": "blue"})
    ada.sign_in(page)
    page.goto(f"{site.url}/about")
    page.route("**/api/v1/settings", lambda route: route.abort())
    open_settings(page).get_by_role("radio", name="Wine").check()
    ada.patch("/api/v1/settings", json={"dim": True})
    page.reload()
    expect(open_settings(page).get_by_label("Dim cards")).to_be_checked()
    expect(page.locator("html")).to_have_attribute("data-felt", "wine")

    page.unroute("**/api/v1/settings")
    page.reload()
    eventually(lambda: on_account(ada) == {"felt": "wine", "dim": True}, "the unsent choice")
