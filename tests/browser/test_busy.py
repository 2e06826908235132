"""What a page does when the server says that it is busy. The refusals are the server's own."""

from playwright.sync_api import expect

from games.accounts.models import User
from rouge_noir.server.handler import busy_response
from tests.browser.table_driver import TableDriver

PASSWORD = "a long enough secret"


def refuse_once(page, method, path):
    refused = []

    def answer(route):
        if refused or route.request.method != method:
            return route.continue_()
        refused.append(path)
        busy = busy_response({"path": path, "method": method, "headers": []})
        headers = {name: "1" if name[:2] == "Re" else value for name, value in busy.items()}
        return route.fulfill(status=busy.status_code, headers=headers, body=busy.content)

    page.route(f"**{path}", answer)
    return refused


def test_a_form_a_page_and_a_call_each_try_again(site, new_page):
    with site.database():
        User.objects.create_user("Patient")
    page = new_page(service_workers="block")
    page.goto(f"{site.url}/accounts/login/")
    refuse_once(page, "POST", "/accounts/login/")
    page.get_by_label("Name").fill("Patient")
    page.get_by_label("Password").fill(PASSWORD)
    page.get_by_role("button", name="Sign in").click()
    expect(page.get_by_text("Trying again in a few seconds")).to_be_visible()
    expect(page.get_by_label("Password")).to_have_value(PASSWORD)
    expect(page.get_by_text("That name and password do not match.")).to_be_visible()

    site.player().sign_in(page)
    refuse_once(page, "GET", "/deal/1")
    calls = refuse_once(page, "POST", "/api/v1/games")
    page.goto(f"{site.url}/deal/1")
    expect(page.get_by_text("This page will try again by itself")).to_be_visible()
    page.wait_for_url("**/games/*")
    TableDriver(page).expect_connection("online")
    assert calls
