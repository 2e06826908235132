"""What only real server processes can show."""

import re
import secrets
from concurrent.futures import ThreadPoolExecutor

import pytest

from games.accounts import limits
from tests.support.accounts import NEW_PASSWORD, PASSWORD, post_as_browser, submit
from tests.support.site import Client

SIGNED_OUT = 4401


@pytest.fixture
def browser(site):
    """A visitor who has just signed up."""
    visitor = site.visitor()
    visitor.name = f"player-{secrets.token_hex(4)}"
    submit(visitor, "/accounts/signup/", username=visitor.name, password1=PASSWORD)
    return visitor


def program_of(browser):
    secret = re.search(r"<code>(.+)</code>", submit(browser, "/account").text)[1]
    return Client(browser.site, None, secret)


def tab_of(browser, game):
    cookie = f"rouge_noir_session={browser.cookies['rouge_noir_session']}"
    tab = browser.socket(f"/ws/v1/games/{game}", Cookie=cookie, Origin=browser.site.url)
    assert tab.receive()["type"] == "state"
    return tab


def test_signing_out_closes_the_browsers_sockets_and_revoking_closes_the_programs(browser):
    program = program_of(browser)
    game = program.new_game(deal="1")
    tab, bot = tab_of(browser, game), program.game_socket(game)
    submit(browser, "/accounts/logout/")
    assert tab.close_code() == SIGNED_OUT
    bot.play("deal")

    submit(browser, "/accounts/login/", login=browser.name, password=PASSWORD)
    submit(browser, re.search(r"/account/tokens/\d+/revoke", browser.get("/account").text)[0])
    assert bot.close_code() == SIGNED_OUT
    assert program.get("/api/v1/games").status_code == 401


def test_a_new_password_closes_sockets(browser):
    tab = tab_of(browser, program_of(browser).new_game())
    change = {"oldpassword": PASSWORD, "password1": NEW_PASSWORD, "password2": NEW_PASSWORD}
    submit(browser, "/accounts/password/change/", **change)
    assert tab.close_code() == SIGNED_OUT


def test_signing_a_device_out_closes_its_sockets_and_no_others(site, browser):
    phone, game = site.visitor(), program_of(browser).new_game(deal="1")
    submit(phone, post_as_browser(browser, "/sign-in-links").json()["url"])
    here, there = tab_of(browser, game), tab_of(phone, game)
    [device] = re.findall(r'name="device" value="(\w+)"', browser.get("/account").text)
    submit(browser, "/account/devices/sign-out", device=device)
    assert there.close_code() == SIGNED_OUT
    here.send(type="ping")
    assert here.receive()["type"] == "pong"


def test_of_several_browsers_that_use_a_link_at_once_one_gets_in(site):
    link = site.person().post("/api/v1/sign-in-links").json()["url"]
    phones = [site.visitor() for _ in range(6)]
    with ThreadPoolExecutor(6) as threads:
        answers = list(threads.map(lambda phone: submit(phone, link), phones))
    assert sorted(answer.status_code for answer in answers) == [302] + [404] * 5
    assert sum(phone.get("/account").status_code == 200 for phone in phones) == 1


def test_only_a_socket_that_asks_is_told_of_new_settings(site):
    person = site.person()
    game, felt = person.new_game(deal="1"), {"felt": "blue"}
    plain, page = person.game_socket(game), person.socket(f"/ws/v1/games/{game}?settings=0")
    assert page.receive()["type"] == "state"
    revision = person.patch("/api/v1/settings", json=felt).json()["revision"]
    late = person.socket("/ws/v1/races?other=1&settings=0")
    news = {"type": "settings", "account": person.user.pk, "settings": felt, "revision": revision}
    assert page.receive() == late.receive() == news
    plain.send(type="ping")
    assert plain.receive()["type"] == "pong"


def guest_with_a_game(site):
    guest = site.visitor()
    offer = guest.get("/api/v1/guests/nickname").json()
    for path, body in (("guests", offer), ("games", {"deal": "1"})):
        csrf = {"X-CSRFToken": guest.cookies["rouge_noir_csrf"]}
        made = guest.post(f"/api/v1/{path}", json=body, headers=csrf).json()
    guest.name = offer["name"]
    return guest, made["id"]


def test_a_guest_plays_on_through_keeping_the_account_even_with_a_double_press(site):
    guest, game = guest_with_a_game(site)
    tab = tab_of(guest, game)
    form = {"username": guest.name, "password1": PASSWORD, "email": f"{game}@example.org"}
    with ThreadPoolExecutor(2) as threads:
        answers = threads.map(lambda _: submit(guest, "/accounts/signup/", **form), range(2))
    assert [answer.status_code for answer in answers] == [302, 302]
    assert "API tokens" in guest.get("/account").text
    tab.play("deal")
    submit(guest, "/accounts/logout/")
    assert tab.close_code() == SIGNED_OUT


def test_a_guests_open_game_goes_on_in_the_account_that_they_sign_in_to(site, browser):
    guest, game = guest_with_a_game(site)
    tab = tab_of(guest, game)
    tab.play("deal")
    signed_in = submit(guest, "/accounts/login/", login=browser.name, password=PASSWORD)
    submit(guest, signed_in.headers["Location"])
    assert tab.close_code() == SIGNED_OUT
    tab_of(browser, game).play("deal")
    assert browser.get(f"/api/v1/games/{game}").json()["moves"] == 2


def test_two_processes_share_one_name_and_one_count_of_guesses(new_site):
    first = new_site(ROUGE_NOIR_RATE_LIMITS="on")
    sites = [first, new_site(beside=first)]

    def together(path, forms):
        visitors = [sites[index % 2].visitor() for index in range(len(forms))]
        with ThreadPoolExecutor(len(forms)) as pool:
            answers = pool.map(lambda who, form: submit(who, path, **form), visitors, forms)
            return sorted(answer.status_code for answer in answers)

    sign_ups = [{"username": name, "password1": PASSWORD} for name in ("Ann", "ANN")]
    assert together("/accounts/signup/", sign_ups) == [200, 302]
    allowed = limits.GUESSES_AT_A_NAME_FROM_ONE_ADDRESS
    guesses = [{"login": "ann", "password": "wrong"}] * (allowed + 3)
    assert together("/accounts/login/", guesses) == [200] * allowed + [429] * 3
