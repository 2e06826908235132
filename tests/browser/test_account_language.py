from playwright.sync_api import expect

from tests.browser.pseudo import NARROW, assert_translated_and_fits, pseudo, use_pseudo_language
from tests.support.accounts import PASSWORD

NAME = "Hélène Sansfaute"


def test_the_account_pages_are_translated_and_fit_a_phone(new_page, site):
    page = new_page(**NARROW)
    use_pseudo_language(page, site)

    def check(*paths):
        for path in paths:
            page.goto(f"{site.url}/accounts/{path}/")
            assert_translated_and_fits(page, [NAME])

    def submit(button, **fields):
        for name, value in fields.items():
            page.fill(f"[name={name}]", value)
        pressed = page.locator("main").get_by_role("button", name=pseudo(button))
        # The answer replaces the page, or only its content if the form has a password.
        pressed.evaluate("(button) => button.dataset.before = ''")
        pressed.click()
        expect(page.locator("[data-before]")).to_have_count(0)
        page.wait_for_load_state()
        assert_translated_and_fits(page, [NAME])

    check("password/reset", "password/reset/done", "password/reset/key/1-x", "confirm-email/x")
    check("inactive", "login")
    submit("Sign in", login=NAME, password="wrong")
    check("signup")
    submit("Sign up", username="admin", password1="1234")
    page.fill("[name=username]", NAME)
    page.fill("[name=password1]", PASSWORD)
    page.fill("[name=email]", "helene@example.org")
    with page.expect_navigation():
        page.keyboard.press("Enter")
    page.goto(f"{site.url}/account")
    submit("Make a token")
    submit("Revoke")
    check("email", "reauthenticate", "password/change", "logout")
