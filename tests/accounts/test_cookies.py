import pytest
from django.test import Client

from games.accounts.credentials import credentials_in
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


@pytest.fixture
def old(owner):
    """The cookies of a browser that signed in to release 1.0."""
    return {"sessionid": owner.session.session_key, "csrftoken": SECRET}


def test_an_old_sign_in_moves_to_the_new_names(old):
    given = browser_with(**old).get("/api/v1/games").cookies
    renamed = {name: cookie.value for name, cookie in given.items()}
    assert renamed == {SESSION: old["sessionid"], CSRF: SECRET}
    assert (given[SESSION]["httponly"], given[SESSION]["max-age"]) == (True, 90 * 24 * 3600)
    assert signed_in_as(browser_with(**renamed, **ANOTHER_SITES)) == "Ann"


def test_a_sign_in_that_ends_with_the_browser_still_does(owner, old):
    session = owner.session
    session.set_expiry(0)
    session.save()
    assert browser_with(**old).get("/account").cookies[SESSION]["max-age"] == ""


def test_the_old_names_alone_work_on_pages_the_api_and_sockets(old, ann):
    assert signed_in_as(browser_with(**old)) == "Ann"
    assert start_game(browser_with(**old)).status_code == 200
    assert start_game(browser_with(**old), "t" * 32).status_code == 403
    assert credentials_in([{"cookie": f"sessionid={old['sessionid']}"}])[0].user_id == ann.pk


def test_signing_out_ends_the_old_cookie_too(old):
    browser = browser_with(**old)
    browser.post("/accounts/logout/", {"csrfmiddlewaretoken": SECRET})
    assert signed_in_as(browser) is None
    assert signed_in_as(browser_with(**old)) is None


def test_a_form_opened_before_the_upgrade_signs_in(ann):
    browser = browser_with(csrftoken=SECRET)
    sign_in(browser, "Ann", csrfmiddlewaretoken=SECRET)
    assert signed_in_as(browser) == "Ann"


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
