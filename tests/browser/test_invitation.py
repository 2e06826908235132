from playwright.sync_api import expect

from tests.support.races import stock_only


def test_a_host_at_loopback_invites_by_the_public_address_beside_another_site(new_site, page):
    site = new_site(ROUGE_NOIR_URL="http://club.example:8080")
    stock_only(site)
    theirs = {"sessionid": "x" * 32, "csrftoken": "y" * 32}
    page.context.add_cookies([{"name": k, "value": v, "url": site.url} for k, v in theirs.items()])
    page.goto(f"{site.url}/accounts/signup/?next=/races")
    page.get_by_label("Name").fill("Zoë O’Hara")
    page.get_by_label("Password").first.fill("seven red queens")
    page.keyboard.press("Enter")
    page.get_by_label("Friends").check()
    page.get_by_role("button", name="Open a room").click()
    link = page.get_by_label("This room’s link").input_value()
    assert link == page.url.replace(site.url, "http://club.example:8080")
    expect(page.get_by_role("img", name="A QR code of the link")).to_be_visible()
    expect(page.get_by_role("heading", name="Zoë O'Hara")).to_be_visible()
    assert (
        theirs.items() <= {each["name"]: each["value"] for each in page.context.cookies()}.items()
    )
