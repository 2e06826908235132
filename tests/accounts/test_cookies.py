import pytest
from django.test import Client

from games.accounts.auth import credentials_in
from tests.support.accounts import PASSWORD, sign_in, signed_in_as

pytestmark = pytest.mark.django_db
SESSION, CSRF, SECRET = "rouge_noir_session", "rouge_noir_csrf", "s" * 32
ANOTHER_SITES = {"sessionid": "x" * 32, "csrftoken": SECRET, "messages": "theirs"}


def browser_with(**cookies):
    browser = Client(enforce_csrf_checks=True)
    browser.cookies.load(cookies)
    return browser


def start_game(browser, token=SECRET):
    headers = {"X-CSRFToken": token}
    return browser.post("/api/v1/games", {}, "application/json", headers=headers)


def test_another_sites_cookies_are_neither_trusted_nor_touched(ann):
    browser = browser_with(**ANOTHER_SITES)
    assert sign_in(browser, "Ann", csrfmiddlewaretoken=SECRET).status_code == 403
    browser.get("/accounts/login/")
    assert browser.cookies[CSRF].value != SECRET
    sign_in(browser, "Ann", PASSWORD, csrfmiddlewaretoken=browser.cookies[CSRF].value)
    assert signed_in_as(browser) == "Ann"
    assert start_game(browser).status_code == 403
    header = f"sessionid={'x' * 32}; {SESSION}={browser.cookies[SESSION].value}"
    assert credentials_in([{"cookie": header}])[0].user_id == ann.pk
    browser.post("/accounts/logout/", {"csrfmiddlewaretoken": browser.cookies[CSRF].value})
    assert signed_in_as(browser) is None
    assert {name: browser.cookies[name].value for name in ANOTHER_SITES} == ANOTHER_SITES
