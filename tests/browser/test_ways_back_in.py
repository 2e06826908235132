"""Passkeys and sign-in links, and what a new account takes from its browser."""

import secrets

import pytest
from playwright.sync_api import expect

from games.accounts.models import User
from games.play.models import Game
from games.puzzles.models import Attempt
from tests.browser.axe import assert_accessible
from tests.browser.board_driver import BoardDriver
from tests.browser.pseudo import NARROW, assert_translated_and_fits, pseudo, use_pseudo_language
from tests.browser.table_driver import TableDriver
from tests.browser.tournament_driver import press, table_in
from tests.support.accounts import NEW_PASSWORD, PASSWORD, submit
from tests.support.chromium import LAN_NAME, PHONE
from tests.support.passkeys import VirtualAuthenticator
from tests.support.puzzles import a_shipped, wrong_line
from tests.support.races import post, stock_only

TOTALS = ("won", "wonUnaided", "cardsHome", "mostCardsHome", "streak", "bestStreak", "fastest")


@pytest.fixture
def name():
    return f"Pia {secrets.token_hex(3)}"


def local(site):
    """Browsers allow passkeys under this name, and not at an IP address."""
    return f"http://localhost:{site.port}"


def follow(page, name):
    page.get_by_role("main").get_by_role("link", name=name, exact=True).click()


def expect_player(page, name):
    expect(page.locator(".site-header summary").last).to_have_text(name)


def join_as_guest(page, address, name):
    page.goto(address)
    page.get_by_label("Your nickname").fill(name)
    press(page, "Join the tournament")
    expect(page.locator("#advice")).not_to_be_empty()
    expect_player(page, name)


def test_a_guest_is_kept_by_passkey_and_signs_in_with_it_elsewhere(site, new_page, name):
    stock_only(site)
    tournament = post(site.person(), "/tournaments", name="Friday")["id"]
    phone, laptop = new_page(**PHONE), new_page()
    lock = VirtualAuthenticator(phone)
    join_as_guest(phone, f"{local(site)}/tournaments/{tournament}", name)
    phone.goto(f"{local(site)}/account")
    follow(phone, "Keep my account")
    expect(phone.get_by_role("button", name="Use a passkey")).to_be_in_viewport()
    assert_accessible(phone)

    lock.recognise_owner(False)
    press(phone, "Use a passkey")
    expect(phone.get_by_role("alert")).to_contain_text("Your device gave no passkey.")
    lock.recognise_owner(True)
    press(phone, "Use a passkey")
    expect(phone.get_by_text("Your account is kept")).to_be_visible()
    expect(phone.get_by_text("No password yet")).to_be_visible()
    assert_accessible(phone)
    follow(phone, "Add a passkey")
    press(phone, "Make a passkey")
    expect(phone.get_by_role("alert")).to_contain_text("already has a passkey")

    VirtualAuthenticator(laptop).sync_from(lock)
    laptop.goto(f"{local(site)}/accounts/login/?next=/tournaments/{tournament}")
    press(laptop, "Use a passkey")
    expect_player(laptop, name)
    expect(laptop.get_by_role("heading", level=1)).to_have_text("Friday")
    expect(laptop.get_by_role("button", name="Join the tournament")).to_have_count(0)

    laptop.goto(f"{local(site)}/accounts/email/")
    assert_accessible(laptop)
    press(laptop, "Use a passkey")
    expect(laptop.get_by_label("New email address")).to_be_visible()


def test_a_visitor_signs_up_by_passkey_and_it_replaces_a_forgotten_password(site, page, name):
    lock = VirtualAuthenticator(page)
    page.goto(f"{local(site)}/accounts/signup/?next=/account")
    page.get_by_label("Name", exact=True).fill(site.player().name)
    press(page, "Use a passkey")
    expect(page.get_by_role("alert")).to_have_text("That name is taken.")
    assert lock.passkeys == []
    page.get_by_label("Name", exact=True).fill(name)
    press(page, "Use a passkey")

    def choose(password, button):
        for label in ("New password", "New password again"):
            page.get_by_label(label, exact=True).fill(password)
        press(page, button)
        expect(page.get_by_text("Your password is set")).to_be_visible()

    follow(page, "Set a password")
    choose(PASSWORD, "Set password")
    page.context.clear_cookies()
    page.goto(f"{local(site)}/accounts/login/")
    follow(page, "Forgotten your password?")
    assert_accessible(page)
    press(page, "Use a passkey")
    choose(NEW_PASSWORD, "Change password")
    assert submit(site.visitor(), "/accounts/login/", login=name, password=NEW_PASSWORD).is_redirect

    follow(page, "Remove")
    press(page, "Remove the passkey")
    expect(page.get_by_text("The passkey is removed.")).to_be_visible()
    page.context.clear_cookies()
    page.goto(f"{local(site)}/accounts/login/")
    press(page, "Use a passkey")
    expect(page.get_by_role("alert")).to_contain_text("That passkey was not accepted.")


def test_a_guest_on_plain_http_moves_to_a_second_browser_in_mid_tournament(site, new_page, name):
    line, host, lan = stock_only(site), site.person(), f"http://{LAN_NAME}:{site.port}"
    tournament = post(host, "/tournaments", name="Friday", rounds=2)["id"]
    post(host, f"/tournaments/{tournament}/join")
    chat, app = new_page(**PHONE), new_page(**PHONE)
    join_as_guest(chat, f"{lan}/tournaments/{tournament}", name)
    post(host, f"/tournaments/{tournament}/start-round")
    before = TableDriver(chat)
    before.board.wait_for_cards()
    before.board.play(line[0], by="touch")
    before.expect_saved(1)

    account = chat.context.new_page()
    account.goto(f"{lan}/account")
    press(account, "Sign in on another device")
    expect(account.get_by_alt_text("A QR code of the link")).to_be_visible()
    assert_accessible(account)
    link = account.locator("code").inner_text()
    account.reload()
    expect(account.get_by_text("This device")).to_be_visible()

    referrers = []
    app.on("request", lambda request: referrers.append(request.headers.get("referer", "")))
    app.goto(f"{lan}/accounts/login/")
    expect(app.get_by_role("button", name="Use a passkey")).to_have_count(0)
    follow(app, "Use a link from another device")
    app.get_by_label("Sign-in link").fill(link)
    press(app, "Continue")
    expect(app.get_by_role("heading", level=1)).to_have_text(f"Sign in as {name}?")
    assert_accessible(app)
    press(app, "Yes, sign in")
    expect(app.get_by_role("link", name="Resume")).to_be_in_viewport()
    follow(app, "Resume")
    assert not [each for each in referrers if link[-40:] in each]
    after = TableDriver(app)
    after.expect_saved(1)

    second = app.context.new_page()
    second.goto(f"{lan}/account")
    press(second, "Sign it out")
    expect(chat.get_by_text("Sign in to carry on with this game.").first).to_be_visible()
    after.board.play(line[1], by="touch")
    after.expect_saved(2)
    post(host, f"/tournaments/{tournament}/end-round")
    assert name in [player for player, _points in table_in(app.locator(".sheet"))]
    with site.database():
        game = Game.objects.get(player__username=name)
    assert (game.moves, game.ranked, game.second_look) == (2, True, False)


def test_staff_give_a_link_that_a_reload_does_not_replace(site, new_page):
    host, ann, desk, phone = site.player(), site.player(), new_page(**NARROW), new_page(**PHONE)
    with site.database():
        User.objects.filter(pk=host.user.pk).update(is_staff=True, is_superuser=True)
    use_pseudo_language(desk, site)
    host.sign_in(desk)
    desk.goto(f"{site.url}/moderation?name={ann.name}")
    press(desk, pseudo("Give a reset link"))
    expect(desk.locator("[data-secret]")).to_be_focused()
    link = desk.locator("[data-secret] code").inner_text()
    assert_translated_and_fits(desk, [ann.name, host.name])
    desk.reload()
    expect(desk.get_by_text(pseudo("Gave a link that resets the password."))).to_have_count(1)

    phone.goto(link)
    assert_accessible(phone)
    for label in ("New password", "New password again"):
        phone.get_by_label(label, exact=True).fill(PASSWORD)
    press(phone, "Save and sign in")
    expect_player(phone, ann.name)


def test_puzzles_come_along_once_and_statistics_are_said_to_stay(site, page, name):
    solved, failed, board = a_shipped("empty"), a_shipped("run", length=4), BoardDriver(page)
    for puzzle, moves in ((solved, solved.solution.split()), (failed, wrong_line(failed))):
        page.goto(f"{site.url}/puzzles/{puzzle.id}")
        for move in moves:
            board.play(move)
        expect(page.get_by_role("button", name="Next puzzle")).to_be_visible()
    totals = {"played": 12, "fewestMoves": 0, **dict.fromkeys(TOTALS, 0)}
    page.evaluate(
        "saved => localStorage.setItem('rouge-noir.guest.statistics', JSON.stringify(saved))",
        {"version": 1, "totals": totals, "recent": []},
    )

    def sign_up(name):
        page.goto(f"{site.url}/accounts/signup/?next=/puzzles")
        expect(page.get_by_text("statistics of your 12 practice games will not")).to_be_visible()
        page.get_by_label("Name", exact=True).fill(name)
        page.get_by_label("Password", exact=True).fill(PASSWORD)
        press(page, "Sign up")
        expect(page.locator(".puzzle")).to_have_attribute("data-state", "playing")
        with site.database():
            over = Attempt.objects.filter(player__username=name).exclude(finished_at=None)
            return dict(over.values_list("puzzle", "solved"))

    assert sign_up(name) == {solved.id: True, failed.id: False}
    page.goto(f"{site.url}/games")
    press(page, "This browser’s statistics")
    expect(page.get_by_role("dialog")).to_contain_text("12")
    page.context.clear_cookies()
    assert sign_up(f"{name} too") == {}
