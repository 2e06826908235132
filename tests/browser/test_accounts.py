import re
import secrets
import socketserver
import threading
from email import message_from_bytes

import pytest
from playwright.sync_api import expect

from tests.browser.axe import assert_accessible
from tests.support.accounts import NEW_PASSWORD, PASSWORD
from tests.support.chromium import PHONE


class MailSession(socketserver.StreamRequestHandler):
    """Just enough SMTP to take a message."""

    def handle(self):
        self.wfile.write(b"220 ready\r\n")
        for line in self.rfile:
            if line.upper().startswith(b"DATA"):
                self.wfile.write(b"354 go on\r\n")
                message = message_from_bytes(b"".join(iter(self.rfile.readline, b".\r\n")))
                self.server.inbox.append(message.get_payload(decode=True).decode())
            self.wfile.write(b"250 ok\r\n")


@pytest.fixture
def mail_server():
    with socketserver.TCPServer(("127.0.0.1", 0), MailSession) as server:
        server.inbox = []
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield server
        server.shutdown()


def submit(page, button, fields):
    for label, value in fields.items():
        page.get_by_label(label, exact=True).fill(value)
    page.evaluate("document.querySelector('main > :last-child').dataset.sent = ''")
    page.get_by_role("main").get_by_role("button", name=button, exact=True).click()
    page.locator("[data-sent]").wait_for(state="detached")
    page.wait_for_load_state()


def check(page):
    assert_accessible(page)
    assert page.evaluate("document.documentElement.scrollWidth <= document.body.clientWidth")


def test_a_visitor_signs_up_and_lands_back_where_they_were(site, new_page):
    page, name = new_page(**PHONE), f"Marguerite_de_Valois_{secrets.token_hex(4)}"
    page.goto(f"{site.url}/guide?from=a%26b")
    page.get_by_role("banner").get_by_role("link", name="Sign in").click()
    page.wait_for_url("**/accounts/login/**")
    check(page)
    page.get_by_role("link", name="Create an account").click()
    page.wait_for_url("**/accounts/signup/**")
    submit(page, "Sign up", {"Name": name, "Password": "short"})
    password = page.get_by_label("Password", exact=True)
    expect(password).to_be_focused()
    expect(password).to_have_accessible_description(re.compile("too short"))
    check(page)

    password.fill(PASSWORD)
    page.get_by_role("button", name="Show").click()
    expect(password).to_have_attribute("type", "text")
    page.get_by_role("button", name="Sign up").click()
    page.wait_for_url(f"{site.url}/guide?from=a%26b")
    page.get_by_role("banner").locator("summary").last.click()
    page.get_by_role("button", name="Sign out").click()
    expect(page.get_by_role("banner").get_by_role("link", name="Sign in")).to_be_visible()


def test_a_token_is_made_seen_once_and_revoked(site, new_page):
    page = new_page(**PHONE)
    site.player().sign_in(page)
    page.goto(f"{site.url}/account")
    submit(page, "Make a token", {"What is it for? (optional)": "w" * 60})
    expect(page.locator("#new-token")).to_be_focused()
    headers = {"Authorization": f"Bearer {page.locator('#new-token code').inner_text()}"}
    assert site.visitor().get("/api/v1/games", headers=headers).status_code == 200
    check(page)

    page.reload()
    expect(page.locator("#new-token")).to_have_count(0)
    submit(page, f"Revoke {'w' * 60}", {})
    assert site.visitor().get("/api/v1/games", headers=headers).status_code == 401


def test_an_address_is_confirmed_and_a_password_reset_by_real_mail(site_factory, mail_server, page):
    site = site_factory(EMAIL_URL=f"smtp://127.0.0.1:{mail_server.server_address[1]}")
    site.settings["ROUGE_NOIR_URL"] = site.url

    def follow_the_link():
        page.goto(re.search(r"http\S+/accounts/\S+", mail_server.inbox[-1])[0])
        check(page)

    try:
        page.goto(f"{site.start().url}/accounts/signup/?next=/account")
        fields = {"Name": "Ann", "Password": PASSWORD, "Email (optional)": "ann@example.org"}
        submit(page, "Sign up", fields)
        follow_the_link()
        submit(page, "Confirm", {})
        page.goto(f"{site.url}/accounts/email/")
        submit(page, "Continue", {"Password": PASSWORD})
        expect(page.get_by_text("Confirmed", exact=True)).to_be_visible()
        check(page)

        page.context.clear_cookies()
        page.goto(f"{site.url}/accounts/password/reset/")
        submit(page, "Send me a link", {"Email": "ann@example.org"})
        follow_the_link()
        passwords = dict.fromkeys(["New password", "New password again"], NEW_PASSWORD)
        submit(page, "Save and sign in", passwords)
        expect(page.get_by_role("banner")).to_contain_text("Ann")
    finally:
        site.close()


def test_staff_ban_a_player_in_the_admin(site, page):
    player, staff = site.player(), site.player()
    with site.database():
        staff.user.is_staff = staff.user.is_superuser = True
        staff.user.save()
    socket = player.game_socket(player.new_game())
    staff.sign_in(page)
    page.goto(f"{site.url}/admin/accounts/user/{player.user.pk}/change/")
    assert_accessible(page)
    page.goto(f"{site.url}/admin/accounts/user/?q={player.name}")
    page.locator(".action-select").check()
    page.get_by_role("combobox").select_option("ban")
    page.get_by_role("button", name="Go", exact=True).click()
    expect(page.get_by_text("Banned: 1.")).to_be_visible()
    assert socket.close_code() == 4401
    assert_accessible(page)
