from playwright.sync_api import expect

from tests.support.dailies import hold_challenge, post_result


def test_an_open_leaderboard_shows_a_new_place_without_asking(new_site, page):
    site = new_site()
    ann, bob = site.person(), site.person()
    with site.database():
        post_result(hold_challenge(), ann.user, 1)
    ann.sign_in(page)
    asked = []
    page.on("request", lambda request: asked.append(request.url))
    page.goto(f"{site.url}/daily")

    bob.game_socket(bob.post("/api/v1/daily/attempt").json()["id"]).act("resign")

    expect(page.locator("#my-result")).to_contain_text("1st of 2")
    assert [url for url in asked if "/api/v1/daily" in url] == []
