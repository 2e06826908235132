import pytest
from playwright.sync_api import expect

from tests.browser.axe import assert_accessible

QUIET_PAGE = "/accounts/login/"
DEFAULTS = {
    **dict.fromkeys(["leftHanded", "stockAtBottom", "sound", "hideClock", "dim"], False),
    "oneTap": True,
    "shortcuts": True,
    "speed": 0,
    "theme": "system",
    "contrast": "system",
    "deck": "classic",
    "letters": "local",
}


def open_settings(page):
    page.get_by_role("button", name="Settings").click()
    return page.get_by_role("dialog", name="Settings")


def current(page):
    return page.evaluate("""async () => {
      const script = document.querySelector("script[src$='appearance.js']");
      return (await import(new URL("settings.js", script.src))).settings.all();
    }""")


def test_every_setting_is_remembered_and_reaches_other_tabs(site, page):
    other = page.context.new_page()
    for tab in (other, page):
        tab.goto(site.url + QUIET_PAGE)
    assert current(other) == DEFAULTS
    dialog = open_settings(page)
    for choice in ("Dark", "High", "Distinct red and black", "Slow"):
        dialog.get_by_role("radio", name=choice).check()
    for switch in dialog.get_by_role("checkbox").all():
        switch.click()
    assert_accessible(page, high_contrast=True)

    expected = {key: not value for key, value in DEFAULTS.items()}
    expected |= {"theme": "dark", "contrast": "high", "deck": "distinct", "speed": 2}
    expected["letters"] = "local"  # English has no others to offer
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
    page.route("**/settings.js", lambda route: route.abort())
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
